package bot

import "github.com/rejeu/rejeu/rts"

// isRestless reports whether the side has made nothing for a while, and has no tower due either.
func (p *player) isRestless() bool {
	patience := 45 * second
	if p.rules.allowed[rts.Tower] && p.profile.towerEvery <= 2*minute && p.census.count[rts.Tower] < p.profile.towers {
		patience = max(patience, p.profile.towerEvery+20*second)
	}
	return p.now() > p.lastMade+patience
}

// enlist sends the garrison out when the time has come, or after an army that is already out.
func (p *player) enlist() {
	e, home := &p.expedition, p.atHome()
	switch {
	case len(home) == 0:
		return
	case p.isTimeToAttack(home):
	case p.now() >= p.plan.raid && p.now() < p.plan.raid+2*minute && len(home) >= p.profile.raiders && !p.isThreatened():
		home, p.plan.raid = home[:p.profile.raiders], never
	default:
		return
	}
	if e.setOut == 0 {
		e.activeAt = p.now()
	}
	for _, soldier := range home {
		e.members[soldier.ID] = true
	}
	e.setOut += len(home)
}

func (p *player) isTimeToAttack(home group) bool {
	e, c := &p.expedition, &p.census
	if p.mustStopMonument() {
		return e.setOut == 0 || len(home) >= 4
	}
	if c.monument != nil || p.now() < max(e.restUntil, p.profile.peace) || p.isThreatened() && p.threat.might > p.might(home)/6 {
		return false
	}
	wave := min(p.profile.wave*(4+e.defeats)/4, p.profile.soldiers-p.profile.scouts)
	if e.setOut > 0 && p.now() >= p.plan.attack-3*minute {
		return len(home) >= max(wave/4, 3) && (p.now() >= p.plan.attack || e.setOut > p.profile.raiders)
	}
	// With no more soldiers to come, waiting gains nothing.
	full := !p.hasRoom() || c.count[rts.Melee]+c.count[rts.Ranged] >= p.profile.soldiers
	full = full && len(c.soldiers) >= (c.count[rts.Melee]+c.count[rts.Ranged])*9/10
	switch {
	case p.isRestless() && (full || p.now() >= p.plan.attack):
		return true
	case p.now() >= p.plan.attack && len(home) >= wave, full && p.now() >= p.plan.attack-3*minute:
		return true
	}
	return len(home) >= wave/2 && p.isAllyAttacking()
}

// isAllyAttacking reports whether an ally has an army on its way to an enemy's town.
func (p *player) isAllyAttacking() bool {
	marching := 0
	for i := range p.world.Entities {
		unit := &p.world.Entities[i]
		if unit.Side != p.world.Side && doing(unit) == rts.AttackMove && p.census.enemyBuildings.anyNear(unit.Tasks[0].To, 10) {
			marching++
		}
	}
	return marching >= 10
}
