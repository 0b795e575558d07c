package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// isWarrior reports whether it is a soldier that fights by hand.
func (e *entity) isWarrior() bool { return e.strikesByHand() && !e.has(Works) }

// isArmedSite reports whether it is a building that will shoot once finished.
func (e *entity) isArmedSite() bool { return e.isBuilding() && e.workLeft > 0 && e.weapon != NoWeapon }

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

// holdsUpWork reports whether the latest builder of an armed site can add nothing to it: the site or a builder
// has just been struck by hand, or it has a builder already and is on contested ground.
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
