package circuit_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

func TestHistoryKeepsWhatWasRaced(t *testing.T) {
	career, _, _ := drafted(1, pack.Elite)
	c := circuit.New(career)
	var yearbooks [][]byte
	var champions []circuit.Team
	var winners []circuit.RiderID
	wins := map[circuit.RiderID]int64{}
	for year := range 12 {
		yearbooks = append(yearbooks, goTo(c, year+1, circuit.Racing, 0)...)
		s := c.Season()
		champions, winners = append(champions, s.TeamRanking()[0]), append(winners, c.IDOf(s.Results()[2].General[0].Rider))
		for _, rider := range s.RiderRanking() {
			wins[c.IDOf(rider)] += int64(s.RiderRecord(rider).Wins)
		}
	}
	h := must.Get(reloaded(t, career, c).History(yearbooks))
	for i, honours := range h.Honours() {
		year := len(champions) - 1 - i
		victory, team := h.Race(2)[i], h.Team(champions[year]).Seasons[year]
		rider, _ := h.Rider(winners[year])
		if honours.Champion != champions[year] || team.Rank != 1 || team.Best == nil || victory.Rider != rider.Name || !slices.Contains(h.Team(victory.Team).Victories, victory) ||
			!slices.Contains(rider.Podiums, circuit.Podium{Year: honours.Year, Race: 2, Place: 1}) {
			t.Errorf("%+v, %+v, %+v, %+v", honours, team, victory, rider)
		}
	}
	if most := h.Records()[0].Entries[0]; most.Value != slices.Max(slices.Collect(maps.Values(wins))) || wins[most.Rider.ID] != most.Value {
		t.Errorf("the most wins: %+v", most)
	}
	retired, names := 0, map[string]bool{}
	for id := circuit.RiderID(0); ; id++ {
		rider, known := h.Rider(id)
		if !known {
			break
		}
		_, active := c.Profile(0, id)
		if active == (rider.Retired != 0) || active && names[rider.Name.Name] {
			t.Errorf("%+v is active: %v", rider, active)
		}
		names[rider.Name.Name] = active
		if !active {
			retired++
		}
	}
	if retired < len(career.Pack.Riders)/2 {
		t.Errorf("%d riders have retired", retired)
	}
	for _, wrong := range [][][]byte{yearbooks[1:], slices.Concat(yearbooks[1:], yearbooks[:1]), slices.Concat(yearbooks[1:], [][]byte{nil})} {
		if _, err := c.History(wrong); err == nil {
			t.Error("yearbooks that are missing or out of order were read")
		}
	}
}

func TestLastWinterIsToldOnceTheYearHasTurned(t *testing.T) {
	career, _, _ := drafted(1, pack.Elite)
	c := circuit.New(career)
	if h := must.Get(c.History(nil)); len(h.Moves())+len(h.Retirements()) > 0 {
		t.Error("the first season follows a winter")
	}
	yearbooks := goTo(c, 2, circuit.Winter, 0)
	want := slices.DeleteFunc(c.Transfers(), func(transfer circuit.Transfer) bool { return transfer.From == transfer.To })
	for i := range want {
		want[i].Round = 0
	}
	h := must.Get(c.History(append(yearbooks, step(c))))
	if len(want) == 0 || !slices.Equal(h.Moves(), want) {
		t.Errorf("moves %v, want %v", h.Moves(), want)
	}
	if rider, _ := h.Rider(h.Retirements()[0].ID); rider.Retired != 2027 || len(rider.Seasons) == 0 {
		t.Errorf("the first to retire is %+v", rider)
	}
}
