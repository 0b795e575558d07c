package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// assaultTime is the time that an assault on a Monument needs, from its camp.
const assaultTime = 120 * second

// Soldiers dash wreckDash cells to a Monument that they can raze in wreckSeconds.
const wreckDash, wreckSeconds = 6, 12

// mustStopMonument reports whether an enemy's Monument will win unless it is razed.
func (p *player) mustStopMonument() bool {
	c := &p.census
	return c.enemyMonument != nil && leads(c.enemyMonument, c.monument) && p.now() >= p.profile.peace
}

// wreckMonument has the soldiers near an enemy's Monument ignore its guard, if they can raze it before they
// are killed. It gives the rest of the army.
func (p *player) wreckMonument(army group) group {
	monument := p.census.enemyMonument
	if !p.profile.wary || !p.mustStopMonument() {
		return army
	}
	isNear := func(soldier *rts.Entity) bool {
		reach := p.rules.reach[roleOf(soldier.Kind)] + 2
		if len(p.expedition.breach) == 0 {
			reach += wreckDash
		}
		return within(soldier.Cell(), monument.Cell(), reach)
	}
	near, damage := army.where(isNear), 0
	for _, soldier := range near {
		damage += p.rules.damage[roleOf(soldier.Kind)][tower]
	}
	if damage*wreckSeconds < 100*int(monument.HP) {
		return army
	}
	p.strike(&p.expedition.wreckers, near, monument)
	return army.where(func(soldier *rts.Entity) bool { return !isNear(soldier) })
}

// deadline is the soonest that the enemy's Monument can win.
func (p *player) deadline() game.Tick {
	monument := p.census.enemyMonument
	if !monument.Site {
		return monument.WinsAt
	}
	return p.now() + p.rules.monumentWork*game.Tick(100-monument.Progress)/100 + p.rules.monumentHold
}
