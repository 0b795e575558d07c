package table_test

import (
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
)

func TestThePersonWhoAllowsTheLeastDecidesWhoWatches(t *testing.T) {
	const closed, delayed, live = protocol.Closed, protocol.Delayed, protocol.Live
	realTime := table.Settings{Policy: table.PauseAndVote, RealTime: true}
	staked := table.Settings{Policy: table.Solo, RealTime: true, Staked: true}
	for name, row := range map[string]struct {
		settings table.Settings
		allowed  []protocol.Watching
		then     func(*table.Table)
		want     protocol.Watching
	}{
		"nobody has said":             {realTime, []protocol.Watching{"", ""}, nil, closed},
		"one has not said":            {realTime, []protocol.Watching{live, live, ""}, nil, closed},
		"one wants a delay":           {realTime, []protocol.Watching{live, delayed}, nil, delayed},
		"all agree":                   {realTime, []protocol.Watching{live, live}, nil, live},
		"alone":                       {realTime, []protocol.Watching{""}, nil, live},
		"alone for a stake":           {staked, []protocol.Watching{live}, nil, closed},
		"a delay between turns":       {table.Settings{}, []protocol.Watching{live, delayed}, nil, closed},
		"the objector is eliminated":  {realTime, []protocol.Watching{closed, live, live}, func(seats *table.Table) { seats.Eliminate(0) }, closed},
		"the objector has left":       {realTime, []protocol.Watching{closed, delayed, live}, resigning(0), delayed},
		"everyone has left":           {realTime, []protocol.Watching{closed, closed}, resigning(0, 1), closed},
		"a dissent of an old journal": {realTime, []protocol.Watching{live, live}, func(seats *table.Table) { _ = seats.Apply(table.Event{Kind: table.Dissent}) }, closed},
	} {
		holders := []table.Holder{}
		for side := range game.Side(len(row.allowed)) {
			holders = append(holders, table.Holder{Account: "person", Side: side, Team: int(side)})
		}
		seats := table.New(row.settings, table.NormalSpeed, append(holders, table.Holder{Bot: "easy", Side: 7, Team: 7}))
		for seat, allowed := range row.allowed {
			if allowed != "" {
				_ = seats.Apply(table.Consenting(seat, allowed))
			}
		}
		if row.then != nil {
			row.then(seats)
		}
		if got := seats.Show(0).Watching; got != row.want {
			t.Errorf("%s: the match is %s, not %s", name, got, row.want)
		}
	}
}

func resigning(numbers ...int) func(*table.Table) {
	return func(seats *table.Table) {
		for _, seat := range numbers {
			_ = seats.Apply(table.Event{Kind: table.Resign, Seat: seat})
		}
	}
}
