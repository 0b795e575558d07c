package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// assaultTime is the time that an assault on a Monument needs, from the edge of its town.
const assaultTime = 70 * second

// mustStopMonument reports whether an enemy's Monument will win unless it is razed.
func (p *player) mustStopMonument() bool {
	c := &p.census
	return c.enemyMonument != nil && leads(c.enemyMonument, c.monument) && p.now() >= p.profile.peace
}

// deadline is the soonest that the enemy's Monument can win.
func (p *player) deadline() game.Tick {
	monument := p.census.enemyMonument
	if !monument.Site {
		return monument.WinsAt
	}
	return p.now() + p.rules.monumentWork*game.Tick(100-monument.Progress)/100 + p.rules.monumentHold
}

// regroup waits out of the defenders' way, for the soldiers that are still coming.
func (p *player) regroup(army group) {
	e := &p.expedition
	camp := p.clamped(towards(e.goal, p.base.mainHall, min(44, distance(e.goal, p.base.mainHall)), 0))
	p.march(&e.squad, army, rts.Move, camp)
	e.activeAt = p.now()
}
