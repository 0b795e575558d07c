package circuit

import (
	"slices"
	"sort"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

const (
	// For each place, a staff looks at contacts riders, drawn among those whose price is near its money.
	contacts = 12
	// It offers up to maxSweetener per cent over a rider's demand, in case of a rival.
	maxSweetener = 15
	// It thinks a rider overrated if its scouts put him that far under the public's guess.
	overrated pack.Tenths = 10
)

// recruiter is a staff at work in one round. It sees what its manager would, and keeps to the same budget.
type recruiter struct {
	*Circuit
	team      Team
	round     int
	draws     *random.Stream
	evaluator draft.Evaluator
	room      Budget
	// slots is the money meant for each place to fill, from the most.
	slots []pack.Cents
	// offers starts with the team's own.
	offers []Offer
}

// Advice gives the offers that the staff would add to a team's in the present round.
func (c *Circuit) Advice(team Team) []Offer {
	if c.phase != Market {
		return []Offer{}
	}
	return append([]Offer{}, c.advise(team, c.round)...)
}

func (c *Circuit) advise(team Team, round int) []Offer {
	made := c.teams[team].offers
	r := recruiter{Circuit: c, team: team, round: round, room: c.budget(team, made), offers: slices.Clone(made)}
	r.planSlots()
	if len(r.slots) == 0 {
		return nil
	}
	written := c.career.Pack.Teams[team]
	written.Division = c.divisionAhead(team)
	r.evaluator, r.draws = draft.NewEvaluator(c.career.Pack, written), c.stream("recruiting", int(team), round)
	for _, rider := range c.signed[team] {
		r.evaluator.Add(c.expected(team, rider))
	}
	for _, offer := range made {
		rider, _ := c.find(offer.Rider)
		r.evaluator.Add(c.expected(team, rider))
	}
	if round == 0 {
		r.renew()
	} else {
		r.recruit()
	}
	return r.offers[len(made):]
}

// planSlots gives each rider that the team has the usual place nearest to his salary, and shares what is left among the others.
func (r *recruiter) planSlots() {
	usual, count := r.norms.divisions[r.divisionAhead(r.team)].usual, r.room.Riders+r.room.Offers
	money := max(r.room.Left, 0) + r.room.Reserved
	if count >= usual {
		if count == usual && r.round > 0 && money >= r.room.Limit/pack.Cents(usual) {
			r.slots = []pack.Cents{money}
		}
		return
	}
	r.slots = slotShares(max(r.room.Limit, r.room.LeastSalary), usual)
	for _, rider := range r.signed[r.team] {
		r.dropSlot(r.nextContract(rider).Salary)
	}
	for _, offer := range r.offers {
		r.dropSlot(offer.Salary)
	}
	var planned pack.Cents
	for _, slot := range r.slots {
		planned += slot
	}
	for i, slot := range r.slots {
		r.slots[i] = max(money*(1000*slot/max(planned, 1))/1000, r.room.LeastSalary)
	}
}

func (r *recruiter) dropSlot(salary pack.Cents) {
	at := r.nearestSlot(salary)
	r.slots = slices.Delete(r.slots, at, at+1)
}

func (r *recruiter) nearestSlot(salary pack.Cents) (nearest int) {
	gap := func(at int) pack.Cents { return max(r.slots[at]-salary, salary-r.slots[at]) }
	for at := range r.slots {
		if gap(at) < gap(nearest) {
			nearest = at
		}
	}
	return nearest
}

// terms gives the offer that a rider would just accept. A contract is the longer, the younger he is.
func (r *recruiter) terms(rider season.Rider) Offer {
	offer := Offer{Rider: r.riders[rider].id, Years: 1, Role: r.expectedRole(r.team, rider)}
	switch age := r.age(rider); {
	case age < peakAge:
		offer.Years = 2 + int(offer.Rider)%2
	case age < firstRetiringAge:
		offer.Years = 1 + int(offer.Rider)%2
	}
	for !r.room.Has(offer.Role) {
		offer.Role = Roles[slices.Index(Roles, offer.Role)+1]
	}
	offer.Salary = r.demand(r.team, rider, offer.Years, offer.Role, r.round)
	return offer
}

func (r *recruiter) mayApproach(rider season.Rider) bool {
	return r.available(rider) && !slices.ContainsFunc(r.offers, func(offer Offer) bool { return offer.Rider == r.riders[rider].id })
}

func (r *recruiter) propose(rider season.Rider, offer Offer) bool {
	if r.room.check(offer) != nil {
		return false
	}
	r.offers = append(r.offers, offer)
	r.room.add(offer)
	r.evaluator.Add(r.expected(r.team, rider))
	return true
}

// renew keeps riders who fit one of the places, from the dearest.
func (r *recruiter) renew() {
	for _, rider := range r.bySalary(r.world.Squads[r.team]) {
		if len(r.slots) == 0 || !r.mayApproach(rider) || !r.worthRenewing(rider) {
			continue
		}
		offer := r.terms(rider)
		if slot := r.slots[r.nearestSlot(offer.Salary)]; offer.Salary <= percent(slot, 120) && offer.Salary >= percent(slot, 60) && r.propose(rider, offer) {
			r.dropSlot(offer.Salary)
		}
	}
}

// worthRenewing leaves to the open market those who want a premium, and those whom the scouts find overrated.
func (r *recruiter) worthRenewing(rider season.Rider) bool {
	return !r.priceList().restless[rider] && r.belief(r.team, rider).level > r.read(rider, false).level-overrated
}

// recruit makes an offer for each place. What one does not take goes to the next.
func (r *recruiter) recruit() {
	var spare pack.Cents
	for i, slot := range r.slots {
		share := spare / pack.Cents(len(r.slots)-i)
		money, sweetener := max(rounded(min(slot+share, r.room.Most())), r.room.LeastSalary), r.draws.Below(maxSweetener+1)
		spare += slot
		rider, found := r.bestFor(money)
		if !found {
			continue
		}
		offer := r.terms(rider)
		if r.round <= LastRound {
			offer.Salary = clamp(rounded(percent(offer.Salary, 100+sweetener)), offer.Salary, money)
		}
		if r.propose(rider, offer) {
			spare -= offer.Salary
		}
	}
}

// bestFor looks among the dearest riders that the money can pay, and further down if it finds none.
func (r *recruiter) bestFor(money pack.Cents) (best season.Rider, found bool) {
	p := r.priceList()
	under := func(price pack.Cents) int {
		return sort.Search(len(p.free), func(at int) bool { return percent(p.price[p.free[at]], roundPercents[r.round]) <= price })
	}
	from, bestScore := under(percent(money, 110)), pack.Tenths(0)
	for span := max(under(percent(money, 70))-from, 2*contacts); !found && from < len(p.free); from, span = from+span, 2*span {
		near, met := slices.Clone(p.free[from:min(from+span, len(p.free))]), 0
		random.Shuffle(r.draws, near)
		for _, rider := range near {
			if met == contacts {
				break
			}
			if !r.mayApproach(rider) || r.terms(rider).Salary > money {
				continue
			}
			met++
			if score := r.evaluator.Score(r.expected(r.team, rider)) + fame(r.record(rider).Points); !found || score > bestScore {
				best, bestScore, found = rider, score, true
			}
		}
	}
	return best, found
}
