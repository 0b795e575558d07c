package circuit

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// Offer is a contract that a team proposes. Nobody else sees it before its round ends.
type Offer struct {
	Rider  RiderID    `json:"rider"`
	Salary pack.Cents `json:"salary"`
	Years  int        `json:"years"`
	Role   Role       `json:"role" enum:"leader,protected,helper"`
}

// Budget is a team's room for next season, as it would be if all its offers were accepted.
type Budget struct {
	Sponsor     pack.Cents `json:"sponsor"`
	Limit       pack.Cents `json:"limit" doc:"The most that salaries may come to."`
	Committed   pack.Cents `json:"committed"`
	Offered     pack.Cents `json:"offered"`
	Reserved    pack.Cents `json:"reserved" doc:"The least salary, for each rider that the squad would still lack."`
	Left        pack.Cents `json:"left"`
	LeastSalary pack.Cents `json:"least_salary"`
	Riders      int        `json:"riders" doc:"Under contract for next season."`
	Offers      int        `json:"offers"`
	Min         int        `json:"min"`
	Max         int        `json:"max"`
	Leaders     int        `json:"leaders" doc:"Places left in that role."`
	Protected   int        `json:"protected" doc:"Places left in that role."`
}

func (c *Circuit) budget(team Team, offers []Offer) Budget {
	next := c.outlook(team)
	norm := &c.norms.divisions[next.division]
	b := Budget{
		Sponsor: next.budget, Limit: c.wageLimit(team), LeastSalary: c.leastSalary(), Riders: len(c.signed[team]),
		Min: norm.minSquad, Max: norm.maxSquad, Leaders: maxLeaders, Protected: maxProtected,
	}
	for _, rider := range c.signed[team] {
		contract := c.nextContract(rider)
		b.Committed += contract.Salary
		b.fill(contract.Role)
	}
	b.sum()
	for _, offer := range offers {
		b.add(offer)
	}
	return b
}

func (b *Budget) fill(role Role) {
	if role == Leader {
		b.Leaders--
	}
	if role == Protected {
		b.Protected--
	}
}

func (b *Budget) sum() {
	b.Reserved = b.LeastSalary * pack.Cents(max(b.Min-b.Riders-b.Offers, 0))
	b.Left = b.Limit - b.Committed - b.Offered - b.Reserved
}

func (b *Budget) add(offer Offer) {
	b.Offered, b.Offers = b.Offered+offer.Salary, b.Offers+1
	b.fill(offer.Role)
	b.sum()
}

// Most is the highest salary of one more offer. A squad that lacks riders may always offer the least.
func (b *Budget) Most() pack.Cents {
	if b.Reserved > 0 {
		return max(b.Left, 0) + b.LeastSalary
	}
	return b.Left
}

// Has reports whether the squad has a place left in that role.
func (b *Budget) Has(role Role) bool {
	return role == Helper || role == Leader && b.Leaders > 0 || role == Protected && b.Protected > 0
}

// check is the one rule for people and staffs.
func (b *Budget) check(offer Offer) error {
	switch {
	case offer.Years < 1 || offer.Years > MaxYears || !slices.Contains(Roles, offer.Role):
		return ErrBadChoice
	case offer.Salary < b.LeastSalary:
		return ErrSalaryTooLow
	case b.Riders+b.Offers >= b.Max:
		return ErrSquadFull
	case !b.Has(offer.Role):
		return ErrRoleFull
	case offer.Salary > b.Most():
		return ErrOverWageLimit
	default:
		return nil
	}
}

// MakeOffer proposes a contract, in place of the team's earlier offer to that rider.
func (c *Circuit) MakeOffer(team Team, offer Offer) error {
	rider, active := c.find(offer.Rider)
	switch {
	case c.phase != Market:
		return ErrWrongPhase
	case !active:
		return ErrNoSuchRider
	case !c.available(rider) || c.round == 0 && c.riders[rider].contract.Team != team:
		return ErrNotOnMarket
	}
	others := without(c.teams[team].offers, offer.Rider)
	budget := c.budget(team, others)
	if err := budget.check(offer); err != nil {
		return err
	}
	c.teams[team].offers = slices.Concat(others, []Offer{offer})
	return nil
}

// Withdraw takes back the team's offer to a rider, if it has made one.
func (c *Circuit) Withdraw(team Team, rider RiderID) error {
	if c.phase != Market {
		return ErrWrongPhase
	}
	c.teams[team].offers = without(c.teams[team].offers, rider)
	return nil
}

func without(offers []Offer, rider RiderID) []Offer {
	return slices.DeleteFunc(slices.Clone(offers), func(offer Offer) bool { return offer.Rider == rider })
}
