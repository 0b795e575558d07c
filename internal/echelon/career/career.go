// Package career is the world that a finished draft leaves: squads, contracts and its save. From here
// on, ratings are shown only as ranges.
package career

import (
	"slices"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
)

// contractSeasons is the length of a first contract. Saves of version 1 rely on it and do not state it.
const contractSeasons = 2

// Career never changes once made, so it may be shared.
type Career struct {
	// Seed is secret: it would give the exact ratings back.
	Seed game.Seed
	// Pack has the founded teams, and each rider's Team is the one that drafted the rider, or none.
	// It holds exact ratings.
	Pack *pack.Pack
	// Teams is indexed like Pack.Teams.
	Teams []Team
	// Sides gives each person's team.
	Sides []int
	Picks []draft.Pick

	setup       draft.Setup
	fingerprint string
	teamOf      []int
}

// Team is a team with its squad.
type Team struct {
	pack.Team
	// Founding is nil for a team of the original pack.
	Founding *draft.Founding
	// Squad lists riders in the order of their picks.
	Squad       []int
	DraftBudget pack.Cents
	Payroll     pack.Cents
}

// Contract binds a rider to a team, from the first day to the last.
type Contract struct {
	Team        int
	Salary      pack.Cents
	First, Last pack.Date
}

// New signs the riders of a finished draft. Picks that the setup's rules would not allow are refused.
func New(setup draft.Setup, picks []draft.Pick) (*Career, error) {
	plan, err := draft.Check(&setup, picks)
	if err != nil {
		return nil, err
	}
	c := &Career{
		Seed: setup.CareerSeed, Pack: plan.Pack, Sides: plan.Sides, Picks: picks,
		setup: setup, fingerprint: setup.Pack.Fingerprint(), teamOf: slices.Repeat([]int{-1}, len(plan.Pack.Riders)),
	}
	for i, team := range plan.Pack.Teams {
		c.Teams = append(c.Teams, Team{Team: team, DraftBudget: plan.DraftBudget(i)})
	}
	for i := range setup.Founded {
		c.Teams[len(setup.Pack.Teams)+i].Founding = &setup.Founded[i]
	}
	c.Pack.Riders = slices.Clone(c.Pack.Riders)
	for i := range c.Pack.Riders {
		c.Pack.Riders[i].Team = ""
	}
	for _, pick := range picks {
		team, rider := &c.Teams[pick.Team], &c.Pack.Riders[pick.Rider]
		team.Squad, team.Payroll = append(team.Squad, pick.Rider), team.Payroll+rider.Salary
		rider.Team, c.teamOf[pick.Rider] = team.ID, pick.Team
	}
	return c, nil
}

// Setup is that of the draft, with the original pack.
func (c *Career) Setup() draft.Setup { return c.setup }

// Contract gives a rider's contract. It reports false for a free agent.
func (c *Career) Contract(rider int) (Contract, bool) {
	if c.teamOf[rider] < 0 {
		return Contract{}, false
	}
	return Contract{
		Team: c.teamOf[rider], Salary: c.Pack.Riders[rider].Salary,
		First: c.Pack.FirstDay(), Last: pack.NewDate(c.Pack.Season+contractSeasons-1, 12, 31),
	}, true
}
