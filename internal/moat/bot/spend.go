package bot

import (
	"slices"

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

// spend goes down the list of purchases, from the most pressing. Farms are built for as long as food
// is short, so growth takes the wood that soldiers leave.
func (p *player) spend() {
	c, profile, money := &p.census, &p.profile, &p.money
	behind := p.isBehind() || p.lacksRaiders()
	p.chooseBarracks()

	p.buildIf(c.count[rts.Farm] == 0, rts.Farm)
	p.buildIf(c.count[rts.Barracks] == 0 && (behind || c.count[rts.Worker] >= min(profile.armAt, profile.workers)), rts.Barracks)
	p.trainWorkers(min(profile.workers, 6))
	rushed := p.isRushed()
	if rushed && p.meetRush() || behind {
		p.buildIf(!p.isThreatened() && c.soldierCount >= 2*siegeArmy && p.wantsHall(), rts.TownHall)
		p.buildIf(p.wantsGuardTower(), rts.Tower)
		p.trainSoldiers()
		p.buildIf(p.wantsBarracks() || p.isOutbuilt(), rts.Barracks)
	}
	p.trainWorkers(p.workersWanted())
	if !rushed || p.now() > p.threat.lastSeen+30*second {
		p.research()
		p.buildIf(p.wantsHall(), rts.TownHall)
		p.buildIf(p.wantsPlant(), rts.PowerPlant)
	}
	p.buildIf(p.wantsMonument() && p.canGuardMonument() && p.isReadyForSiege(), rts.Monument)
	p.buildIf(p.wantsSpareBarracks(), rts.Barracks)
	p.buildIf(p.wantsTower(), rts.Tower)
	if money.Food >= 150 {
		p.trainSoldiers()
		p.buildIf(p.wantsBarracks(), rts.Barracks)
	}
	for range 2 {
		p.buildIf(p.wantsFarm(), rts.Farm)
	}
	p.trainSoldiers()
	p.buildIf(p.wantsBarracks(), rts.Barracks)
	p.buildIf(p.wantsSpareTower(), rts.Tower)
}

// isBehind reports whether the army is too weak for what is in the town, or for what the enemy is thought to have.
func (p *player) isBehind() bool {
	c, profile := &p.census, &p.profile
	if profile.guard >= overwhelming || profile.headlong && c.count[rts.Barracks] > 0 && c.count[rts.Worker] >= profile.workers {
		return true
	}
	if !profile.wary {
		return false
	}
	var own force
	// A near enemy can keep up an attack wherever the towers do not reach.
	if !profile.counters || p.isEnemyFar() {
		own[tower] = c.finished[rts.Tower].force()[tower] / 2
	}
	for r := range soldierRoles {
		own[r] = c.count[roleKinds[r]] * whole
	}
	if p.isThreatened() && p.threat.force.soldiers() > 0 && p.rules.odds(own, p.threat.force) < 150 || len(p.threat.siegeTowers) > 0 {
		return true
	}
	return profile.guard > 0 && p.isOutbuilt() || p.intel.presumed >= 2000 && p.rules.odds(own, p.enemyArmy()) < profile.guard
}

// isRich reports whether the side has the food for a new army in stock, or much of it.
func (p *player) isRich() bool { return p.standing().Stock.Food >= 1500 }

func (p *player) underway(kind rts.Kind) int {
	return p.census.count[kind] - len(p.census.finished[kind])
}

func (p *player) wantsFarm() bool {
	plenty := 200 + 15*p.census.count[rts.Farm]
	if p.wantsMonument() {
		plenty += p.rules.cost[rts.Monument].Food
	}
	return p.census.count[rts.Farm] < p.profile.farms && p.standing().Stock.Food < plenty &&
		p.underway(rts.Farm) < 3+len(p.census.workers)/6 && !p.isWoodShort()
}

// isWoodShort reports whether the last wood should go to soldiers, as on a small map: more farms
// would grow food that could not be spent.
func (p *player) isWoodShort() bool {
	farms := p.census.count[rts.Farm]
	return farms >= 10 && p.standing().Stock.Wood < 600 && p.homeMap.woodLeft < 120*farms
}

// isOutOfWood reports whether the woods are felled and the stock is spent, so that no more soldiers will come.
func (p *player) isOutOfWood() bool {
	standing := p.standing()
	return standing.Gathered.Wood > 0 && standing.Stock.Wood < p.rules.cost[rts.Catapult].Wood && p.homeMap.woodLeft < 1000
}

func (p *player) wantsPlant() bool {
	count, profile := &p.census.count, &p.profile
	energy := p.standing().Stock.Energy
	if p.wantsMonument() {
		return energy < p.rules.cost[rts.Monument].Energy && count[rts.PowerPlant] < max(profile.plants, p.rules.cost[rts.Monument].Energy/300) &&
			p.underway(rts.PowerPlant) < 2
	}
	// Plants keep step with farms, so that energy does not come at the cost of growth. A race with no bonus needs more of them.
	farms, plants := count[rts.Farm], count[rts.PowerPlant]
	inStep := farms * min(profile.plants, profile.farms/3) * 150 / (profile.farms * p.rules.energyBonus)
	switch {
	case farms < 3 || farms < min(profile.farms, 9) && energy >= 40 || p.isWoodShort() && plants >= 3:
		return false
	case p.underway(rts.PowerPlant) > max(farms/14, (inStep-plants)/2):
		return false
	case plants >= 3*max(count[rts.Barracks], 1):
		// The barracks could not use more.
		return false
	}
	_, researching := p.nextResearch()
	return plants < min(profile.plants, 1+farms*2/3, max(1, inStep)+p.money.Wood/200) &&
		(energy < 100 || (researching || p.money.Wood > 1000) && energy < 400)
}

// wantsTower keeps towers in step with the town and its army.
func (p *player) wantsTower() bool {
	c, profile := &p.census, &p.profile
	if profile.towers == 0 || p.underway(rts.Tower) > 1 {
		return false
	}
	wanted := min(profile.towers*c.count[rts.Farm]/profile.farms, 1+c.soldierCount)
	if c.count[rts.Monument] > 0 {
		wanted += 3
	}
	return c.count[rts.Tower] < wanted && c.count[rts.Farm] >= 5 && !p.isWoodShort()
}

// wantsSpareTower is true when the army is full and wood and stone are left over, since towers take no population.
// They serve only against an enemy who has come before, or must come for a Monument.
func (p *player) wantsSpareTower() bool {
	if p.census.monument == nil && p.threat.armyAt == 0 {
		return false
	}
	reserve := 300
	if p.census.monument == nil && !p.wantsMonument() {
		// An attack needs the wood for more than one army.
		reserve = 3000
	}
	return p.profile.counters && p.profile.towers > 0 && p.census.count[rts.Tower] < p.siegePlan().towers && p.underway(rts.Tower) < 4 &&
		p.room() < 4 && p.money.Wood >= reserve && p.money.Stone >= 200 && !p.isWoodShort()
}

// wantsBarracks is true when the farms feed more soldiers than the barracks can train, or means pile
// up although every barracks is at work.
func (p *player) wantsBarracks() bool {
	c := &p.census
	if c.count[rts.Barracks] == 0 || c.count[rts.Barracks] >= p.profile.barracks || p.underway(rts.Barracks) >= 2 ||
		c.soldierCount >= p.profile.soldiers || !p.hasRoom() {
		return false
	}
	// A barracks takes the food of about four farms, and a town hall that of six.
	farms := c.count[rts.Farm]
	if c.count[rts.Worker] < p.profile.workers-6 {
		farms -= 6 * len(c.finished[rts.TownHall])
	}
	resting := func(barracks *rts.Entity) bool { return len(barracks.Queue) == 0 && !p.assigned[barracks.ID] }
	spare := p.money.Food + max(p.money.Wood-400, 0)/4
	return farms > 4*c.count[rts.Barracks]+1 ||
		spare >= 150*(1+p.underway(rts.Barracks)) && !slices.ContainsFunc(c.barracksInUse, resting)
}
