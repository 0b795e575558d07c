package rts

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// escapeRange is how far a unit looks for a way out of lava or a flood, in cells.
const escapeRange = 16

// hazard is the damage by the second where a unit stands.
func (m *Match) hazard(e *entity) fixed.Num {
	switch i := m.board.Under(e.pos); {
	case m.board.Wet(i) && m.board.Ground[i].Marks&Spilt != 0:
		return m.values.floodDamage
	case m.inLava(e):
		return m.values.lavaDamage
	}
	return 0
}

// sufferHazards harms the units in lava or a flood and, once a second, the buildings beside lava.
func (m *Match) sufferHazards() {
	m.wakeOnReshapedGround()
	for e := range m.each(m.awake) {
		if damage := m.hazard(e); damage > 0 && e.isUnit() {
			m.harm(e, m.board.Under(e.pos), damage/ticksPerSecond)
			m.escape(e)
		}
	}
	if m.tick%ticksPerSecond != 0 || m.values.lavaBuildingDamage == 0 {
		return
	}
	for b := range m.within(&m.lava, buildingClass) {
		if !b.planned && !b.has(Spans) {
			m.burn(b)
		}
	}
}

// noteLava marks the zones where a building beside a cell of lava can have its centre.
func (m *Match) noteLava(i terrain.Index, g Ground) {
	if g.Fluid == Lava {
		m.lava.AddAll(zone.Over(terrain.Square(m.board.Cell(i), 1).Grow(halfFootprint + 1)))
	}
}

func (m *Match) burn(building *entity) {
	for _, i := range m.board.Within(building.footprint().Grow(1)) {
		if m.board.Ground[i].Fluid == Lava {
			m.harm(building, i, m.values.lavaBuildingDamage)
			return
		}
	}
}

// harm deals the damage of a cell's fluid. A death is the kill of the enemy who spilt it, if one did.
func (m *Match) harm(e *entity, from terrain.Index, damage fixed.Num) {
	if e.hp <= 0 {
		return
	}
	m.loseHP(e, damage)
	if e.hp > 0 || e.lastHitAt == m.tick {
		return
	}
	at := slices.IndexFunc(m.spills, func(s spill) bool { return s.at == from && s.from <= m.tick && !s.isPuddle() })
	if at < 0 || m.sides[m.spills[at].by].team == e.team {
		m.sides[e.side].stats.lost[e.kind]++
		return
	}
	e.lastHitAt, e.lastHitBy = m.tick, m.spills[at].by
	if e.isUnit() && m.spills[at].settles {
		m.sides[e.lastHitBy].stats.drowned++
	}
}

// escape sends an idle unit out of harm. From lava, so does one that stands at its task, which it
// takes up again afterwards.
func (m *Match) escape(e *entity) {
	standsInLava := m.inLava(e) && e.doing != Walking && !e.does(Hold) && !e.does(Move) && len(e.tasks) < maxQueuedOrders
	if e.busy() && !standsInLava || m.tick%m.values.acquisitionPeriod != e.phase {
		return
	}
	t, board := m.teamOf(e), m.boardOf(e)
	safe := m.board.Nearest(e.cell(), m.sides[e.side].home, escapeRange, func(i terrain.Index) bool {
		return board.Open(i) && t.known(i).Marks&Spilt == 0 && board.Clear(e.pos, terrain.Centre(m.board.Cell(i)), math.MaxInt32)
	})
	if safe != terrain.Nowhere {
		e.reset()
		e.tasks = slices.Insert(e.tasks, 0, task{do: Move, to: safe, at: safe})
	}
}
