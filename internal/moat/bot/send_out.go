package bot

import "github.com/rejeu/rejeu/rts"

// hasStoppedGrowing reports whether the side has made nothing for a while, and has no tower due either.
func (p *player) hasStoppedGrowing() bool {
	patience := 45 * second
	if p.rules.allowed[rts.Tower] && p.profile.towerEvery <= 2*minute && p.census.count[rts.Tower] < p.profile.towers {
		patience = max(patience, p.profile.towerEvery+20*second)
	}
	return p.now() > p.lastMade+patience
}

// sendOut sends the garrison out when the time has come, or after an army that is already out.
func (p *player) sendOut() {
	e, home := &p.expedition, p.atHome()
	raiding := len(home) > 0 && !p.isTimeToAttack(home)
	if raiding {
		home = p.raiders(home)
	}
	if len(home) == 0 {
		return
	}
	e.raid = raid{underway: raiding}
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
		return e.setOut == 0 || e.raid.underway || len(home) >= 4
	}
	if c.monument != nil || p.now() < max(e.restUntil, p.profile.peace) || p.isThreatened() && p.threat.strength > p.strength(home)/6 {
		return false
	}
	wave := min(p.profile.wave*(4+e.defeats)/4, p.profile.soldiers-p.profile.scouts)
	if e.setOut > 0 && !e.raid.underway {
		return len(home) >= max(wave/4, 3)
	}
	// With no more soldiers to come, waiting gains nothing.
	full := !p.hasRoom() || c.soldierCount >= p.profile.soldiers
	full = full && len(c.soldiers) >= c.soldierCount*9/10
	due := p.now() >= p.plan.attack
	if due && (full || len(home) >= wave) || p.hasStoppedGrowing() && (full || due) {
		return true
	}
	return len(home) >= wave/2 && p.isAllyAttacking()
}

// isAllyAttacking reports whether an ally has an army on its way to an enemy's town.
func (p *player) isAllyAttacking() bool {
	var marching, soldiers [rts.MaxSides]int
	team := p.picture.Sides[p.picture.Side].Team
	for i := range p.picture.Entities {
		unit := &p.picture.Entities[i]
		if unit.Side == p.picture.Side || !isSoldier(unit) || p.picture.Sides[unit.Side].Team != team {
			continue
		}
		soldiers[unit.Side]++
		if doing(unit) == rts.AttackMove && p.census.enemyBuildings.anyNear(unit.Tasks[0].To, 10) {
			marching[unit.Side]++
		}
	}
	for side, count := range marching {
		// Less than half of an army is a raid.
		if count >= 15 && count*2 >= soldiers[side] {
			return true
		}
	}
	return false
}
