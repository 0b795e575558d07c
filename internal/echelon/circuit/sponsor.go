package circuit

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// Ambition is which of the sponsor's objectives a team takes.
type Ambition string

// The ambitions.
const (
	Modest Ambition = "modest"
	Fair   Ambition = "fair"
	Bold   Ambition = "bold"
)

var ambitions = []Ambition{Modest, Fair, Bold}

// stakes are next year's budget, in per cent, when the objective of each ambition is met and missed.
var stakes = [...]struct{ met, missed int }{{102, 92}, {110, 90}, {130, 85}}

const (
	bonusPercent = 3
	// Each year, a budget closes that share of its gap to the mean of its division, so that no lead lasts by money alone.
	driftUpPercent, driftDownPercent = 4, 25
	// A sponsor leaves after leavesAt misses in a row, and the next one pays newSponsorPercent.
	leavesAt, newSponsorPercent = 2, 90
)

// Objective is a place to reach in the division, and next year's budget if it is and is not.
type Objective struct {
	Ambition Ambition   `json:"ambition" enum:"modest,fair,bold"`
	Rank     int        `json:"rank"`
	IfMet    pack.Cents `json:"if_met"`
	IfMissed pack.Cents `json:"if_missed"`
}

// Goal is how far a team has come with something that its sponsor asks.
type Goal struct {
	Kind    string     `json:"kind" enum:"rank,wins,podiums"`
	Terrain string     `json:"terrain,omitempty" doc:"Of the days whose podiums count."`
	Target  int        `json:"target"`
	Reached int        `json:"reached"`
	Met     bool       `json:"met"`
	Bonus   pack.Cents `json:"bonus" doc:"What it adds to next year's budget."`
}

// sponsorship is what a sponsor has promised for the season.
type sponsorship struct {
	// changes counts the sponsors who have left, and misses the present one's missed objectives in a row.
	changes, misses int
	objectives      [len(stakes)]Objective
	ambition        Ambition
	wins, podiums   int
	terrain         pack.Terrain
	bonus           pack.Cents
}

func (s *sponsorship) objective() Objective { return s.objectives[slices.Index(ambitions, s.ambition)] }

// hold keeps a budget near those that the pack gave the division.
func (n *divisionNorm) hold(budget pack.Cents) pack.Cents {
	return rounded(clamp(budget, percent(n.poorest, 80), percent(n.richest, 120)))
}

// setObjectives has each sponsor expect a place near that of its budget.
func (c *Circuit) setObjectives() {
	byBudget := make([]Team, len(c.teams))
	for i := range byBudget {
		byBudget[i] = Team(i)
	}
	slices.SortStableFunc(byBudget, func(a, b Team) int { return cmp.Compare(c.teams[b].budget, c.teams[a].budget) })
	table, stream := c.tableOf(byBudget), c.stream("goals")
	for division, teams := range table.teams {
		var sum pack.Cents
		for _, team := range teams {
			sum += c.teams[team].budget
		}
		count, norm, days := len(teams), &c.norms.divisions[division], c.daysAtLevel(pack.Division(division))
		for _, team := range teams {
			t, expected := &c.teams[team], max((3*table.rank[team]+count/2+2)/4, 1)
			// All the budgets of a division move together towards the sum that the pack gave it.
			climate := clamp(int(100*norm.mean/max(sum/pack.Cents(count), 1)), 90, 110)
			drift := min(percent(norm.mean-t.budget, driftUpPercent), percent(norm.mean-t.budget, driftDownPercent))
			base := percent(t.budget+drift, climate)
			for i, rank := range []int{min(expected+max(count/5, 1), count), expected, max(expected/2, 1)} {
				t.objectives[i] = Objective{ambitions[i], rank, norm.hold(percent(base, stakes[i].met)), norm.hold(percent(base, stakes[i].missed))}
			}
			t.terrain, t.bonus = c.goalTerrain(team, &days, stream), rounded(percent(base, bonusPercent))
			// The team's due of some days falls in a straight line from the first expected place to the last.
			due := func(days int) int { return max(2*days*(count+1-expected)/(count*(count+1)), 1) }
			t.wins, t.podiums = due(total(days[:])), due(3*days[t.terrain])
		}
	}
}

// daysAtLevel counts by terrain the days of the races in which a division meets no higher one.
func (c *Circuit) daysAtLevel(division pack.Division) (days [pack.TerrainCount]int) {
	for _, race := range c.career.Pack.Races {
		if slices.Min(race.Divisions) == division {
			for _, terrain := range race.Stages {
				days[terrain]++
			}
		}
	}
	return days
}

func (c *Circuit) goalTerrain(team Team, days *[pack.TerrainCount]int, stream *random.Stream) pack.Terrain {
	if terrain, focused := c.career.Teams[team].Focus.Terrain(); focused {
		return terrain
	}
	terrain := pack.Flat
	for day := stream.Below(max(total(days[:]), 1)); terrain < pack.TerrainCount-1 && day >= days[terrain]; terrain++ {
		day -= days[terrain]
	}
	return terrain
}

func total(counts []int) (sum int) {
	for _, count := range counts {
		sum += count
	}
	return sum
}

func (c *Circuit) advisedAmbition(team Team) Ambition {
	if c.teams[team].misses > 0 {
		return Modest
	}
	return Fair
}

// goals gives the agreed objective, then the two bonuses.
func (c *Circuit) goals(team Team, rank int) []Goal {
	t, podiums := &c.teams[team], 0
	for _, result := range c.season.Results() {
		for _, day := range result.Stages {
			for _, place := range day.Places[:min(len(day.Places), 3)] {
				if day.Terrain == t.terrain && c.season.TeamOf(place.Rider) == team {
					podiums++
				}
			}
		}
	}
	agreed, wins := t.objective(), c.season.TeamRecord(team).Wins
	return []Goal{
		{Kind: "rank", Target: agreed.Rank, Reached: rank, Met: rank <= agreed.Rank, Bonus: agreed.IfMet - agreed.IfMissed},
		{Kind: "wins", Target: t.wins, Reached: wins, Met: wins >= t.wins, Bonus: t.bonus},
		{Kind: "podiums", Terrain: t.terrain.String(), Target: t.podiums, Reached: podiums, Met: podiums >= t.podiums, Bonus: t.bonus},
	}
}

// judge has the sponsor raise, cut or leave.
func (c *Circuit) judge(team Team, rank int) {
	t, goals := &c.teams[team], c.goals(team, rank)
	t.coming.budget = t.objective().IfMissed
	for _, goal := range goals {
		if goal.Met {
			t.coming.budget += goal.Bonus
		}
	}
	if goals[0].Met {
		t.misses = 0
		c.tell(team, News{Kind: "objectiveMet", Team: state.NoTeam, Amount: t.coming.budget, Count: rank})
		return
	}
	t.misses++
	c.tell(team, News{Kind: "objectiveMissed", Team: state.NoTeam, Amount: t.coming.budget, Count: rank})
	if t.misses >= leavesAt {
		t.changes, t.misses = t.changes+1, 0
		t.coming.budget = c.norms.divisions[t.division].hold(percent(t.coming.budget, newSponsorPercent))
		c.tell(team, News{Kind: "sponsorLeft", Team: state.NoTeam, Amount: t.coming.budget})
	}
}

// sponsorName is at first the team's own.
func (c *Circuit) sponsorName(team Team) string {
	drafted := &c.career.Teams[team]
	switch changes := c.teams[team].changes; {
	case changes > 0:
		return c.brand(int(team)*7 + changes)
	case drafted.Founding != nil:
		return drafted.Founding.Titles[0]
	default:
		return drafted.Name
	}
}

func (c *Circuit) brand(number int) string {
	if c.brands == nil {
		c.brands = draft.Brands(c.career.Pack, c.career.Seed, draft.MaxSides)
	}
	return c.brands[number%len(c.brands)]
}
