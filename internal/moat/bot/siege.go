package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// assaultTime is the time that an assault on a Monument needs, from its camp.
const assaultTime = 3 * minute

// From hurryTime before a Monument wins, an assault leaves the buildings on its way.
const hurryTime = 4 * minute

// An assault on a Monument falls back at odds under siegeOdds. A fight near its camp becomes one at pressOdds.
const siegeOdds, pressOdds = 90, 150

// Soldiers dash wreckDash cells to a Monument that they can raze in wreckSeconds.
const wreckDash, wreckSeconds = 6, 12

// mustStopMonument reports whether an enemy's Monument will win unless it is razed.
func (p *player) mustStopMonument() bool {
	c := &p.census
	return c.enemyMonument != nil && leads(c.enemyMonument, c.monument) && p.now() >= p.profile.peace
}

// pressOn sends in an army that is winning a fight, since a Monument's guard would be replaced while it formed up again.
func (p *player) pressOn(army group, odds int) {
	e := &p.expedition
	winning := odds >= pressOdds && odds < overwhelming && p.now() > e.fleeingUntil
	if winning && p.isCampedAtMonument() && p.oddsInTown(army.near(e.core, 40).force()) >= pressOdds {
		e.camp.left = true
	}
}

// isLured reports whether going for a foe would draw an army out of its camp a few at a time.
func (p *player) isLured(foe *rts.Entity) bool {
	return p.isCampedAtMonument() && !within(foe.Cell(), p.expedition.camp.at, campRadius+4)
}

func (p *player) isCampedAtMonument() bool {
	camp := p.expedition.camp
	return camp.since > 0 && !camp.left && p.mustStopMonument()
}

// mustHurry reports whether an assault has no time to raze the buildings around a cell, and nothing there to fear.
func (p *player) mustHurry(at rts.Cell) bool {
	e := &p.expedition
	return e.camp.left && p.mustStopMonument() && p.deadline() < p.now()+hurryTime &&
		!within(at, e.goal, 12) && !p.census.enemyFighters.anyNear(at, 14)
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
