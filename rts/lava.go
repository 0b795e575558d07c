package rts

import (
	"math"

	"github.com/rejeu/rejeu/rts/internal/fluid"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// inLava reports whether a unit stands in lava.
func (m *Match) inLava(e *entity) bool { return !m.board.Open(m.board.Under(e.pos)) }

// bankToLeaveBy is the bank that a unit in lava must reach first, or lava would be a way to cross. It is
// terrain.Nowhere out of lava, and if no straight line leads to one.
func (m *Match) bankToLeaveBy(e *entity) terrain.Index {
	if !m.inLava(e) {
		return terrain.Nowhere
	}
	return m.board.Nearest(e.cell(), terrain.CellAt(e.walk.goal.Min), nearCells, func(i terrain.Index) bool {
		return m.boardOf(e).Open(i) && m.boardOf(e).Clear(e.pos, terrain.Centre(m.board.Cell(i)), math.MaxInt32)
	})
}

// giveUpIfInLava fails the task of a worker that is stranded in lava, where every other job would
// seem within reach and none is.
func (m *Match) giveUpIfInLava(e *entity) error {
	if m.inLava(e) {
		return errUnreachable
	}
	return nil
}

func (v *values) obsidian() fluid.Obsidian {
	return fluid.Obsidian{InBed: uint16(v.obsidianAmount), Stray: uint16(max(v.obsidianAmount*int(v.strayObsidian)/thousand, 1))}
}

// startCooling marks the poured lava that will not last: all but what lies in a trench, away from
// the enemy's buildings. A bucket is then neither a lasting wall nor a siege.
func (m *Match) startCooling(pourer *entity, poured []terrain.Index) {
	if m.values.lavaCooling == 0 {
		return
	}
	var margins []terrain.Rect
	for _, e := range m.entities {
		if e.isBuilding() && !e.planned && e.team != pourer.team {
			margins = append(margins, e.footprint().Grow(m.values.enemyMargin))
		}
	}
	for _, i := range poured {
		g := m.board.Ground[i]
		if g.IsChannel() && !anyHolds(margins, m.board.Cell(i)) {
			continue
		}
		if len(m.spills) < maxSpills {
			g.Marks |= Spilt
			m.spills = append(m.spills, spill{at: i, from: m.tick - 1, until: m.tick + m.values.lavaCooling, fluid: Lava, by: pourer.side})
		} else {
			g.Fluid = Dry
		}
		m.setGround(i, g)
	}
}
