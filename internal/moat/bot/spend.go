package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// budget is the stock that is not yet spoken for this turn.
type budget struct{ rts.Stock }

// claim sets a cost aside, and reports whether it was all there. A purchase that cannot be paid
// yet still claims its share, so that later ones in the list cannot delay it for ever.
func (b *budget) claim(cost rts.Stock) bool {
	covered := b.Covers(cost)
	b.Stock = rts.Stock{
		Wood: max(b.Wood-cost.Wood, 0), Stone: max(b.Stone-cost.Stone, 0),
		Energy: max(b.Energy-cost.Energy, 0), Food: max(b.Food-cost.Food, 0),
	}
	return covered
}

// spend goes down the list of purchases, from the most pressing.
func (p *player) spend() {
	money := &budget{p.standing().Stock}
	c, profile := &p.census, &p.profile
	alarmed := profile.wary && p.threat.strength > p.strength(c.soldiers)/2

	p.buildIf(c.count[rts.Farm] == 0, rts.Farm, money)
	p.buildIf(c.count[rts.Barracks] == 0 && (alarmed || p.now() >= profile.armFrom), rts.Barracks, money)
	if alarmed && len(c.workers) >= 5 {
		p.trainSoldiers(profile.soldiers, money)
	}
	if len(c.workers) >= profile.workers/2 {
		p.trainSoldiers(p.guardsWanted(), money)
	}
	p.trainWorkers(money)
	p.trainSoldiers(p.guardsWanted(), money)
	p.research(money)
	p.buildIf(p.wantsHall(), rts.TownHall, money)
	p.buildIf(p.wantsPlant(), rts.PowerPlant, money)
	p.buildIf(p.wantsTower(), rts.Tower, money)
	for range 2 {
		p.buildIf(p.wantsFarm(), rts.Farm, money)
	}
	p.buildIf(p.wantsMonument() && p.canGuardMonument(), rts.Monument, money)
	p.trainSoldiers(p.soldiersWanted(), money)
	p.buildIf(p.wantsBarracks(money), rts.Barracks, money)
}

// paced is a number that grows by pace each minute from some time, up to a limit.
func (p *player) paced(pace int, from game.Tick, limit int) int {
	return min(pace*int(max(p.now()-from, 0))/int(minute), limit)
}

// guardsWanted is the army that comes before growth.
func (p *player) guardsWanted() int {
	return p.paced(p.profile.soldierPace, p.profile.armFrom, p.profile.soldiers)
}

// soldiersWanted is the army that gets what growth leaves over.
func (p *player) soldiersWanted() int {
	monument := p.census.monument != nil || p.census.enemyMonument != nil
	switch {
	case p.now() >= p.plan.mass || p.profile.wary && (monument || p.now() < p.threat.alertUntil):
		return p.profile.soldiers
	case p.now() > max(p.lastMade, p.profile.armFrom)+25*second && p.profile.wary:
		// An alarm can leave the army ahead of its pace. It still grows, slowly.
		return min(len(p.census.soldiers)+1, p.profile.soldiers)
	case p.profile.wary:
		return min(max(p.guardsWanted(), p.threat.largestArmy), p.profile.soldiers)
	}
	return p.guardsWanted()
}

func (p *player) underway(kind rts.Kind) int {
	return p.census.count[kind] - len(p.census.finished[kind])
}

func (p *player) wantsFarm() bool {
	plenty := 250
	if p.wantsMonument() {
		plenty += p.rules.cost[rts.Monument].Food
	}
	return p.census.count[rts.Farm] < p.profile.farms && p.standing().Stock.Food < plenty &&
		p.underway(rts.Farm) < 2+len(p.census.workers)/6 && !p.isWoodShort()
}

// isWoodShort reports whether the last wood should go to soldiers, as on a small map: more farms
// would grow food that could not be spent.
func (p *player) isWoodShort() bool {
	farms := p.census.count[rts.Farm]
	return farms >= 10 && p.homeMap.woodLeft+p.standing().Stock.Wood < 200*farms
}

func (p *player) wantsPlant() bool {
	count, profile := p.census.count, &p.profile
	if p.underway(rts.PowerPlant) > 0 || count[rts.Farm] < 3 || p.isWoodShort() || p.now() < profile.researchFrom {
		return false
	}
	energy := p.standing().Stock.Energy
	if p.wantsMonument() {
		return energy < p.rules.cost[rts.Monument].Energy && count[rts.PowerPlant] < max(profile.plants, 3)
	}
	_, researching := p.nextResearch()
	// Plants keep step with farms, so that energy does not come at the cost of growth.
	return count[rts.PowerPlant] < min(profile.plants, 1+count[rts.Farm]*profile.plants/profile.farms) &&
		(energy < 100 || researching && energy < 300)
}

func (p *player) wantsTower() bool {
	if p.profile.towers == 0 || p.underway(rts.Tower) > 1 {
		return false
	}
	wanted := min(int(p.now()/p.profile.towerEvery), p.profile.towers)
	if p.census.count[rts.Monument] > 0 {
		wanted += 2
	}
	return p.census.count[rts.Tower] < wanted && p.census.count[rts.Farm] >= 5 && !p.isWoodShort()
}

// wantsMonument is true unless another one, a friend's or an enemy's, would win first.
func (p *player) wantsMonument() bool {
	return p.now() >= p.plan.monument && p.census.monument == nil && p.census.enemyMonument == nil
}

// canGuardMonument keeps a side that is being overrun from starting one.
func (p *player) canGuardMonument() bool {
	soldiers := p.census.soldiers
	return len(soldiers) >= p.guardsWanted()/2 && p.threat.strength <= p.strength(soldiers)/2
}

// wantsBarracks is true when food piles up although every barracks is at work.
func (p *player) wantsBarracks(money *budget) bool {
	c := &p.census
	resting := func(barracks *rts.Entity) bool { return len(barracks.Queue) == 0 }
	return c.count[rts.Barracks] > 0 && c.count[rts.Barracks] < p.profile.barracks &&
		money.Food >= 100*(1+p.underway(rts.Barracks)) && p.underway(rts.Barracks) < 3 &&
		c.soldierCount < p.soldiersWanted() &&
		!slices.ContainsFunc(c.finished[rts.Barracks], resting)
}
