package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// shortcutCells is the least gain for which a route is searched again.
const shortcutCells = 3

// reviseRoutes drops the routes and legs that this tick's changes of ground may have cut or
// bettered. Their units plan again on their next move.
func (m *Match) reviseRoutes() {
	if len(m.changes.touched) == 0 {
		return
	}
	for i := range m.sides {
		s := &m.sides[i]
		s.routes = slices.DeleteFunc(s.routes, func(r *route) bool {
			return m.outdated(r.turns, m.board.Cell(r.turns[len(r.turns)-1]), r.short)
		})
	}
	for _, e := range m.entities {
		w := &e.walk
		if w.state != walking {
			continue
		}
		lostRoute := w.route != 0 && m.sides[e.side].routeNamed(w.route) == nil
		if lostRoute || m.outdated(w.legs, e.cell(), w.short) {
			w.replan()
			// It may have been on its way to a turn, and so must join afresh.
			w.route = 0
		}
	}
	m.changes.reset()
}

// outdated judges the line that runs through turns and then to end, in whichever direction it is walked.
func (m *Match) outdated(turns []terrain.Index, end Cell, short bool) bool {
	c := &m.changes
	if len(turns) == 0 || short && len(c.opened) > 0 {
		return len(turns) > 0
	}
	from, length := end, 0
	for _, i := range slices.Backward(turns) {
		to := m.board.Cell(i)
		if leg := terrain.Span(from, to).Grow(1); leg.Overlaps(c.bounds) && slices.ContainsFunc(c.touched, leg.Overlaps) {
			return true
		}
		from, length = to, length+cellsApart(from, to)
	}
	return slices.ContainsFunc(c.opened, func(gap terrain.Rect) bool {
		return cellsApart(from, gap.Clamp(from))+cellsApart(gap.Clamp(end), end)+shortcutCells < length
	})
}

// cellsApart is about the length of the shortest walk between two cells on open ground.
func cellsApart(a, b Cell) int {
	x, y := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return max(x, y) + min(x, y)*2/5
}
