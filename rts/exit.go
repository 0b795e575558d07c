package rts

import (
	"cmp"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// exit is a cell beside a building where a new unit could appear.
type exit struct {
	cell Cell
	// openness ranks the ground that it leads to, and distance is to where the unit should face.
	openness int
	distance int64
	// standing has a bit for each team with a unit on it.
	standing uint8
}

// exitOf is the cell beside a building where a new unit appears: of the empty ones on its most open
// side, the nearest to its rally point or to the middle of the map.
func (m *Match) exitOf(b *entity) terrain.Index {
	var room [20]exit
	exits := m.exitsOf(room[:0], b)
	best := m.bestExit(exits, 0)
	if best == nil {
		return terrain.Nowhere
	}
	// Rather than appear in a yard, it squeezes in among its own, or waits for the enemy to leave.
	if m.values.edition.has(openSides) && best.openness < m.bestExit(exits, 0xff).openness {
		best = m.bestExit(exits, 1<<b.team)
		if best.openness < m.bestExit(exits, 0xff).openness {
			return terrain.Nowhere
		}
	}
	return m.board.Index(best.cell)
}

func (m *Match) exitsOf(exits []exit, b *entity) []exit {
	walls, ring := b.footprint(), b.footprint().Grow(1)
	var standing [6][6]uint8
	for _, e := range m.entities {
		if at := e.cell().Sub(ring.Min); e.isUnit() && ring.Holds(e.cell()) {
			standing[at.Y][at.X] |= 1 << e.team
		}
	}
	middle := fixed.FromInt(m.board.Size) / 2
	toward := fixed.Vec{X: middle, Y: middle}
	if b.rally != terrain.Nowhere {
		toward = terrain.Centre(m.board.Cell(b.rally))
	}
	board, rooms := m.boardOf(b), roomsOf{}
	for cell, i := range m.board.Within(ring) {
		if !m.board.Open(i) || !board.Open(i) || !m.board.Level(i, m.board.Index(walls.Clamp(cell))) {
			continue
		}
		found := exit{cell: cell, distance: terrain.Centre(cell).Sub(toward).Squared(), standing: standing[cell.Y-ring.Min.Y][cell.X-ring.Min.X]}
		measured := m.values.edition.has(openSides)
		if (!measured || b.rally != terrain.Nowhere) && board.Joined(cell, terrain.CellAt(toward)) {
			found.openness = openCells + 1
		} else if measured {
			found.openness = rooms.size(board, cell)
		}
		exits = append(exits, found)
	}
	return exits
}

// bestExit picks among the exits on which only some teams stand, or gives nil.
func (m *Match) bestExit(exits []exit, teams uint8) (best *exit) {
	for i := range exits {
		e := &exits[i]
		if e.standing&^teams != 0 {
			continue
		}
		if best == nil || cmp.Or(e.openness-best.openness, cmp.Compare(best.distance, e.distance), m.lean(e.cell, best.cell)) > 0 {
			best = e
		}
	}
	return best
}

// lean breaks a tie between two cells by the compass, since the order of rows would favour the north.
// It is positive for the first.
func (m *Match) lean(cell, rival Cell) int {
	along := func(step Cell) int { return (cell.X-rival.X)*step.X + (cell.Y-rival.Y)*step.Y }
	return cmp.Or(along(m.board.Compass[0]), along(m.board.Compass[1]))
}
