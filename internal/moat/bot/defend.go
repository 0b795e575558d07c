package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// dangerRadius is how near an enemy fighter makes a place unsafe for work.
	dangerRadius = 9
	// threatMemory is how long the garrison stays on an enemy that has left sight.
	threatMemory = 8 * second
)

// threat is the enemy force in the team's towns.
type threat struct {
	intruders group
	strength  int
	// at is where the nearest of them was last seen, at lastSeen.
	at       rts.Cell
	lastSeen game.Tick
	// alertUntil follows any attack by more than a scout.
	alertUntil game.Tick
	// largestArmy is the most enemy soldiers that were in sight at once, anywhere.
	largestArmy int
}

func (p *player) isDangerous(cell rts.Cell) bool {
	return p.census.enemyFighters.anyNear(cell, dangerRadius)
}

func (p *player) isThreatened() bool {
	return p.threat.lastSeen > 0 && p.now() <= p.threat.lastSeen+threatMemory
}

// watchForThreats looks for enemies near the team's buildings, an ally's as well as its own.
func (p *player) watchForThreats() {
	c, t := &p.census, &p.threat
	radius := min(12, p.picture.Size/6)
	t.intruders = c.enemyUnits.where(func(unit *rts.Entity) bool {
		hostile := unit.Doing == rts.Fighting || unit.Kind.IsSoldier() && p.now() >= p.profile.peace
		return hostile && c.friendlyBuildings.anyNear(unit.Cell(), radius)
	})
	t.strength, t.largestArmy = 0, max(t.largestArmy, len(c.enemyUnits.where(isSoldier)))
	if len(t.intruders) == 0 {
		return
	}
	// The main body matters more than a stray, and the Monument more than anything.
	t.at, t.lastSeen = t.intruders.near(t.intruders.core(), 20).nearest(p.base.mainHall).Cell(), p.now()
	if c.monument != nil && t.intruders.anyNear(c.monument.Cell(), 12) {
		t.at = t.intruders.nearest(c.monument.Cell()).Cell()
	}
	t.strength = p.strength(c.enemyUnits.near(t.at, 24))
	if t.strength > 3*p.rules.strength[rts.Melee] {
		t.alertUntil = p.now() + 2*minute
	}
}

// atHome lists the soldiers that are neither scouting nor on an expedition.
func (p *player) atHome() group {
	return p.census.soldiers.where(func(soldier *rts.Entity) bool {
		return !p.expedition.members[soldier.ID] && !slices.Contains(p.scouting.scouts, soldier.ID)
	})
}

// defend sends the garrison against intruders, or keeps it at its post.
func (p *player) defend() {
	garrison, post := p.atHome(), p.base.garrisonPost
	if len(garrison) == 0 || p.base.taken == nil {
		return
	}
	if monument := p.census.monument; monument != nil {
		post = p.clamped(towards(monument.Cell(), p.centre(), moatRadius+5, 0))
	}
	if p.isThreatened() {
		// Outnumbered, it lets an outpost go and waits under its towers for the next recruits.
		outnumbered := p.profile.wary && p.threat.strength > p.strength(garrison)*5/4
		if !outnumbered || within(p.threat.at, p.base.mainHall, 14) || within(p.threat.at, post, 10) {
			if p.threat.strength < p.strength(garrison)/6 {
				p.chaseOff(garrison)
				return
			}
			post = p.threat.at
		}
	}
	verb := rts.AttackMove
	if p.now() < p.expedition.fleeingUntil {
		verb = rts.Move
	}
	p.march(&p.garrison, garrison, verb, post)
}

// chaseOff sends only the nearest few after a small party, so that a scout cannot lure an army away.
func (p *player) chaseOff(garrison group) {
	nearest := garrison.nearest(p.threat.at)
	party := garrison.near(nearest.Cell(), 5)
	p.march(&p.garrison, party[:min(len(party), 3+2*len(p.threat.intruders))], rts.AttackMove, p.threat.at)
}

// protectWorkers has the workers near intruders fight if that tips the balance, else work elsewhere.
func (p *player) protectWorkers() {
	t := &p.threat
	if !p.profile.wary || len(t.intruders) == 0 || !p.every(2*second) {
		return
	}
	workers := p.census.workers.near(t.at, dangerRadius).where(p.isFree)
	guards := p.strength(p.census.soldiers.near(t.at, 14)) + p.strength(p.census.finished[rts.Tower].near(t.at, 7))
	if len(workers) == 0 || guards > 2*t.strength {
		return
	}
	if guards+p.strength(workers) > t.strength {
		target := t.intruders.nearest(workers.core())
		p.give(rts.Order{Do: rts.Attack, Target: target.ID}, workers.where(func(worker *rts.Entity) bool {
			return worker.Doing != rts.Fighting && within(worker.Cell(), target.Cell(), 7)
		})...)
		return
	}
	p.sendToGather(workers.where(func(worker *rts.Entity) bool {
		return doing(worker) != rts.Harvest || p.isDangerous(worker.Tasks[0].To)
	}), wood, p.countCrews())
}

// recallWorkers ends a chase that has drawn workers out of town.
func (p *player) recallWorkers() {
	chasing := p.census.workers.doing(rts.Attack).where(func(worker *rts.Entity) bool {
		return !p.threat.intruders.anyNear(worker.Cell(), 6)
	})
	if len(chasing) > 0 {
		p.sendToGather(chasing, wood, p.countCrews())
	}
}
