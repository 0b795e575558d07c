package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// isWarrior reports whether it is a soldier that fights by hand.
func (e *entity) isWarrior() bool { return e.strikesByHand() && !e.has(Works) }

// isArmedSite reports whether it is a building that will shoot once finished.
func (e *entity) isArmedSite() bool { return e.workLeft > 0 && e.weapon != NoWeapon }

// counter applies to a blow what makes its weapon strong or weak against its target. The target is
// depth levels under the attacker.
func (m *Match) counter(damage fixed.Num, weapon *kindValues, target *entity, depth int) fixed.Num {
	switch {
	case !m.values.edition.has(counters):
	case target.isArmedSite():
		return target.values.siteDamage.of(damage)
	case !target.isWarrior():
	case weapon.againstExposed != 0 && (m.isExposed(target) || depth > m.values.maps.MaxSlope):
		return weapon.againstExposed.of(damage)
	case weapon.againstMelee != 0:
		return weapon.againstMelee.of(damage)
	}
	return damage
}

// isExposed reports whether a warrior's shield is down, or a site's builders are kept from their work.
func (m *Match) isExposed(e *entity) bool { return m.tick < e.exposedUntil }

func (m *Match) expose(e *entity) {
	if m.values.edition.has(counters) && (e.isWarrior() || e.isArmedSite()) {
		e.exposedUntil = m.tick + m.values.exposureTime
	}
}

// putsOffReloading reports whether a unit that shoots gets no further with its reload in this tick. Without
// that, archers who shoot and run would beat any number of warriors.
func (m *Match) putsOffReloading(e *entity) bool {
	return e.doing == Walking && m.tick <= e.nextBlow && !e.strikesByHand() && m.values.haltToReload && m.values.edition.has(counters)
}

// sparesArrow reports whether an arrow would be wasted on a target that its own side has just killed.
func (m *Match) sparesArrow(e, target *entity) bool {
	return target.hp == 0 && e.weapon == MissileWeapon && target.lastHitBy == e.side &&
		m.values.carefulTargets && m.values.edition.has(counters)
}

// reluctance is added to the squared distance of a target that a soldier would rather leave. A warrior deals
// with a screen before what is behind it, and an archer shoots at the exposed before the shielded.
func (m *Match) reluctance(e, target *entity) int64 {
	const farther = 4 * fixed.One
	switch {
	case !m.values.edition.has(counters) || !m.values.carefulTargets:
		return 0
	case e.isWarrior() && !target.isWarrior(), e.values.againstExposed != 0 && target.isWarrior() && !m.isExposed(target):
		return farther.Squared()
	}
	return 0
}

// holdsUpWork reports whether the latest builder of an armed site can add nothing to it: the site has just
// been struck by hand, or it has a builder already and is on contested ground.
func (m *Match) holdsUpWork(site *entity) bool {
	return m.values.edition.has(counters) && site.isArmedSite() && (m.isExposed(site) || site.crew > 1 && m.isContested(site))
}

// isContested reports whether a site has an enemy in sight within its home range, and no town hall of its team.
func (m *Match) isContested(site *entity) (contested bool) {
	for _, e := range m.entities {
		switch {
		case e.was.Sub(site.pos).Squared() >= site.values.homeRange.Squared():
		case e.team != site.team:
			contested = contested || m.teamOf(site).sees(e)
		case e.has(KeepsSideIn) && e.isFinished():
			return false
		}
	}
	return contested
}

// exposeByGround exposes a warrior who wades, walks through a gap, or climbs a ramp beside a cliff.
func (m *Match) exposeByGround(e *entity) {
	if !e.isWarrior() || m.values.exposureTime == 0 {
		return
	}
	here := m.board.Under(e.pos)
	obstacles := 0
	if here != m.board.Under(e.was) || e.justHindered() {
		obstacles = m.obstaclesAround(e, here)
	}
	if m.board.Wet(here) || obstacles > 1 || obstacles > 0 && e.walk.rise > 0 {
		m.expose(e)
	}
}

// aroundCell is the eight steps, in the order of a turn.
var aroundCell = [8]Cell{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// obstaclesAround counts the separate stretches of cliff, wall or lava that border a cell.
func (m *Match) obstaclesAround(e *entity, i terrain.Index) (obstacles int) {
	wasOpen := m.mayStep(e, i, aroundCell[7])
	for _, step := range aroundCell {
		open := m.mayStep(e, i, step)
		if wasOpen && !open {
			obstacles++
		}
		wasOpen = open
	}
	return obstacles
}
