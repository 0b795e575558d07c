package circuit

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// noticeable is the least change of level in a winter that makes news.
const noticeable pack.Tenths = 25

// endWinter turns the year, and gives the yearbook of the one that ends.
func (c *Circuit) endWinter() []byte {
	book := c.yearbook()
	var staying []season.Rider
	for rider := range c.riderCount() {
		r := &c.riders[rider]
		switch next := c.nextContract(rider).Team; {
		case c.leaves(rider):
			book.left = append(book.left, identity{r.id, r.Name, r.Country, r.Born})
			c.tell(r.contract.Team, c.newsOf("retired", rider))
			continue
		case next != r.contract.Team:
			news := c.newsOf("left", rider)
			news.Team = next
			c.tell(r.contract.Team, news)
		}
		staying = append(staying, rider)
	}
	for team := range c.teamCount() {
		if c.staffDoes(team, PartStaff) && !c.teams[team].decided.has(PartStaff) {
			c.teams[team].training = c.advisedTraining(team)
		}
		if c.staffDoes(team, PartScouting) {
			c.scoutSquad(team)
		}
	}
	c.riders = c.ridersOfNextYear(staying)
	c.earlier++
	c.phase = Racing
	for i := range c.teams {
		t := &c.teams[i]
		t.standing, t.coming = t.coming, standing{}
		t.scouted = slices.DeleteFunc(t.scouted, func(id RiderID) bool { _, active := c.find(id); return !active })
	}
	c.tellProgress()
	c.healShortSquads()
	c.openYear()
	c.season = season.New(c.world)
	return c.encodeYearbook(book)
}

func (c *Circuit) ridersOfNextYear(staying []season.Rider) []rider {
	before := make([]pack.Tenths, len(staying))
	for i, rider := range staying {
		before[i] = c.read(rider, false).level
	}
	c.develop(staying)
	riders := make([]rider, len(staying))
	for i, rider := range staying {
		r := c.riders[rider]
		r.RaceDays += c.record(rider).RaceDays
		r.InjuredUntil, _ = c.injury(rider)
		r.contract, r.next, r.signedIn = c.nextContract(rider), noContract, 0
		r.idle++
		if r.contract.Team != state.NoTeam {
			r.idle = 0
		}
		after := career.Sight{Season: c.earlier + 1, RaceDays: r.RaceDays}.Read(c.career.Seed, &r.Rider)
		r.progress = after.Aptitudes[after.Best()].Middle() - before[i]
		riders[i] = r
	}
	return riders
}

func (c *Circuit) tellProgress() {
	for rider := range c.riderCount() {
		if r := &c.riders[rider]; max(r.progress, -r.progress) >= noticeable {
			news := c.newsOf("progressed", rider)
			news.Count = int(r.progress)
			if r.progress < 0 {
				news.Kind, news.Count = "faded", -news.Count
			}
			c.tell(r.contract.Team, news)
		}
	}
}

// healShortSquads forgets the injuries that are over, and those that would keep a team from starting a race.
func (c *Circuit) healShortSquads() {
	p := c.career.Pack
	opening, spare := p.Races[0].Date+pack.NewDate(c.year(), 1, 1)-p.FirstDay(), make([]int, len(c.teams))
	for team := range spare {
		spare[team] = len(c.signed[team]) - p.MostStarters(c.teams[team].division)
	}
	for i := range c.riders {
		r := &c.riders[i]
		switch team := r.contract.Team; {
		case r.InjuredUntil == 0:
		case r.InjuredUntil <= opening || team != state.NoTeam && spare[team] <= 0:
			r.InjuredUntil = 0
		case team != state.NoTeam:
			spare[team]--
		}
	}
}
