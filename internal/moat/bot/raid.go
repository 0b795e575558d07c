package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// raidStay is how long raiders stay in an enemy's town.
const raidStay = 40 * second

// raid is an expedition that strikes one blow and comes home. The zero value is a full attack.
type raid struct {
	underway bool
	// leaveAt is set when the raiders get to their target.
	leaveAt game.Tick
}

// raiders picks the party for a raid, if one is due: more of them as the army grows.
func (p *player) raiders(home group) group {
	if p.now() < p.plan.raid || p.now() >= p.plan.attack-2*minute || p.expedition.setOut > 0 ||
		len(home) < p.profile.raiders || p.isThreatened() || p.census.monument != nil {
		return nil
	}
	p.plan.raid = never
	if pause := p.profile.raidPause.draw(p.chance); pause != never {
		p.plan.raid = p.now() + pause
	}
	return home[:max(p.profile.raiders, len(home)/5)]
}

// timeRaid starts the raiders' stay when they get to their target.
func (p *player) timeRaid(target *rts.Entity) {
	e := &p.expedition
	if e.raid.underway && e.raid.leaveAt == 0 && target != nil && within(e.core, target.Cell(), battleRadius) {
		e.raid.leaveAt = p.now() + raidStay
	}
}
