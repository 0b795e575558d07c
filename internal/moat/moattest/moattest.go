// Package moattest plays matches of Moat in tests, by hand or with bots.
package moattest

import (
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/rts"
)

// Tuning gives a shipped tuning.
func Tuning(name string) rts.Tuning {
	tuning := must.Get(rts.ShippedTuning(name))
	return tuning
}

// Match is a match with some of its sides played by bots.
type Match struct {
	*rts.Match
	// Orders holds the tick of each order that a side's bot gave. Refused counts those of all bots
	// that were refused, which is no fault where a view is up to a second old.
	Orders  [rts.MaxSides][]game.Tick
	Refused int

	t        testing.TB
	bots     [rts.MaxSides]game.Bot
	watchers [rts.MaxSides]game.Watcher
}

// Start seats bots on the first sides.
func Start(t testing.TB, setup rts.Setup, bots ...game.Bot) *Match {
	match := must.Get(rts.New(setup))
	m := &Match{Match: match, t: t}
	for side, player := range bots {
		m.Seat(game.Side(side), player)
	}
	return m
}

// Seat gives a side to a bot, which starts from a full view.
func (m *Match) Seat(side game.Side, player game.Bot) {
	m.bots[side], m.watchers[side] = player, m.Watch(side)
}

// PlayUntil plays to a tick, or to the end of the match.
func (m *Match) PlayUntil(last game.Tick) *Match {
	for ; m.Outcome() == nil && m.Tick() < last; m.Step() {
		for side, player := range m.bots {
			if player == nil || m.Tick()%bot.Period != 0 {
				continue
			}
			for _, order := range player.Think(m.watchers[side].Next()) {
				m.Orders[side] = append(m.Orders[side], m.Tick())
				if err := m.Apply(game.Side(side), order); err != nil {
					m.Refused++
				}
			}
		}
	}
	return m
}

// Order gives an order that must be accepted.
func (m *Match) Order(side game.Side, order rts.Order) {
	m.t.Helper()
	if err := m.Apply(side, order); err != nil {
		m.t.Fatalf("%v at tick %d: %v", order.Do, m.Tick(), err)
	}
}

// Own gives side 0's entities of a kind.
func (m *Match) Own(kind rts.Kind) (handles []rts.Handle) {
	for _, member := range m.Census().Entities {
		if member.Side == 0 && member.Kind == kind {
			handles = append(handles, member.Handles[0])
		}
	}
	return handles
}

// Report gives the statistics so far.
func (m *Match) Report() *rts.Report { return m.Match.Report().(*rts.Report) }
