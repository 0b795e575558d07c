package bot

import (
	"github.com/rejeu/rejeu/game"
)

// assaultTime is the time that an assault on a Monument needs, from its camp.
const assaultTime = 95 * second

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
