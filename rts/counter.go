package rts

import "github.com/rejeu/rejeu/rts/internal/fixed"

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
	case weapon.againstMelee != 0:
		return weapon.againstMelee.of(damage)
	case weapon.againstExposed != 0 && (m.isExposed(target) || depth > m.values.maps.MaxSlope):
		return weapon.againstExposed.of(damage)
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
