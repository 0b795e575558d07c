package rts

import (
	"math"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// caught reports whether a unit stands in lava.
func (m *Match) caught(e *entity) bool { return !m.board.Open(m.board.Under(e.pos)) }

// flee sends a caught unit to the nearest bank before anywhere else, or being caught would be a
// way to cross. It reports false if no bank is in plain reach.
func (m *Match) flee(e *entity) bool {
	bank := m.board.Nearest(e.cell(), terrain.CellAt(e.walk.goal.Min), nearCells, func(i terrain.Index) bool {
		return m.board.Open(i) && m.isClear(e.pos, terrain.Centre(m.board.Cell(i)), math.MaxInt32)
	})
	if bank != terrain.Nowhere {
		e.walk.legs = append(e.walk.legs, bank)
	}
	return bank != terrain.Nowhere
}

// giveUpIfCaught fails the task of a worker that is stranded in lava, where every other job would
// seem within reach and none is.
func (m *Match) giveUpIfCaught(e *entity) error {
	if m.caught(e) {
		return errUnreachable
	}
	return nil
}
