package circuit_test

import (
	"encoding/json"
	"slices"
	"sync"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

// smallPack has four teams in each of three divisions, and a week of racing.
var smallPack = sync.OnceValue(func() *pack.Pack {
	p := generate.World().Canonical()
	var kept [pack.DivisionCount]int
	p.Teams = slices.DeleteFunc(p.Teams, func(team pack.Team) bool { kept[team.Division]++; return kept[team.Division] > 4 })
	p.Riders = slices.DeleteFunc(p.Riders, func(rider pack.Rider) bool {
		return !slices.ContainsFunc(p.Teams, func(team pack.Team) bool { return team.ID == rider.Team })
	})
	p.Rounds = [...]pack.Rounds{{Default: 12, Min: 10, Max: 14}, {Default: 10, Min: 8, Max: 12}, {Default: 8, Min: 6, Max: 10}}
	p.Races = p.Races[:6]
	for i := range p.Races {
		race := &p.Races[i]
		race.Date, race.Stages, race.Starters = p.Races[0].Date+pack.Date(10*i), []pack.Terrain{pack.Terrain(i)}, 5
		race.Divisions = [][]pack.Division{{pack.Elite, pack.Pro}, {pack.Pro, pack.Continental}, {pack.Continental}}[i%3]
	}
	return p
})

// drafted has two people, on the first two teams of a division.
func drafted(seed uint64, division pack.Division) (c *career.Career, own, friend circuit.Team) {
	setup := echelonbench.Setup(smallPack(), seed)
	setup.Live = true
	own = circuit.Team(4 * division)
	setup.Sides = []string{setup.Pack.Teams[own].ID, setup.Pack.Teams[own+1].ID}
	return must.Get(echelonbench.DraftedCareer(setup)), own, own + 1
}

// step runs the races that remain, or else ends the present step with these teams ready.
func step(c *circuit.Circuit, ready ...circuit.Team) (yearbook []byte) {
	if !c.Waiting() {
		c.Season().Finish()
		return nil
	}
	for _, team := range ready {
		_ = c.SetReady(team, true)
	}
	return must.Get(c.Advance())
}

// goTo plays on to a moment of a season, counted from 1, and gives the yearbooks on the way.
func goTo(c *circuit.Circuit, seasons int, phase circuit.Phase, round int, ready ...circuit.Team) (yearbooks [][]byte) {
	for c.Now() != (circuit.Moment{Year: smallPack().Season + seasons - 1, Phase: phase, Round: round}) {
		if book := step(c, ready...); book != nil {
			yearbooks = append(yearbooks, book)
		}
	}
	return yearbooks
}

func reloaded(t must.Test, drafted *career.Career, c *circuit.Circuit) *circuit.Circuit {
	t.Helper()
	var save circuit.Save
	must.Succeed(t, json.Unmarshal(must.Get(json.Marshal(c.Save())), &save))
	loaded, err := circuit.Load(drafted, save)
	must.Succeed(t, err)
	return loaded
}

// decision draws any that a manager could send, sound or not, to be taken on several circuits.
func decision(t *rapid.T, c *circuit.Circuit, team circuit.Team) func(*circuit.Circuit) error {
	cards, _ := c.Search(team, circuit.Query{Available: true, Limit: circuit.MaxPage})
	if len(cards) == 0 || rapid.Bool().Draw(t, "own") {
		cards = c.Squad(team, team)
	}
	card, number := cards[rapid.IntRange(0, 999).Draw(t, "rider")%len(cards)], rapid.IntRange(0, 4).Draw(t, "number")
	part, role := rapid.SampledFrom(circuit.Parts).Draw(t, "part"), rapid.SampledFrom(circuit.Roles).Draw(t, "role")
	offer := func(c *circuit.Circuit) error {
		return c.MakeOffer(team, circuit.Offer{Rider: card.ID, Salary: card.Asking * pack.Cents(3+number) / 4, Years: 1 + number%3, Role: role})
	}
	return rapid.SampledFrom([]func(*circuit.Circuit) error{
		offer, offer, offer,
		func(c *circuit.Circuit) error { return c.Scout(team, card.ID) },
		func(c *circuit.Circuit) error { return c.Release(team, card.ID) },
		func(c *circuit.Circuit) error { return c.Withdraw(team, card.ID) },
		func(c *circuit.Circuit) error { return c.Hire(team, number, 3-number) },
		func(c *circuit.Circuit) error { return c.ChooseEquipment(team, number) },
		func(c *circuit.Circuit) error { return c.ChooseObjective(team, circuit.Bold) },
		func(c *circuit.Circuit) error { return c.Train(team, "mountain") },
		func(c *circuit.Circuit) error { return c.Delegate(team, part, number > 2) },
		func(c *circuit.Circuit) error { return c.AskStaff(team, part) },
	}).Draw(t, "decision")
}

// seenBy gives all that a team's manager can look at, but for history.
func seenBy(c *circuit.Circuit, team circuit.Team) []any {
	seen := []any{c.Office(team), c.Inbox(team), c.Transfers(), c.Advice(team), c.Squad(team, team), c.Squad(team, 0)}
	for _, order := range []string{"level", "potential", "asking", "mountain"} {
		page, _ := c.Search(team, circuit.Query{Sort: order, Limit: circuit.MaxPage})
		profile, _ := c.Profile(team, page[0].ID)
		seen = append(seen, page, profile)
	}
	return seen
}
