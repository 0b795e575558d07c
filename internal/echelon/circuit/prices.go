package circuit

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

const (
	// pricePercent of the teams' means would pay every rider his price. Bidding takes the rest.
	pricePercent = 92
	// maxFame is the most that a season's results add to what a rider is thought to be worth.
	maxFame pack.Tenths = 30

	// These change what a rider wants, in per cent.
	perDivisionBelow, perDivisionAbove = 15, 8
	forStanding, forLoyalty            = 4, 5
	perRoleBelow, perRoleAbove         = 10, 5
	perYearIfYoung, perYearIfOld       = 12, 6
	youngUntil, oldFrom                = 23, 30
	// restlessPercent of riders would like to hear other offers, and want forRestlessness more to renew before they have.
	restlessPercent, forRestlessness = 30, 25
	// A rider whose price is that share of a team's means expects to lead it, or to be protected.
	leaderPercent, protectedPercent = 12, 7
)

// roundPercents lowers what riders want as the market goes on. The last is for those left when it closes.
var roundPercents = [closingRound + 1]int{100, 100, 88, 76, 60}

// priceList holds what the whole circuit thinks of each rider. It is made from public ranges, ages and results alone.
type priceList struct {
	// race and stage are where the season stood.
	race  season.Race
	stage int
	// These are indexed by season.Rider. The division is where riders of his rank race.
	restless []bool
	price    []pack.Cents
	division []pack.Division
	// free lists those who were available, from the dearest.
	free []season.Rider
	// means and standing, from -1 for the top third of its division to 1 for the bottom, are indexed by Team.
	means    []pack.Cents
	standing []int
}

// slotShares divides money among a squad's places, from the leader's. The n-th has a share of 1 ÷ (n + 1).
func slotShares(money pack.Cents, places int) []pack.Cents {
	const scale = 10_000
	var sum pack.Cents
	for place := range places {
		sum += pack.Cents(scale / (place + 2))
	}
	slots := make([]pack.Cents, places)
	for place := range slots {
		slots[place] = money * pack.Cents(scale/(place+2)) / sum
	}
	return slots
}

// leastSalary is what the last place of the poorest team could pay.
func (c *Circuit) leastSalary() pack.Cents {
	least := maxMoney
	for _, norm := range c.norms.divisions {
		if norm.teams > 0 {
			least = min(least, c.capped(percent(norm.poorest, wagePercent))/pack.Cents(3*norm.usual))
		}
	}
	return max(rounded(least), 1)
}

// priceList gives the rider whom opinion ranks n-th the n-th highest salary that the teams can pay.
// So salaries follow budgets, on any pack.
func (c *Circuit) priceList() *priceList {
	if p := c.prices; p != nil && p.race == c.season.Next() && p.stage == c.season.NextStage() {
		return p
	}
	p := &priceList{race: c.season.Next(), stage: c.season.NextStage(), price: make([]pack.Cents, len(c.riders)), division: make([]pack.Division, len(c.riders))}
	moods := c.stream("moods")
	for range c.riders {
		p.restless = append(p.restless, moods.Below(100) < restlessPercent)
	}
	var salaries []pack.Cents
	table := c.table()
	for team := range c.teamCount() {
		next, rivals := c.outlook(team), len(table.teams[c.teams[team].division])
		p.means, p.standing = append(p.means, c.means(next)), append(p.standing, 3*(table.rank[team]-1)/rivals-1)
		salaries = append(salaries, slotShares(percent(p.means[team], pricePercent), c.norms.divisions[next.division].usual)...)
	}
	slices.Sort(salaries)
	slices.Reverse(salaries)
	least, division, above := c.leastSalary(), pack.Elite, 0
	for rank, rider := range c.byOpinion() {
		p.price[rider] = least
		if rank < len(salaries) {
			p.price[rider] = max(salaries[rank], least)
		}
		for norm := c.norms.divisions[division]; rank < c.norms.places && rank >= above+norm.teams*norm.usual; norm = c.norms.divisions[division] {
			division, above = division+1, above+norm.teams*norm.usual
		}
		p.division[rider] = division
		if c.available(rider) {
			p.free = append(p.free, rider)
		}
	}
	c.prices = p
	return p
}

// byOpinion lists the riders who go on next season, from the best.
func (c *Circuit) byOpinion() (riders []season.Rider) {
	worth := make([]pack.Tenths, len(c.riders))
	for rider := range c.riderCount() {
		if !c.riders[rider].retiring {
			seen := c.read(rider, false)
			riders, worth[rider] = append(riders, rider), seen.level+seen.trend(c.age(rider))+fame(c.record(rider).Points)
		}
	}
	slices.SortFunc(riders, func(a, b season.Rider) int { return cmp.Or(cmp.Compare(worth[b], worth[a]), cmp.Compare(a, b)) })
	return riders
}

// fame is the square root of a rider's points.
func fame(points int) (root pack.Tenths) {
	for root < maxFame && int((root+1)*(root+1)) <= points {
		root++
	}
	return root
}

func (c *Circuit) expectedRole(team Team, rider season.Rider) Role {
	p := c.priceList()
	switch price := p.price[rider]; {
	case price >= percent(p.means[team], leaderPercent):
		return Leader
	case price >= percent(p.means[team], protectedPercent):
		return Protected
	default:
		return Helper
	}
}

// demand is the lowest salary that a rider takes from a team in a round, for that length and role.
func (c *Circuit) demand(team Team, rider season.Rider, years int, role Role, round int) pack.Cents {
	p, division := c.priceList(), c.divisionAhead(team)
	change := forStanding*p.standing[team] +
		bothWays(int(division)-int(p.division[rider]), perDivisionBelow, perDivisionAbove) +
		bothWays(slices.Index(Roles, role)-slices.Index(Roles, c.expectedRole(team, rider)), perRoleBelow, perRoleAbove)
	if age := c.age(rider); age <= youngUntil {
		change += perYearIfYoung * (years - 1)
	} else if age >= oldFrom {
		change -= perYearIfOld * (years - 1)
	}
	if c.riders[rider].contract.Team == team {
		change -= forLoyalty
		if round == 0 && p.restless[rider] {
			change += forRestlessness
		}
	}
	return max(rounded(percent(percent(p.price[rider], 100+change), roundPercents[round])), c.leastSalary())
}

func bothWays(steps, perStepUp, perStepDown int) int {
	if steps > 0 {
		return steps * perStepUp
	}
	return steps * perStepDown
}
