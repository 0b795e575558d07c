package circuit

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// wagePercent of the sponsor's budget is for salaries, as in the draft.
	wagePercent     = 80
	interestPercent = 5
	// A season that ends with a debt of over toleratedPercent of the budget brings a warning. At frozenAt warnings the team
	// has no scouts or coaches. At rescuedAt, the sponsor pays the debt and keeps rescuePercent of the budget.
	toleratedPercent    = 5
	frozenAt, rescuedAt = 2, 3
	rescuePercent       = 85
	// maxMoney bounds every stored amount. It is far above what a pack's budgets can come to.
	maxMoney pack.Cents = 1 << 44
)

// Accounts are a team's for the present season.
type Accounts struct {
	Opening   pack.Cents `json:"opening" doc:"What earlier seasons left, or a debt."`
	Sponsor   pack.Cents `json:"sponsor"`
	Equipment pack.Cents `json:"equipment" doc:"Negative if the team pays its supplier."`
	Prizes    pack.Cents `json:"prizes"`
	Salaries  pack.Cents `json:"salaries"`
	Running   pack.Cents `json:"running"`
	Travel    pack.Cents `json:"travel"`
	Staff     pack.Cents `json:"staff" doc:"Scouts and coaches."`
	Buyouts   pack.Cents `json:"buyouts"`
	Interest  pack.Cents `json:"interest"`
	Balance   pack.Cents `json:"balance" doc:"With the opening amount."`
}

func (c *Circuit) accounts(team Team) Accounts {
	t, raced := &c.teams[team], c.season.Accounts(team)
	a := Accounts{
		Opening: t.cash, Sponsor: raced.Sponsor, Equipment: percent(t.budget, deals[t.supplier].paysPercent), Prizes: raced.Prizes,
		Salaries: raced.Salaries, Running: raced.Running, Travel: raced.Travel, Staff: c.staffCost(team, t.division),
		Buyouts: t.buyouts, Interest: percent(max(-t.cash, 0), interestPercent),
	}
	a.Balance = clamp(a.Opening+raced.Balance()+a.Equipment-a.Staff-a.Buyouts-a.Interest, -maxMoney, maxMoney)
	return a
}

// closeAccounts carries the balance over. The sponsor takes back what is beyond a year's budget.
func (c *Circuit) closeAccounts(team Team) {
	t := &c.teams[team]
	t.coming.cash = min(c.accounts(team).Balance, t.coming.budget)
	switch debt := -t.coming.cash; {
	case debt <= percent(t.budget, toleratedPercent):
		if t.warnings > 0 {
			c.tell(team, News{Kind: "debtCleared", Team: state.NoTeam})
		}
		t.warnings = 0
	case t.warnings+1 < rescuedAt:
		t.warnings++
		c.tell(team, News{Kind: "debtWarning", Team: state.NoTeam, Amount: debt, Count: t.warnings})
	default:
		c.rescue(team)
		c.tell(team, News{Kind: "rescued", Team: state.NoTeam, Amount: debt})
	}
}

// rescue ends the dearest contracts until the others take half of the money for salaries.
func (c *Circuit) rescue(team Team) {
	t := &c.teams[team]
	t.warnings, t.coming.cash = 0, 0
	t.coming.budget = c.norms.divisions[t.coming.division].hold(percent(t.coming.budget, rescuePercent))
	room := percent(t.coming.budget, wagePercent) / 2
	for _, rider := range slices.Backward(c.bySalary(c.world.Squads[team])) {
		if contract := &c.riders[rider].contract; contract.Until > c.year() {
			room -= contract.Salary
			if room < 0 {
				contract.Until = c.year()
			}
		}
	}
}

// bySalary orders riders from the dearest of this season.
func (c *Circuit) bySalary(riders []season.Rider) []season.Rider {
	return slices.SortedStableFunc(slices.Values(riders), func(a, b season.Rider) int {
		return cmp.Compare(c.riders[b].contract.Salary, c.riders[a].contract.Salary)
	})
}

// outlook is a team's standing next season. Before the market, it supposes that nothing changes.
func (c *Circuit) outlook(team Team) standing {
	t := &c.teams[team]
	if c.phase != Racing {
		return t.coming
	}
	return standing{division: t.division, budget: t.budget, cash: min(c.accounts(team).Balance, t.budget)}
}

// means is the sponsor's money for salaries, with half of the team's savings or less half of its debt.
func (c *Circuit) means(s standing) pack.Cents {
	wages := percent(s.budget, wagePercent)
	return c.capped(max(wages+s.cash/2, wages/2))
}

func (c *Circuit) capped(wages pack.Cents) pack.Cents {
	if limit := c.career.Pack.SalaryCap; limit > 0 {
		return min(wages, limit)
	}
	return wages
}

// wageLimit is the most that next season's salaries may come to. It supposes the same kind of supplier, and the same staff
// unless debt forbids one.
func (c *Circuit) wageLimit(team Team) pack.Cents {
	next := c.outlook(team)
	equipment := percent(next.budget, deals[c.teams[team].supplier].paysPercent)
	limit := c.means(next) + equipment - next.buyouts
	if c.teams[team].warnings < frozenAt {
		limit -= c.staffCost(team, next.division)
	}
	return c.capped(max(limit, 0))
}

// rounded keeps an amount to whole hundreds of euros, unless it is small.
func rounded(amount pack.Cents) pack.Cents {
	const step = 100 * pack.Euro
	if amount < 50*step {
		return amount
	}
	return amount / step * step
}

// Warnings counts the seasons in a row that a team has ended in debt.
func (c *Circuit) Warnings(team Team) int { return c.teams[team].warnings }
