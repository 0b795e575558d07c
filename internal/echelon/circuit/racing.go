package circuit

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// makeWorld gives what the present season is raced in. The calendar is the pack's, moved by whole years.
func (c *Circuit) makeWorld() season.World {
	world := season.WorldOf(c.career)
	for team := range c.teamCount() {
		world.Edges = append(world.Edges, c.edge(team, c.teams[team].supplier))
	}
	if c.earlier == 0 {
		return world
	}
	p := *c.career.Pack
	p.Season, p.Teams, p.Races, p.Riders = c.year(), slices.Clone(p.Teams), slices.Clone(p.Races), make([]pack.Rider, c.adults)
	for i := range p.Races {
		p.Races[i].Date += p.FirstDay() - c.career.Pack.FirstDay()
	}
	for i := range p.Teams {
		p.Teams[i].Division, p.Teams[i].Budget = c.teams[i].division, c.teams[i].budget
		world.Squads[i], world.Founded[i] = world.Squads[i][:0], false
	}
	world.Pack, world.Earlier, world.Pasts = &p, c.earlier, make([]state.Past, c.adults)
	for i := range p.Riders {
		r := &c.riders[i]
		p.Riders[i], world.Pasts[i] = r.Rider, r.Past
		p.Riders[i].Salary, p.Riders[i].Team = r.contract.Salary, ""
		if team := r.contract.Team; team != state.NoTeam {
			p.Riders[i].Team, world.Squads[team] = p.Teams[team].ID, append(world.Squads[team], season.Rider(i))
		}
	}
	return world
}

// endRacing draws the consequences of the season, which give each team its means for the market.
func (c *Circuit) endRacing() {
	table := c.table()
	for team := range c.teamCount() {
		c.teams[team].coming = standing{division: c.teams[team].division}
		c.judge(team, table.rank[team])
	}
	c.tell(c.season.TeamRanking()[0], News{Kind: "champion", Team: state.NoTeam})
	c.changeDivisions(table)
	for team := range c.teamCount() {
		c.closeAccounts(team)
	}
	c.phase, c.prices = Market, nil
	c.listSigned()
}

// record is what a rider has done this season. A junior has done nothing.
func (c *Circuit) record(rider season.Rider) state.Record {
	if int(rider) >= c.adults {
		return state.Record{}
	}
	return c.season.RiderRecord(rider)
}

// DraftRaceDays gives the days of racing by which the ranges of the draft's review narrow, for each rider of the pack.
// After the first season it is nil: the review is then as it was before the first race.
func (c *Circuit) DraftRaceDays() []int {
	if c.earlier > 0 {
		return nil
	}
	return c.season.RaceDays()
}
