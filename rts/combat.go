package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// weaponGoal is the places from which an entity can hit a target, taken to be at a position.
func (m *Match) weaponGoal(e, target *entity, at fixed.Vec) path.Goal {
	goal := target.around(at, e.values.reach)
	if e.strikesByHand() {
		goal.Slope = uint8(m.values.meleeSlope)
	}
	return goal
}

// inReach is whether an entity meets its weaponGoal, with a margin to spare. It is asked several
// times a tick for every fighter, so between units it builds no goal.
func (m *Match) inReach(e, target *entity, at fixed.Vec, margin fixed.Num) bool {
	if e.throwsStones() && e.tooNear(target.aimPoint(at, e.pos)) {
		return false
	}
	if target.isBuilding() {
		goal := m.weaponGoal(e, target, at)
		return m.board.Meets(&goal, e.pos, margin)
	}
	if at.Sub(e.pos).Squared() > (e.values.reach - margin).Squared() {
		return false
	}
	return !e.strikesByHand() || m.board.Touches(e.cell(), terrain.CellAt(at), m.values.meleeSlope)
}

func (e *entity) strikesByHand() bool { return e.weapon == HandWeapon }

func (m *Match) rise(from, to fixed.Vec) int {
	return m.board.Altitude(m.board.Under(to)) - m.board.Altitude(m.board.Under(from))
}

// strike deals the blows of everyone whose target is in reach. Nobody dies before all have struck.
func (m *Match) strike() {
	clear(m.blows)
	m.blows = m.blows[:0]
	for e := range m.each(m.awake) {
		if e.isBuilding() {
			e.doing = Resting
		} else if e.target == 0 && e.strikesByHand() {
			continue
		}
		target := m.teamOf(e).inSight(e.target)
		if target == nil && m.putsOffReloading(e) {
			e.nextBlow++
		}
		if target == nil || !m.inReach(e, target, target.pos, 0) {
			continue
		}
		if e.doing != Walking {
			e.doing = Fighting
		}
		if m.tick < e.nextBlow || m.sparesArrow(e, target) {
			continue
		}
		e.nextBlow = m.tick + e.values.reload
		if e.throwsStones() {
			m.throw(e, target.nearestTo(e.pos))
			continue
		}
		m.hurt(target, e.side, m.byFooting(e, target, m.damage(e.values, e.pos, target)))
		m.announceBlow(e, target)
		m.blows = append(m.blows, blow{by: e, victim: target})
	}
	// A blow exposes its victim to the arrows of later ticks only, so that it does not matter who strikes first.
	for _, b := range m.blows {
		if b.by.strikesByHand() {
			m.exposeByBlow(b.victim)
		}
	}
}

// damage is what a weapon does to a target from a position.
func (m *Match) damage(weapon *kindValues, from fixed.Vec, target *entity) fixed.Num {
	damage, depth := weapon.damage, m.rise(target.nearestTo(from), from)
	if depth > 0 {
		damage = m.values.heightBonus.of(damage)
	}
	if target.isBuilding() {
		damage = weapon.againstBuildings.of(damage)
	}
	return m.counter(damage, weapon, target, depth)
}

// loseHP is the one way to lower an entity's health.
func (m *Match) loseHP(e *entity, loss fixed.Num) {
	e.hp = max(e.hp-loss, 0)
	m.anyDead = m.anyDead || e.hp == 0
}

func (m *Match) hurt(target *entity, by game.Side, damage fixed.Num) {
	m.loseHP(target, damage)
	m.sides[by].stats.damage += int64(damage)
	if target.lastHitAt != m.tick || m.winsTie(by, target.lastHitBy, false) {
		target.lastHitAt, target.lastHitBy = m.tick, by
	}
}

// winsTie settles a tie between two sides, one way and the other from tick to tick.
func (m *Match) winsTie(a, b game.Side, withinOneSide bool) bool {
	if a == b {
		return withinOneSide
	}
	return a < b == (m.tick%2 == 0)
}

// removeDead removes the dead, and the sites that were given up.
func (m *Match) removeDead() {
	if !m.anyDead {
		return
	}
	m.anyDead = false
	m.remove(func(e *entity) bool {
		if e.hp <= 0 && e.lastHitAt == m.tick {
			m.countKill(e)
		}
		return e.hp <= 0
	})
}
