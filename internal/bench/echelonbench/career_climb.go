package echelonbench

import (
	"cmp"
	"context"
	"slices"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/bench/echelonbench/manager"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// ClimbMethod says how a climb is played.
const ClimbMethod = "The staff drafts for a team founded in the lowest division at the low budget. The scripted manager sees only what a player sees. " +
	"Under 'office' he leaves stages to the staff, and under 'full' he directs them as the skilled manager of 'bench season' does. Line-ups are the staff's. " +
	"A season is shown as the initial of its division, the team's rank in it and its budget."

// ClimbSeasons is how long a founded team has to reach the top division.
const ClimbSeasons = 10

// Climb is one career of a team founded in the lowest division, at the low budget.
type Climb struct {
	Seed    uint64        `json:"seed"`
	Seasons []ClimbSeason `json:"seasons"`
	// Arrived is the team's first season in the top division, or 0 if that is not one of the first ClimbSeasons.
	Arrived int `json:"arrived"`
}

// ClimbSeason is one of its years.
type ClimbSeason struct {
	Division pack.Division `json:"division"`
	Rank     int           `json:"rank"`
	Points   int           `json:"points"`
	Budget   pack.Cents    `json:"budget"`
}

// Keeper says who runs the team in a climb.
type Keeper string

// The keepers. An office manager leaves the stages to the staff, and a full one directs them too.
const (
	ByStaff  Keeper = "staff"
	ByOffice Keeper = "office"
	ByFull   Keeper = "full"
)

// RunClimb plays until the team is in the top division or its time is up. The staff drafts for it.
func RunClimb(ctx context.Context, p *pack.Pack, seed uint64, keeper Keeper, step func()) (Climb, error) {
	byDivision := func(a, b pack.Team) int { return cmp.Compare(a.Division, b.Division) }
	top, bottom := slices.MinFunc(p.Teams, byDivision).Division, slices.MaxFunc(p.Teams, byDivision).Division
	setup, team, climb := Setup(p, seed), season.Team(len(p.Teams)), Climb{Seed: seed}
	levels, _ := draft.BudgetLevels(p, bottom)
	Found(setup, bottom).Budget = levels.Low
	drafted, err := DraftedCareer(setup)
	if err != nil {
		return climb, err
	}
	c := circuit.New(drafted)
	builder := &manager.Builder{Office: c, Team: team, Calendar: p.Races}
	plan, decide := builder.Plan, builder.Decide
	if keeper == ByStaff {
		plan = func() error { return nil }
		decide = plan
	}
	for number := 1; c.Office(team).Division != top; number++ {
		if number == ClimbSeasons {
			return climb, nil
		}
		if err := cmp.Or(ctx.Err(), plan()); err != nil {
			return climb, err
		}
		if keeper == ByFull {
			if err := manageSeason(c.Season(), team, func(day *season.Day) manager.Manager { return manager.Skilled(briefOf(c, day, team)) }); err != nil {
				return climb, err
			}
		}
		c.Season().Finish()
		office := c.Office(team)
		climb.Seasons = append(climb.Seasons, ClimbSeason{office.Division, office.Goals[0].Reached, c.Season().TeamRecord(team).Points, office.Accounts.Sponsor})
		if _, err := turnYear(c, decide); err != nil {
			return climb, err
		}
		step()
	}
	climb.Arrived = len(climb.Seasons) + 1
	return climb, nil
}

// briefOf adds what the team's scouts have said to its briefing.
func briefOf(c *circuit.Circuit, day *season.Day, team season.Team) manager.Briefing {
	for i, rider := range day.Riders {
		ranges := c.Ranges(team, rider)
		day.Setup.Riders[i].Guessed = ranges.Guessed()
	}
	return manager.Brief(day.Setup, day.SideOf(team))
}
