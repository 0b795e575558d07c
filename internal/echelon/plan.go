package echelon

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
)

// drawn is the setup with the order as drawn.
func (r *record) drawn() *draft.Setup {
	c := r.Choices.Value
	setup := &draft.Setup{
		Rules: c.Rules, Pack: r.pack, Seed: c.Seed, CareerSeed: c.CareerSeed, Live: r.Live, Hurry: r.Live && c.Settings.ClockSeconds == 0,
		Mode: c.Settings.Mode, Order: c.Settings.Order, Policy: c.Settings.Policy, Rounds: c.Settings.Rounds,
	}
	for _, member := range r.members {
		if member.TeamID != "" {
			setup.Sides = append(setup.Sides, member.TeamID)
		}
		if founding := member.Founding.Value; founding != nil {
			founded := *founding
			founded.Budget = budgetAt(r.pack, founded.Division, c.Settings.Level)
			setup.Founded = append(setup.Founded, founded)
		}
	}
	return setup
}

func budgetAt(p *pack.Pack, division pack.Division, level string) pack.Cents {
	levels, _ := draft.BudgetLevels(p, division)
	return map[string]pack.Cents{"low": levels.Low, "median": levels.Median, "high": levels.High}[level]
}

// plan gives the setup that a launch would use, or did, and what follows from it.
func (r *record) plan() (*draft.Setup, *draft.Plan, error) {
	c := r.Choices.Value
	setup := r.drawn()
	if c.Launched != nil {
		*setup = *c.Launched
		setup.Pack = r.pack
	}
	plan, err := setup.Plan()
	if err != nil || c.Launched != nil || len(c.ByHand) == 0 {
		return setup, plan, err
	}
	places := make(map[string]int, len(c.ByHand))
	for i, id := range c.ByHand {
		places[id] = i - len(c.ByHand) // before the zero of a team that is not listed
	}
	for _, group := range plan.Groups {
		slices.SortStableFunc(group, func(a, b int) int {
			return cmp.Compare(places[plan.Pack.Teams[a].ID], places[plan.Pack.Teams[b].ID])
		})
		var ids []string
		for _, team := range group {
			ids = append(ids, plan.Pack.Teams[team].ID)
		}
		setup.Sequences = append(setup.Sequences, ids)
	}
	return setup, plan, nil
}
