package circuit

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// LastRound ends the market. Round 0 is for renewals, and the others are open to all.
	LastRound = 3
	// closingRound marks the signings that complete the squads after it.
	closingRound = LastRound + 1
)

func (c *Circuit) marketPart() Part {
	if c.round == 0 {
		return PartRenewals
	}
	return PartSignings
}

// endRound has the staffs add their offers, blind to each other's, and then the riders answer.
func (c *Circuit) endRound() {
	for team := range c.teamCount() {
		if !c.staffDoes(team, c.marketPart()) {
			continue
		}
		if c.staffDoes(team, PartScouting) {
			c.scoutTargets(team)
		}
		c.teams[team].offers = append(c.teams[team].offers, c.advise(team, c.round)...)
	}
	c.answerOffers()
	c.prices = nil
	if c.round < LastRound {
		c.round++
		return
	}
	c.closeMarket()
	c.phase, c.round, c.prices = Winter, 0, nil
	for i := range c.teams {
		c.teams[i].decided.set(PartStaff, false)
	}
}

// bid is an offer as its rider sees it. Its appeal is its salary, in thousandths of his demand.
type bid struct {
	Offer
	team   Team
	demand pack.Cents
	appeal pack.Cents
}

// answerOffers has each rider take the offer that is furthest above his demand, if any reaches it. Lot breaks ties.
func (c *Circuit) answerOffers() {
	var bids []bid
	for team := range c.teamCount() {
		for _, offer := range c.teams[team].offers {
			rider, _ := c.find(offer.Rider)
			demand := c.demand(team, rider, offer.Years, offer.Role, c.round)
			bids = append(bids, bid{offer, team, demand, 1000 * offer.Salary / demand})
		}
		c.teams[team].offers = nil
	}
	// The order in which a person made offers must not change the lots.
	slices.SortFunc(bids, func(a, b bid) int { return cmp.Or(cmp.Compare(a.Rider, b.Rider), cmp.Compare(a.team, b.team)) })
	random.Shuffle(c.stream("answers", c.round), bids)
	slices.SortStableFunc(bids, func(a, b bid) int { return cmp.Compare(b.appeal, a.appeal) })
	for _, bid := range bids {
		rider, _ := c.find(bid.Rider)
		news := c.newsOf("declined", rider)
		switch next := c.nextContract(rider); {
		case next.Team != state.NoTeam:
			news.Kind, news.Team, news.Amount = "outbid", next.Team, next.Salary
			c.tell(bid.team, news)
		case bid.Salary < bid.demand:
			news.Amount = bid.demand
			c.tell(bid.team, news)
		default:
			c.sign(bid.team, bid.Offer, c.round)
		}
	}
}

// closeMarket lets the staffs, from the best team's, take riders who are left. Every squad then gets its minimum.
func (c *Circuit) closeMarket() {
	ranking := c.season.TeamRanking()
	for _, team := range ranking {
		if c.staffDoes(team, PartSignings) {
			for _, offer := range c.advise(team, closingRound) {
				c.sign(team, offer, closingRound)
			}
		}
	}
	free := c.priceList().free
	for _, team := range ranking {
		for budget := c.budget(team, nil); budget.Riders < budget.Min; budget = c.budget(team, nil) {
			// The least thought of take the least salary rather than nothing.
			for len(free) > 0 && !c.available(free[len(free)-1]) {
				free = free[:len(free)-1]
			}
			if len(free) == 0 {
				c.addNewcomers(1)
				free, c.prices = []season.Rider{c.riderCount() - 1}, nil
			}
			c.sign(team, Offer{Rider: c.riders[free[len(free)-1]].id, Salary: budget.LeastSalary, Years: 1, Role: Helper}, closingRound)
		}
	}
}

// Transfer is a contract signed in this year's market.
type Transfer struct {
	Rider  Name       `json:"rider"`
	From   Team       `json:"from" doc:"-1 for a rider who had no team. It is the new team for a renewal."`
	To     Team       `json:"to"`
	Salary pack.Cents `json:"salary"`
	Until  int        `json:"until"`
	Round  int        `json:"round" doc:"One more than the last for a signing made as the market closed."`
}

// Transfers lists them from the dearest. They are no secret.
func (c *Circuit) Transfers() []Transfer {
	transfers := []Transfer{}
	for rider := range c.riderCount() {
		if r := &c.riders[rider]; r.next.Team != state.NoTeam {
			transfers = append(transfers, Transfer{c.name(rider), r.contract.Team, r.next.Team, r.next.Salary, r.next.Until, r.signedIn})
		}
	}
	slices.SortStableFunc(transfers, func(a, b Transfer) int { return cmp.Compare(b.Salary, a.Salary) })
	return transfers
}
