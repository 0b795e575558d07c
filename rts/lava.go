package rts

import (
	"math"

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
		return m.board.Open(i) && m.isClear(e.pos, terrain.Centre(m.board.Cell(i)), math.MaxInt32)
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
