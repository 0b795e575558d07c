package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// isExposed reports whether a warrior's shield is down, or a site's builders are kept from their work.
func (m *Match) isExposed(e *entity) bool { return m.tick < e.exposedUntil }

func (m *Match) expose(e *entity) {
	if m.values.edition.has(counters) && (e.isWarrior() || e.isArmedSite()) {
		e.exposedUntil = m.tick + m.values.exposureTime
	}
}

// exposeByBlow exposes the victim of a blow by hand and, if that is a builder, the site that it stands at.
func (m *Match) exposeByBlow(victim *entity) {
	m.expose(victim)
	if !victim.does(Resume) {
		return
	}
	site := m.teamOf(victim).inSight(victim.tasks[0].target)
	if site != nil && site.nearestTo(victim.pos).Sub(victim.pos).Squared() <= (m.values.buildingReach+fixed.One).Squared() {
		m.expose(site)
	}
}

func (m *Match) exposeByGround(e *entity) {
	if m.isOnExposingGround(e) && !m.isOnHomeGround(e.team, e.pos) {
		m.expose(e)
	}
}

// isOnExposingGround reports whether it is a warrior who wades, walks through a gap, or climbs a ramp beside a cliff.
func (m *Match) isOnExposingGround(e *entity) bool {
	if !e.isWarrior() || m.values.exposureTime == 0 {
		return false
	}
	here := m.board.Under(e.pos)
	obstacles := 0
	if here != m.board.Under(e.was) || e.justHindered() {
		obstacles = m.obstaclesAround(e, here)
	}
	return m.board.Wet(here) || obstacles > 1 || obstacles > 0 && e.walk.rise > 0
}

// aroundCell is the eight steps, in the order of a turn.
var aroundCell = [8]Cell{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// obstaclesAround counts the separate stretches of cliff, wall or lava that border a cell.
func (m *Match) obstaclesAround(e *entity, i terrain.Index) (obstacles int) {
	if m.board.AllowsAll(i) && m.boardOf(e).AllowsAll(i) {
		return 0
	}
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
