package rts

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// shortcutCells is the least gain for which a route is searched again.
const shortcutCells = 3

// reviseRoutes drops the routes and legs that this tick's changes of each team's board may have cut or
// bettered. Their units plan again on their next move.
func (m *Match) reviseRoutes() {
	var changed uint8
	for i := range m.teams {
		if len(m.teams[i].changes.touched) > 0 {
			changed |= 1 << i
		}
	}
	if changed == 0 {
		return
	}
	for i := range m.sides {
		if s := &m.sides[i]; changed>>s.team&1 != 0 {
			s.routes = slices.DeleteFunc(s.routes, m.teams[s.team].spoilsRoute)
		}
	}
	for e := range m.eachOfEither(m.awake, m.inLine) {
		w := &e.walk
		if w.state != walking || changed>>e.team&1 == 0 {
			continue
		}
		lostRoute := w.route != 0 && m.sides[e.side].routeNamed(w.route) == nil
		if lostRoute || m.teamOf(e).spoilsWalk(e.cell(), w) {
			w.replan()
			// It may have been on its way to a turn, and so must join afresh.
			w.route = 0
		}
	}
	for i := range m.teams {
		m.teams[i].changes.reset()
	}
}

// spoilsRoute reports whether a change has spoilt one of a route's legs, or a breach may better it.
func (c *chart) spoilsRoute(r *route) bool {
	if slices.ContainsFunc(c.changes.touched, r.bounds.Overlaps) {
		from := r.start
		for _, turn := range r.turns {
			to := c.board.Cell(turn)
			if c.spoilsLeg(from, to) {
				return true
			}
			from = to
		}
	}
	if len(c.changes.breaches) == 0 {
		return false
	}
	// Edition 1 drops a route that falls short of its goal at any breach, however far away.
	return c.mayShorten(r.start, r.end, r.length) || r.short && (!c.charted || c.board.LeadsNearer(r.end, &r.goal))
}

// spoilsWalk is the same for a unit's own legs.
func (c *chart) spoilsWalk(start Cell, w *walk) bool {
	end, length := start, 0
	for _, leg := range slices.Backward(w.legs) {
		to := c.board.Cell(leg)
		if c.spoilsLeg(end, to) {
			return true
		}
		end, length = to, length+cellsApart(end, to)
	}
	return len(c.changes.breaches) > 0 && (w.short || c.mayShorten(start, end, length))
}

// mayShorten reports whether a way through one of this tick's breaches could be shorter than one of that length.
func (c *chart) mayShorten(start, end Cell, length int) bool {
	return slices.ContainsFunc(c.changes.breaches, func(gap terrain.Rect) bool {
		return cellsApart(start, gap.Clamp(start))+cellsApart(gap.Clamp(end), end)+shortcutCells < length
	})
}

// spoilsLeg reports whether a straight leg is cut or, on a team's own board, dearer than it was planned.
func (c *chart) spoilsLeg(from, to Cell) bool {
	leg := terrain.Span(from, to).Grow(1)
	if !leg.Overlaps(c.changes.bounds) || !slices.ContainsFunc(c.changes.touched, leg.Overlaps) {
		return false
	}
	// Only a line that was taken for level ground is longer than the legs of a search.
	allowed := int32(math.MaxInt32)
	if c.charted && !terrain.Square(from, 1).Grow(path.LegCells).Holds(to) {
		allowed = detourCost
	}
	return !c.board.Clear(terrain.Centre(from), terrain.Centre(to), allowed) ||
		slices.ContainsFunc(c.changes.wetted, func(wet Cell) bool { return liesOn(wet, from, to) })
}

// liesOn reports whether the line between the centres of two cells enters a third.
func liesOn(cell, from, to Cell) bool {
	along, aside := to.Sub(from), cell.Sub(from)
	cross := along.X*aside.Y - along.Y*aside.X
	return terrain.Span(from, to).Holds(cell) && 2*max(cross, -cross) < max(along.X, -along.X)+max(along.Y, -along.Y)
}

// cellsApart is about the length of the shortest walk between two cells on open ground.
func cellsApart(a, b Cell) int {
	x, y := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return max(x, y) + min(x, y)*2/5
}
