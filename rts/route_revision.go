package rts

import (
	"math"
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
			inPlay := len(m.changes.breaches) > 0 || r.bounds.Overlaps(m.changes.bounds)
			return inPlay && m.outdated(m.board.Cell(r.turns[0]), r.turns, false, r.short)
		})
	}
	for _, e := range m.entities {
		w := &e.walk
		if w.state != walking {
			continue
		}
		lostRoute := w.route != 0 && m.sides[e.side].routeNamed(w.route) == nil
		if lostRoute || m.outdated(e.cell(), w.legs, true, w.short) {
			w.replan()
			// It may have been on its way to a turn, and so must join afresh.
			w.route = 0
		}
	}
	m.changes.reset()
}

// outdated judges a way, given by the cell that it starts at and its turns: a change has cut one
// of its legs, or a breach may shorten it.
func (m *Match) outdated(start Cell, turns []terrain.Index, backwards, short bool) bool {
	c := &m.changes
	end, length := start, 0
	for n, i := range turns {
		if backwards {
			i = turns[len(turns)-1-n]
		}
		to := m.board.Cell(i)
		leg := terrain.Span(end, to).Grow(1)
		if leg.Overlaps(c.bounds) && slices.ContainsFunc(c.touched, leg.Overlaps) &&
			!m.isClear(terrain.Centre(end), terrain.Centre(to), math.MaxInt32) {
			return true
		}
		end, length = to, length+cellsApart(end, to)
	}
	return slices.ContainsFunc(c.breaches, func(gap terrain.Rect) bool {
		return short || cellsApart(start, gap.Clamp(start))+cellsApart(gap.Clamp(end), end)+shortcutCells < length
	})
}

// cellsApart is about the length of the shortest walk between two cells on open ground.
func cellsApart(a, b Cell) int {
	x, y := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return max(x, y) + min(x, y)*2/5
}
