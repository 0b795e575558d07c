package bot

import (
	"github.com/rejeu/rejeu/rts"
)

// A bot that counters leaves home at clearOdds, however small its army, since the enemy grows while it marches.
// From its camp, aheadOdds will do.
const clearOdds, aheadOdds = 200, 130

// A side that has made nothing for growthPause has stopped growing. After longPause it waits for nothing more.
const growthPause, longPause = 45 * second, 4 * minute

// hasStoppedGrowing reports whether the side has made nothing for a while.
func (p *player) hasStoppedGrowing() bool { return p.now() > p.lastMade+growthPause }

// sendOut sends the garrison out when it should win, or after an army that is already out.
func (p *player) sendOut() {
	e, home := &p.expedition, p.atHome()
	if len(home) > 0 && !p.shouldAttack(home) {
		home = home.where(func(recruit *rts.Entity) bool {
			return e.camp.since > 0 && p.hasFarCamp() && within(recruit.Cell(), e.camp.at, 2*campRadius)
		})
	}
	if len(home) == 0 {
		return
	}
	if e.setOut == 0 {
		e.activeAt, e.defeatsBefore = p.now(), e.defeats
	}
	for _, soldier := range home {
		e.members[soldier.ID] = true
	}
	e.setOut += len(home)
}

func (p *player) shouldAttack(home group) bool {
	e, c, profile := &p.expedition, &p.census, &p.profile
	if p.mustStopMonument() {
		return e.setOut == 0 || len(home) >= 4
	}
	own := home.force()
	if c.monument != nil || p.now() < max(e.restUntil, profile.peace) || len(p.threat.siegeTowers) > 0 && !p.hasStoppedGrowing() ||
		p.isThreatened() && p.rules.odds(own, p.threat.force) < mopUpOdds && profile.errand == nil {
		return false
	}
	if e.setOut > 0 {
		return len(home) >= min(3+e.setOut/12, 10, p.wave)
	}
	odds := p.oddsInTown(own)
	switch {
	case profile.errand != nil:
		return profile.monumentArmy == 0 && (len(home) >= p.wave || p.hasStoppedGrowing())
	case p.hasBank() && odds < sallyOdds && (p.isEnemyComing() || p.isUnderStream()):
		return false
	case profile.counters && odds >= clearOdds+10*e.defeats && len(home) >= siegeArmy && p.intel.lookedAt > 0:
		return true
	case profile.wary && p.isEnemyComing():
		return false
	case p.isEnemySmall() && odds >= aheadOdds+10*e.defeats && len(home) >= p.wave/2:
		return true
	case p.isEnemyFar() && p.wall.rounds > 0 && !p.wall.closed && p.now() < p.lastMade+longPause:
		// On a long march two armies can miss each other, and the town would be open.
		return false
	case p.wantsMonument():
	case p.isFortifying():
		// At even odds whoever attacks loses an army. An enemy who has come once will come again, when it has a new one.
		return p.hasStoppedGrowing() && (p.threat.repelled == 0 || p.now() > p.intel.grewAt+growthPause)
	case odds >= profile.edge*(4+min(e.defeats, 2))/4 && len(home) >= p.wave:
		return true
	case len(home) >= p.wave/2 && p.isAllyAttacking():
		return true
	}
	// With no more soldiers to come, waiting gains nothing, unless a Monument is within its means.
	full := (!p.hasRoom() || c.soldierCount >= profile.soldiers) && len(c.soldiers) >= c.soldierCount*9/10
	return full && !p.wantsMonument() || p.hasStoppedGrowing() && (!p.wantsMonument() || p.now() > p.lastMade+longPause)
}

// oddsInTown is those of a force against all that the enemy is thought to have. Half of its towers will be too far off to take part.
func (p *player) oddsInTown(own force) int {
	defenders := p.enemyArmy()
	if p.isEnemySmall() {
		defenders = p.intel.seen
	}
	defenders[tower] = p.intel.towers[tower] / 2
	return p.rules.odds(own, defenders)
}

// isAllyAttacking reports whether an ally has an army on its way to an enemy's town.
func (p *player) isAllyAttacking() bool {
	var marching, soldiers [rts.MaxSides]int
	for i := range p.picture.Entities {
		unit := &p.picture.Entities[i]
		if unit.Side == p.picture.Side || !isSoldier(unit) || p.isEnemy(unit.Side) {
			continue
		}
		soldiers[unit.Side]++
		if doing(unit) == rts.AttackMove && p.census.enemyBuildings.anyNear(unit.Tasks[0].To, 10) {
			marching[unit.Side]++
		}
	}
	for side, count := range marching {
		// Less than half of an army is no attack.
		if count >= 15 && count*2 >= soldiers[side] {
			return true
		}
	}
	return false
}
