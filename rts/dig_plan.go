package rts

import (
	"slices"

	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// planRetreat keeps a crew from walling itself in. Where an order would enclose ground or is several
// cells thick, each cell is worked from the side of the open ground, and after those behind it.
func (m *Match) planRetreat(e *entity, job *task) {
	work := job.earthwork
	if work.planned || !m.values.edition.has(openSides) {
		return
	}
	work.planned = true
	barriers := m.comingBarriers(e)
	if !slices.ContainsFunc(work.cells, func(p workCell) bool { return barriers.has[p.at] }) {
		return
	}
	depths, places := m.depthsFromOpenGround(e, barriers), map[terrain.Index]int{}
	for n, p := range work.cells {
		places[p.at] = n
	}
	for n := range work.cells {
		p := &work.cells[n]
		if depth, reached := depths[p.at]; reached && barriers.has[p.at] {
			p.shunned = m.shunnedAround(p.at, depth, depths)
		}
		for i := range m.standsFor(p) {
			if stand, listed := places[i]; listed {
				work.cells[stand].needed++
			}
		}
	}
}

// shunnedAround is the places that are no nearer to open ground than a cell. It is none for a cell at
// the edge with nothing behind it, which can be worked from anywhere.
func (m *Match) shunnedAround(at terrain.Index, depth int, depths map[terrain.Index]int) (shunned path.Around) {
	cell, deepest := m.board.Cell(at), depth
	for near, i := range m.board.Within(terrain.Square(cell, 1).Grow(1)) {
		there, reached := depths[i]
		if !reached || there >= depth {
			shunned = shunned.With(near.Sub(cell))
		}
		deepest = max(deepest, there)
	}
	if deepest == 1 {
		return 0
	}
	return shunned
}

// standsFor yields the cells from which the plan has a cell worked.
func (m *Match) standsFor(p *workCell) func(yield func(terrain.Index) bool) {
	return func(yield func(terrain.Index) bool) {
		cell := m.board.Cell(p.at)
		for near, i := range m.board.Within(terrain.Square(cell, 1).Grow(1)) {
			if p.shunned != 0 && !p.shunned.Has(near.Sub(cell)) && !yield(i) {
				return
			}
		}
	}
}

// releaseStands lets the cells that a finished one was worked from be worked in their turn.
func (m *Match) releaseStands(work *earthwork, done *workCell) {
	for i := range m.standsFor(done) {
		if stand := work.cellAt(i); stand != nil && stand.needed > 0 {
			stand.needed--
		}
	}
}

func (w *earthwork) cellAt(i terrain.Index) *workCell {
	if n := slices.IndexFunc(w.cells, func(p workCell) bool { return p.at == i }); n >= 0 {
		return &w.cells[n]
	}
	return nil
}

// waitOutside takes a worker with no cell of its own out of a yard that the others are closing.
func (m *Match) waitOutside(e *entity, job *task) {
	work := job.earthwork
	if !m.values.edition.has(openSides) {
		return
	}
	if e.walk.state != stopped {
		m.approach(e, e.walk.goal)
		return
	}
	// It looks round once in each wait.
	if m.tick+retryTicks-1 != e.waitUntil {
		return
	}
	edge := slices.IndexFunc(work.cells, func(p workCell) bool { return p.shunned != 0 })
	listed, here := func(i terrain.Index) bool { return work.cellAt(i) != nil }, m.board.Under(e.pos)
	if edge >= 0 && len(m.boardOf(e).Room(here, yardCells, listed)) < yardCells {
		goal := m.workGoal(work.cells[edge].at)
		goal.Shunned = work.cells[edge].shunned
		m.approach(e, goal)
	}
}

func (m *Match) visitRetreat(c *codec.Codec, work *earthwork) {
	if !m.values.edition.has(openSides) {
		return
	}
	codec.Flags(c, &work.planned)
	for n := range work.cells {
		codec.Between(c, &work.cells[n].shunned, 0, path.AllAround)
		codec.Int(c, &work.cells[n].needed)
	}
}
