package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// hasRoom reports whether the side may train one more unit.
func (p *player) hasRoom() bool { return p.room() > 0 }

// isFull reports whether the population leaves little room for more soldiers.
func (p *player) isFull() bool { return p.room() < 20 }

// room is the population that is left, after this turn's orders.
func (p *player) room() int {
	left := cmp.Or(p.standing().PopulationCap, math.MaxInt32)
	for kind, count := range p.census.count {
		left -= count * p.rules.population[kind]
	}
	return left
}

// chooseBarracks puts those of the camp first, and leaves out those that are far from where soldiers are needed.
func (p *player) chooseBarracks() {
	c, forward := &p.census, p.campBarracks()
	c.barracksInUse = c.finished[rts.Barracks]
	if !p.profile.camps {
		return
	}
	home := c.barracksInUse.where(func(barracks *rts.Entity) bool { return c.finished[rts.TownHall].anyNear(barracks.Cell(), farFromHome) })
	switch {
	case p.isThreatened() && p.threat.force.soldiers() > 3:
		c.barracksInUse = home
	case len(forward) >= max(c.count[rts.Farm]/5, 1) && (!p.isRich() || p.mustStopMonument() && !within(p.expedition.camp.at, p.base.mainHall, longMarch/2)):
		c.barracksInUse = forward
	default:
		c.barracksInUse = slices.Concat(forward, home)
	}
}

// freeMaker gives a building that could start on a kind now, or just after what it is finishing.
// Longer queues would only lock resources up.
func (p *player) freeMaker(kind rts.Kind) *rts.Entity {
	makers := p.census.finished[kind.MadeBy()]
	if kind.IsSoldier() {
		makers = p.census.barracksInUse
	}
	for _, maker := range makers {
		finishing := len(maker.Queue) == 1 && p.rules.queueLength > 1 && maker.ReadyAt <= p.now()+2*Period
		if (len(maker.Queue) == 0 || finishing) && !p.assigned[maker.ID] {
			return maker
		}
	}
	return nil
}

// produce orders a unit or a research, and reports whether it did.
func (p *player) produce(verb rts.Verb, kind rts.Kind) bool {
	maker := p.freeMaker(kind)
	paid := maker != nil && p.money.claim(p.rules.cost[kind])
	if !paid || p.ration.Left() == 0 {
		return false
	}
	p.assigned[maker.ID] = true
	p.census.add(kind)
	return p.give(rts.Order{Do: verb, Kind: kind}, maker)
}

func (p *player) trainWorkers(wanted int) {
	if len(p.homeMap.deposits[wood]) == 0 {
		wanted = min(wanted, 10)
	}
	for p.census.count[rts.Worker] < wanted && p.hasRoom() {
		if ordered := p.produce(rts.Train, rts.Worker); !ordered {
			return
		}
	}
}

// trainSoldiers keeps every barracks at work, as far as the stock allows.
func (p *player) trainSoldiers() {
	for p.census.soldierCount < p.profile.soldiers && p.hasRoom() && p.freeMaker(rts.Melee) != nil {
		if ordered := p.produce(rts.Train, p.nextRecruit()); !ordered {
			return
		}
	}
}

// nextRecruit is the kind that the mix lacks most. It waits for wood and food, which come in all the
// time, but takes another kind when energy or stone is lacking, or when food piles up.
// A siege army does so for food only when an attack is near, or warriors would take the population that it needs.
func (p *player) nextRecruit() rts.Kind {
	if p.hasSpareCatapult() {
		return rts.Catapult
	}
	spendsFood := p.money.Food > 400 && len(p.threat.siegeTowers) == 0 && (!p.profile.siege || p.isThreatened() || p.isEnemyComing())
	for _, r := range p.scarcestRoles(p.wantedMix()) {
		cost := p.rules.cost[roleKinds[r]]
		lacking := cost.Energy > 0 && p.money.Energy < cost.Energy+p.energyKept() || p.money.Stone < cost.Stone ||
			p.money.Wood < cost.Wood && spendsFood
		if !lacking && p.room() >= p.rules.population[roleKinds[r]] {
			return roleKinds[r]
		}
	}
	return rts.Melee
}

// hasSpareCatapult reports whether wood piles up while the barracks wait for food, which a catapult does not need.
func (p *player) hasSpareCatapult() bool {
	c, cost := &p.census, p.rules.cost[rts.Catapult]
	return p.profile.counters && p.rules.allowed[rts.Catapult] && p.room() >= p.rules.population[rts.Catapult] &&
		p.money.Food < p.rules.cost[rts.Melee].Food && p.money.Covers(cost) && p.money.Wood >= 3*cost.Wood &&
		c.soldierCount >= siegeArmy && 4*c.count[rts.Catapult] < c.soldierCount
}

// energyKept is what soldiers must leave for the first research and for a Monument.
func (p *player) energyKept() int {
	if p.wantsMonument() {
		return p.rules.cost[rts.Monument].Energy
	}
	next, ok := p.nextResearch()
	if ok && len(p.standing().Research) == 0 && len(p.census.finished[rts.PowerPlant]) > 0 && !p.isBehind() {
		return p.rules.cost[next].Energy
	}
	return 0
}

func (p *player) nextResearch() (rts.Kind, bool) {
	for _, kind := range p.profile.research {
		if p.rules.allowed[kind] && p.census.count[kind] == 0 && !slices.Contains(p.standing().Research, kind) {
			return kind, true
		}
	}
	return 0, false
}

// research saves up for the first, and for each later one once the army is large enough to gain by it.
func (p *player) research() {
	kind, ok := p.nextResearch()
	if !ok || p.wantsMonument() && len(p.standing().Research) > 0 {
		return
	}
	cost := p.rules.cost[kind]
	if done := len(p.standing().Research); p.money.Covers(cost) || done > 0 && p.census.soldierCount >= 40*done && !p.isThreatened() {
		p.produce(rts.Research, kind)
	}
}
