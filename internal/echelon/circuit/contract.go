package circuit

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// MaxYears is the length of the longest contract.
const MaxYears = 3

// Role is the place in a team that a contract promises. A squad has few of the better ones to give.
type Role string

// The roles.
const (
	Leader    Role = "leader"
	Protected Role = "protected"
	Helper    Role = "helper"
)

// Roles lists them from the best.
var Roles = []Role{Leader, Protected, Helper}

const maxLeaders, maxProtected = 2, 3

// Contract binds a rider to a team until the end of a season.
type Contract struct {
	Team   Team       `json:"team"`
	Salary pack.Cents `json:"salary"`
	Until  int        `json:"until" doc:"The last season."`
	Role   Role       `json:"role" enum:"leader,protected,helper"`
}

var noContract = Contract{Team: state.NoTeam, Role: Helper}

// nextContract is the one under which a rider races next season, or noContract.
func (c *Circuit) nextContract(rider season.Rider) Contract {
	r := &c.riders[rider]
	if r.contract.Until > c.year() {
		return r.contract
	}
	return r.next
}

func (c *Circuit) available(rider season.Rider) bool {
	return !c.riders[rider].retiring && c.nextContract(rider).Team == state.NoTeam
}

func (c *Circuit) listSigned() {
	c.signed = make([][]season.Rider, len(c.teams))
	for rider := range c.riderCount() {
		if team := c.nextContract(rider).Team; team != state.NoTeam {
			c.signed[team] = append(c.signed[team], rider)
		}
	}
}

func (c *Circuit) sign(team Team, offer Offer, round int) {
	rider, _ := c.find(offer.Rider)
	r := &c.riders[rider]
	r.next, r.signedIn = Contract{Team: team, Salary: offer.Salary, Until: c.year() + offer.Years, Role: offer.Role}, round
	at, _ := slices.BinarySearch(c.signed[team], rider)
	c.signed[team] = slices.Insert(c.signed[team], at, rider)

	news := c.newsOf("signed", rider)
	news.Amount, news.Count = offer.Salary, offer.Years
	if r.contract.Team == team {
		news.Kind = "renewed"
	}
	c.tell(team, news)
}

// buyout is half of what a running contract would still pay. It reports false for any other.
func (c *Circuit) buyout(team Team, rider season.Rider) (pack.Cents, bool) {
	contract := c.riders[rider].contract
	return contract.Salary * pack.Cents(contract.Until-c.year()) / 2, c.phase == Market && contract.Team == team && contract.Until > c.year()
}

// Release ends a running contract with this season. Its buyout counts against next season's salaries.
func (c *Circuit) Release(team Team, id RiderID) error {
	rider, active := c.find(id)
	switch {
	case c.phase != Market:
		return ErrWrongPhase
	case !active:
		return ErrNoSuchRider
	}
	buyout, running := c.buyout(team, rider)
	if !running {
		return ErrNotUnderContract
	}
	coming := &c.teams[team].coming
	c.riders[rider].contract.Until, coming.buyouts = c.year(), min(coming.buyouts+buyout, maxMoney)
	c.signed[team] = slices.DeleteFunc(c.signed[team], func(other season.Rider) bool { return other == rider })
	c.prices = nil
	return nil
}
