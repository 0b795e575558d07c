package path

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Result is a route of cells.
type Result struct {
	// Cells leaves out the first cell. It is valid until the next search.
	Cells []terrain.Index
	// Short is set when the goal cannot be reached: the route ends as near to it as it can.
	Short bool
	// Effort is the number of cells examined.
	Effort int
}

// search is the scratch memory of Find.
type search struct {
	nodes []node
	// A node counts only if its round is the current one, which spares clearing them all.
	round uint16
	open  frontier
	cells []terrain.Index
}

type node struct {
	cost   int32
	round  uint16
	came   uint8
	closed bool
}

// Find searches for a route to a goal or, failing that, to the reachable cell nearest to it.
func (b *Board) Find(from terrain.Cell, goal Goal) Result {
	if b.Reaches(from, &goal) {
		return b.explore(from, &goal)
	}
	region, scanned := b.region(from), 0
	nearest := b.Nearest(goal.Cells().Clamp(from), from, b.Anywhere(), func(i terrain.Index) bool {
		scanned++
		return b.region(b.Cell(i)) == region
	})
	goal = Point(terrain.Centre(b.Cell(nearest)), 0)
	result := b.explore(from, &goal)
	result.Short, result.Effort = true, result.Effort+scanned/4
	return result
}

// explore is A*. Only from lava can it fail, and it then ends at the nearest cell that it saw.
func (b *Board) explore(from terrain.Cell, goal *Goal) Result {
	s, start := &b.search, b.Index(from)
	s.begin(len(b.Ground))
	guess := b.newEstimate(goal)
	s.nodes[start] = node{round: s.round}
	s.open.reset(guess.from(from, b.Ground[start].Altitude), start)

	fringe := guess.box.Grow(goal.Reach.Ceil())
	caught, fallback, fallbackDistance := !b.Open(start), start, 1<<30
	for effort := 0; ; effort++ {
		here, ok := s.popOpen()
		if !ok {
			return Result{b.trace(start, fallback), true, effort}
		}
		cell := b.Cell(here)
		if fringe.Holds(cell) && b.Meets(goal, terrain.Centre(cell), 0) {
			return Result{b.trace(start, here), false, effort}
		}
		if caught && b.Open(here) && cell.SquaredTo(guess.box.Clamp(cell)) < fallbackDistance {
			fallback, fallbackDistance = here, cell.SquaredTo(guess.box.Clamp(cell))
		}
		b.expand(here, cell, &guess)
	}
}

func (b *Board) expand(here terrain.Index, cell terrain.Cell, guess *estimate) {
	s := &b.search
	soFar, exits, base := s.nodes[here].cost, b.exits[here], b.Ground[here].Altitude-steepest
	for direction := range uint8(8) {
		if exits>>direction&1 == 0 {
			continue
		}
		next := here + b.offsets[direction]
		n := &s.nodes[next]
		if n.round == s.round && n.closed {
			continue
		}
		there := &b.Ground[next]
		cost := soFar + b.stepCost[direction>>2][there.Fluid&3][(there.Altitude-base)&7]
		if n.round == s.round && n.cost <= cost {
			continue
		}
		*n = node{cost: cost, round: s.round, came: direction}
		s.open.push(cost+guess.from(cell.Add(b.Compass[direction]), there.Altitude), next)
	}
}

func (s *search) begin(cells int) {
	if s.round++; s.nodes == nil || s.round == 0 {
		s.nodes, s.round = make([]node, cells), 1
	}
}

// popOpen closes the most promising cell. A cell may be queued several times, at falling costs.
func (s *search) popOpen() (terrain.Index, bool) {
	for s.open.size > 0 {
		if cell := s.open.pop(); !s.nodes[cell].closed {
			s.nodes[cell].closed = true
			return cell, true
		}
	}
	return terrain.Nowhere, false
}

func (b *Board) trace(start, end terrain.Index) []terrain.Index {
	s := &b.search
	s.cells = s.cells[:0]
	for ; end != start; end -= b.offsets[s.nodes[end].came] {
		s.cells = append(s.cells, end)
	}
	slices.Reverse(s.cells)
	return s.cells
}

// estimate guesses the cost from a cell to a goal: the distance, and the climb that remains.
type estimate struct {
	box                  terrain.Rect
	side, corner, uphill int32
	altitude             int32
}

// haste, in thousandths, overstates distances a little. The search then keeps to a narrow band,
// at the price of routes that are slightly longer than the best.
const haste = 1030

func (b *Board) newEstimate(goal *Goal) estimate {
	e := estimate{box: goal.Cells(), side: haste, corner: (b.costs.Diagonal - Level) * haste / Level}
	if goal.Reach == 0 {
		e.uphill, e.altitude = b.costs.Uphill-Level, int32(b.Ground[b.Index(e.box.Min)].Altitude)
	}
	return e
}

func (e *estimate) from(c terrain.Cell, altitude uint8) int32 {
	x := int32(max(e.box.Min.X-c.X, c.X-e.box.Max.X, 0))
	y := int32(max(e.box.Min.Y-c.Y, c.Y-e.box.Max.Y, 0))
	return max(x, y)*e.side + min(x, y)*e.corner + max(e.altitude-int32(altitude), 0)*e.uphill
}
