package rts

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// openCells is the size from which enclosed ground is as good as open country.
	openCells = 400
	// baseCells is the size up to which it is searched for a town hall.
	baseCells = 2500
	// yardCells is the size under which it is no place to stay, even beside a town hall.
	yardCells = 64
	// shutInCells is how far from a new site its team is moved out of a yard that the site seals.
	shutInCells = 3
)

// roomsOf remembers the sizes of a few regions, for as long as their board does not change.
type roomsOf map[path.Region]int

// size is the number of cells that can be walked to from one, up to openCells.
func (r roomsOf) size(board *path.Board, cell Cell) int {
	region := board.Region(cell)
	if r[region] == 0 {
		r[region] = len(board.Room(board.Index(cell), openCells, nil))
	}
	return r[region]
}

// openness ranks a room of at most baseCells as a place for a unit to be left in: by its size, but a part
// cut off the edge of the map is as good as open country, and a base round a town hall of the side is better.
func (m *Match) openness(e *entity, room []terrain.Index) int {
	if len(room) < yardCells || len(room) == baseCells {
		return min(len(room), openCells)
	}
	if slices.ContainsFunc(m.entities, func(hall *entity) bool {
		return hall.has(TakesLoads) && hall.side == e.side && m.surrounds(room, hall)
	}) {
		return openCells + 1
	}
	inland := terrain.Square(Cell{}, m.board.Size).Grow(-1)
	if slices.ContainsFunc(room, func(i terrain.Index) bool { return !inland.Holds(m.board.Cell(i)) }) {
		return openCells
	}
	return min(len(room), openCells)
}

// surrounds reports whether a room holds most of the open cells beside a building.
func (m *Match) surrounds(room []terrain.Index, b *entity) bool {
	ring, balance := b.footprint().Grow(1), 0
	for _, i := range m.board.Within(ring) {
		if m.boardOf(b).Open(i) {
			balance--
		}
	}
	for _, i := range room {
		if ring.Holds(m.board.Cell(i)) {
			balance += 2
		}
	}
	return balance > 0
}

// neighbour is a unit on or near a plot, with the cells beside the plot that it could walk to.
type neighbour struct {
	unit  *entity
	exits []Cell
}

// occupyLeavingNobodyShutIn starts a site. Those on its plot step off on the most open side that they
// could have walked to, and so do those whom it would seal in a yard.
func (m *Match) occupyLeavingNobodyShutIn(site, builder *entity) {
	plot, board := site.footprint(), m.boardOf(site)
	var neighbours []neighbour
	for _, e := range m.entities {
		if e.isUnit() && e.team == site.team && plot.Grow(shutInCells).Holds(e.cell()) {
			neighbours = append(neighbours, neighbour{e, m.exitsFromPlot(e, plot)})
		}
	}
	m.occupyPlot(site)
	ranks := map[path.Region]int{}
	rank := func(cell Cell) int {
		region := board.Region(cell)
		if ranks[region] == 0 {
			ranks[region] = m.openness(builder, board.Room(board.Index(cell), baseCells, nil))
		}
		return ranks[region]
	}
	// Most sites part nothing, and need no room to be measured.
	gain := func(to, from Cell) int {
		if board.Joined(to, from) {
			return 0
		}
		return rank(to) - rank(from)
	}
	for _, n := range neighbours {
		if len(n.exits) == 0 {
			continue
		}
		e, here := n.unit, n.unit.cell()
		best := slices.MaxFunc(n.exits, func(a, b Cell) int {
			return cmp.Or(gain(a, b), b.SquaredTo(here)-a.SquaredTo(here),
				b.SquaredTo(builder.cell())-a.SquaredTo(builder.cell()), m.lean(a, b))
		})
		builds := e.does(Resume) && e.tasks[0].target == site.handle()
		if plot.Holds(here) || gain(best, here) > 0 && !e.does(Hold) && (rank(here) < yardCells || builds && rank(here) < openCells) {
			m.relocate(e, m.board.Index(best))
		}
	}
	m.clearPlot(plot, builder)
}

// exitsFromPlot lists the cells beside a plot that a unit can walk to.
func (m *Match) exitsFromPlot(e *entity, plot terrain.Rect) (exits []Cell) {
	board := m.boardOf(e)
	for cell, i := range board.Within(plot.Grow(1)) {
		inside := plot.Clamp(cell)
		if cell.SquaredTo(inside) == 1 && m.board.Open(i) && board.Open(i) && board.Allows(i, inside.Sub(cell)) && board.Joined(cell, e.cell()) {
			exits = append(exits, cell)
		}
	}
	return exits
}
