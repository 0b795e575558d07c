package rts

import (
	"math/bits"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/vision"
)

// chart is where a team believes that it can walk. Between two ticks it is a function of what the
// team knows, so a snapshot leaves it out.
type chart struct {
	// board and changes are the match's own until charted is set, which edition 1 never does.
	board   *path.Board
	changes *groundChanges
	charted bool
	// walls holds the cells under the buildings that the team sees or remembers, and decks those under gates.
	walls vision.Cells
	decks decks
	// enemyGates is in order of handle.
	enemyGates []knownGate
	// stale lists the plots where a building was seen to come or go in this tick.
	stale []terrain.Rect
}

type knownGate struct {
	handle Handle
	plot   terrain.Rect
}

// boardOf is the ground as an entity's team knows it. Every choice is made on it, and only what
// really happens to a unit is settled on the match's board.
func (m *Match) boardOf(e *entity) *path.Board { return m.teams[e.team].board }

// drawCharts gives each team a board of its own, once its knowledge is in place.
func (m *Match) drawCharts() {
	if !m.values.edition.has(knownRoutes) {
		return
	}
	for i := range m.teams {
		t := &m.teams[i]
		t.chart = chart{changes: new(groundChanges), charted: true, walls: vision.NewCells(m.board.Size), decks: decks{}}
		m.markKnownBuildings(t, terrain.Square(Cell{}, m.board.Size))
		t.board = path.NewChart(m.board.Grid, m.values.stepCosts(), t.knownFooting, t.chartedCells)
	}
	// From now on it is only asked about single cells and steps.
	m.board.Shed()
}

// chartedCells yields those that a team has explored, or knows to be built on.
func (t *team) chartedCells(yield func(terrain.Index) bool) {
	for at := range t.explored {
		for cells := t.explored[at] | t.walls[at]; cells != 0; cells &= cells - 1 {
			if !yield(terrain.Index(8*at + bits.TrailingZeros8(cells))) {
				return
			}
		}
	}
}

func (t *team) knownFooting(i terrain.Index) path.Footing {
	switch {
	case t.explored.Has(i):
		return t.decks.footing(i, t.known(i), t.walls.Has(i))
	case t.walls.Has(i):
		return path.Unexplored.BuiltOn()
	}
	return path.Unexplored
}

// chartGround takes in a cell that the team has just explored, or seen to differ.
func (t *team) chartGround(i terrain.Index) {
	if !t.charted {
		return
	}
	cell, wasWet := terrain.Square(t.board.Cell(i), 1), t.board.Wet(i)
	if t.board.Known(i) {
		t.resurvey(cell)
	} else if surprise := t.board.Reveal(i); surprise {
		t.changes.touch(cell)
	}
	if !wasWet && t.board.Wet(i) {
		t.changes.wetted = append(t.changes.wetted, cell.Min)
	}
}

func (c *chart) resurvey(area terrain.Rect) {
	if c.board.Outdated(area) {
		c.changes.reshape(c.board, area)
	}
}

// noteBuilding has a plot charted again once the tick's vision is known.
func (c *chart) noteBuilding(plot terrain.Rect) {
	if c.charted {
		c.stale = append(c.stale, plot)
	}
}

func (m *Match) chartNotedBuildings(t *team) {
	for _, plot := range t.stale {
		m.chartBuildings(t, plot)
	}
	t.stale = t.stale[:0]
}

// chartBuildings brings a team's board up to date with the buildings that it knows on a plot.
func (m *Match) chartBuildings(t *team, plot terrain.Rect) {
	if t.charted {
		m.markKnownBuildings(t, plot)
		t.resurvey(plot)
	}
}

func (m *Match) markKnownBuildings(t *team, area terrain.Rect) {
	for _, i := range m.board.Within(area) {
		if t.walls.Has(i) {
			t.walls.Remove(i)
			delete(t.decks, i)
		}
	}
	t.enemyGates = t.enemyGates[:0]
	mark := func(handle Handle, kind Kind, plot terrain.Rect, own, finished bool) {
		if kind.Has(Spans) && !own {
			t.enemyGates = append(t.enemyGates, knownGate{handle, plot})
		}
		if !plot.Overlaps(area) {
			return
		}
		for _, i := range m.board.Within(terrain.Rect{Min: area.Clamp(plot.Min), Max: area.Clamp(plot.Max)}) {
			t.walls.Add(i)
			if kind.Has(Spans) {
				t.decks[i] = own && finished
			}
		}
	}
	for i := range t.memories {
		lastSeen := &t.memories[i]
		mark(lastSeen.handle, lastSeen.kind, m.memoryFootprint(lastSeen), false, false)
	}
	for _, b := range m.entities {
		if b.isBuilding() && !b.planned && t.sees(b) {
			mark(b.handles[t.index], b.kind, b.footprint(), b.team == t.index, b.isFinished())
		}
	}
	slices.SortFunc(t.enemyGates, func(a, b knownGate) int { return int(a.handle - b.handle) })
}
