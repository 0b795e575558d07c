package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// sallyOdds is the lead over all the enemies seen at which a garrison leaves its earthworks.
const sallyOdds = 300

// bankDepth is how far behind the front the garrison waits. Catapults must come into the marsh to reach it.
const bankDepth = 5

// bankEdge is how far outside the front a defender may go, which is well short of the water.
const bankEdge = 1

// bank is the garrison's stand behind the marsh.
type bank struct {
	// engagedAt is when the enemy last fought in earnest.
	engagedAt game.Tick
	// strays is those who are called back from the chase.
	strays squad
}

// hasBank reports whether the town has a marsh or a wall to fight behind.
func (p *player) hasBank() bool { return p.marsh.done > 0 || p.wall.closed }

// isFortifying reports whether it has one, or has begun one.
func (p *player) isFortifying() bool {
	return p.marsh.done > 0 || p.marsh.ditch != nil || p.wall.inside != nil
}

// bankFacing is the place behind the marsh that is nearest to a cell beyond it.
func (p *player) bankFacing(cell rts.Cell) (place rts.Cell, beyond bool) {
	if p.marsh.done == 0 {
		return place, false
	}
	place = p.alongFront(-bankDepth, 0)
	for turn := -frontTurns; turn <= frontTurns; turn++ {
		if next := p.alongFront(-bankDepth, turn); next.SquaredTo(cell) < place.SquaredTo(cell) {
			place = next
		}
	}
	return p.clamped(place), !p.isBehindFront(cell, bankEdge+1) && within(cell, place, marshFar+30)
}

// holdBank keeps the garrison on its own side of the marsh while an army is beyond it, and reports whether it did.
func (p *player) holdBank(garrison group) bool {
	t := &p.threat
	place, beyond := p.bankFacing(t.at)
	if !beyond || t.force.soldiers() < 5 && !p.isEnemyComing() || p.rules.odds(garrison.force(), p.intel.seen) >= sallyOdds {
		return false
	}
	if monument := p.census.monument; monument != nil && within(t.at, monument.Cell(), 14) {
		return false
	}
	// Whoever gives chase crosses in single file, and meets the enemy's reserve alone.
	isStray := func(soldier *rts.Entity) bool { return !p.isBehindFront(soldier.Cell(), bankEdge) }
	p.march(&p.bank.strays, garrison.where(isStray), rts.Move, place)
	garrison = garrison.where(func(soldier *rts.Entity) bool { return !isStray(soldier) })

	engaged := t.intruders.where(func(foe *rts.Entity) bool { return foe.Doing == rts.Fighting })
	if len(engaged) > t.force.soldiers()/6 {
		p.bank.engagedAt = p.now()
	}
	if p.now() < p.bank.engagedAt+4*second {
		p.march(&p.garrison, garrison, rts.AttackMove, towards(place, t.at, min(distance(place, t.at), bankDepth+1), 0))
		return true
	}
	spread := 2 + root(len(garrison))*2/3
	if t.intruders.anyNear(place, spread+10) && p.garrison.at < p.now() {
		p.give(rts.Order{Do: rts.Hold}, garrison.near(place, spread+2).where(func(soldier *rts.Entity) bool {
			return doing(soldier) != rts.Hold && soldier.Kind == rts.Melee
		})...)
	}
	p.march(&p.garrison, garrison.where(func(soldier *rts.Entity) bool {
		return doing(soldier) != rts.Hold && soldier.Kind != rts.Melee || !within(soldier.Cell(), place, spread+2)
	}), rts.AttackMove, place)
	return true
}
