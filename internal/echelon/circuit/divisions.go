package circuit

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// One team in swapShare of the smaller of two divisions goes each way.
	swapShare = 5
	// A sponsor's budget is multiplied by these on the way up and down, then held to what is usual in the new division.
	promotedPercent, relegatedPercent = 150, 70
)

// table is the season's ranking, by division.
type table struct {
	teams [pack.DivisionCount][]Team
	// rank is each team's in its division, from 1.
	rank []int
}

func (c *Circuit) table() table { return c.tableOf(c.season.TeamRanking()) }

func (c *Circuit) tableOf(order []Team) table {
	t := table{rank: make([]int, len(c.teams))}
	for _, team := range order {
		division := c.teams[team].division
		t.teams[division] = append(t.teams[division], team)
		t.rank[team] = len(t.teams[division])
	}
	return t
}

// divisionAhead is a team's next season. Before the market, it is the present one.
func (c *Circuit) divisionAhead(team Team) pack.Division {
	if c.phase == Racing {
		return c.teams[team].division
	}
	return c.teams[team].coming.division
}

// swapsWith finds the nearest division that has teams, above (-1) or below (1), and how many teams the two exchange.
func (n *norms) swapsWith(division pack.Division, step int) (other pack.Division, count int) {
	for at := int(division) + step; at >= 0 && at < len(n.divisions); at += step {
		if teams := n.divisions[at].teams; teams > 0 {
			smaller := min(teams, n.divisions[division].teams)
			return pack.Division(at), min(max(smaller/swapShare, 1), smaller/2)
		}
	}
	return division, 0
}

func (c *Circuit) changeDivisions(table table) {
	for upper := range pack.DivisionCount {
		lower, count := c.norms.swapsWith(upper, 1)
		for i := range count {
			c.promote(table.teams[lower][i], upper)
			c.relegate(table.teams[upper][len(table.teams[upper])-1-i], lower)
		}
	}
}

func (c *Circuit) promote(team Team, to pack.Division) {
	coming, norm := &c.teams[team].coming, &c.norms.divisions[to]
	coming.division, coming.budget = to, norm.hold(max(percent(coming.budget, promotedPercent), norm.quartile))
	c.tell(team, News{Kind: "promoted", Team: state.NoTeam, Amount: coming.budget})
}

// relegate ends every contract, since the squad could fit neither the new budget nor the new bounds.
func (c *Circuit) relegate(team Team, to pack.Division) {
	coming := &c.teams[team].coming
	coming.division, coming.budget = to, c.norms.divisions[to].hold(percent(coming.budget, relegatedPercent))
	for _, rider := range c.world.Squads[team] {
		c.riders[rider].contract.Until = c.year()
	}
	c.tell(team, News{Kind: "relegated", Team: state.NoTeam, Amount: coming.budget})
}
