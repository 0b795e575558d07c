package circuit

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// Office is a team's affairs as its manager sees them.
type Office struct {
	Now          Moment        `json:"now"`
	Seasons      int           `json:"seasons" doc:"1 in the first."`
	Waiting      bool          `json:"waiting" doc:"Whether the last race has been run."`
	Ready        bool          `json:"ready"`
	MayPlan      bool          `json:"may_plan" doc:"Whether the objective, the staff and the equipment can still be changed."`
	Division     pack.Division `json:"division" enum:"elite,pro,continental"`
	NextDivision pack.Division `json:"next_division" enum:"elite,pro,continental"`
	Up           int           `json:"up" doc:"How many teams of the division are promoted."`
	Down         int           `json:"down" doc:"How many are relegated."`
	Delegated    []Part        `json:"delegated"`

	Sponsor    string      `json:"sponsor"`
	Ambition   Ambition    `json:"ambition" enum:"modest,fair,bold"`
	Objectives []Objective `json:"objectives"`
	Goals      []Goal      `json:"goals" doc:"The agreed objective, then two bonuses."`
	Misses     int         `json:"misses" doc:"Objectives missed in a row. The sponsor leaves at the second."`

	Scouts    int        `json:"scouts"`
	Coaches   int        `json:"coaches"`
	ScoutCost pack.Cents `json:"scout_cost"`
	CoachCost pack.Cents `json:"coach_cost"`
	Reports   int        `json:"reports" doc:"How many more riders can be scouted this year."`
	Training  Training   `json:"training" enum:"all,flat,hilly,medium_mountain,mountain,cobbles,time_trial"`
	Suppliers []Supplier `json:"suppliers"`
	Supplier  int        `json:"supplier"`

	Accounts Accounts `json:"accounts"`
	Warnings int      `json:"warnings" doc:"Seasons in a row that ended in debt."`
	Budget   Budget   `json:"budget" doc:"For next season. It is an estimate before the market."`
	Offers   []Offer  `json:"offers"`
}

// Office gives a team's. It holds sealed offers, so it is for that team alone.
func (c *Circuit) Office(team Team) Office {
	t := &c.teams[team]
	norm := &c.norms.divisions[t.division]
	office := Office{
		Now: c.Now(), Seasons: c.earlier + 1, Waiting: c.Waiting(), Ready: t.ready, MayPlan: c.mayPlan(team),
		Division: t.division, NextDivision: c.divisionAhead(team),
		Delegated: slices.DeleteFunc(slices.Clone(Parts), func(part Part) bool { return !t.delegated.has(part) }),

		Sponsor: c.sponsorName(team), Ambition: t.ambition, Objectives: slices.Clone(t.objectives[:]), Goals: c.goals(team, c.table().rank[team]), Misses: t.misses,
		Scouts: t.scouts, Coaches: t.coaches, ScoutCost: norm.scoutCost(), CoachCost: norm.coachCost(), Reports: t.reportsLeft(), Training: t.training,
		Suppliers: c.suppliers(team), Supplier: t.supplier,
		Accounts: c.accounts(team), Warnings: t.warnings, Budget: c.budget(team, t.offers), Offers: append([]Offer{}, t.offers...),
	}
	_, office.Up = c.norms.swapsWith(t.division, -1)
	_, office.Down = c.norms.swapsWith(t.division, 1)
	return office
}
