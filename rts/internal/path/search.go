package path

import (
	"math"
	"math/bits"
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
	cost  int32
	round uint16
	// came is the direction that it was reached by, with closed set once it has been expanded.
	came uint8
	// footing repeats the cell's altitude and fluid, so that a search reads one array.
	footing uint8
}

const closed = 0x80

func footing(g *terrain.Ground) uint8 { return g.Altitude<<2 | uint8(g.Fluid) }

// NoLimit lets a search run to its end.
const NoLimit = math.MaxInt32

// Find searches for a route to a goal or, failing that, to the reachable cell nearest to it.
// After limit cells it gives up, with a short and empty route.
func (b *Board) Find(from terrain.Cell, goal Goal, limit int) Result {
	if b.Reaches(from, &goal) {
		return b.explore(from, &goal, limit)
	}
	if limit < NoLimit {
		return Result{Short: true}
	}
	region, scanned := b.region(from), 0
	nearest := b.Nearest(goal.Cells().Clamp(from), from, b.Anywhere(), func(i terrain.Index) bool {
		scanned++
		return b.region(b.Cell(i)) == region
	})
	goal = Point(terrain.Centre(b.Cell(nearest)), 0)
	result := b.explore(from, &goal, limit)
	result.Short, result.Effort = true, result.Effort+scanned/4
	return result
}

// explore is A*. Only from lava can it fail, and it then ends at the nearest cell that it saw.
func (b *Board) explore(from terrain.Cell, goal *Goal, limit int) Result {
	s, start := &b.search, b.Index(from)
	s.begin()
	guess := b.newEstimate(goal)
	s.nodes[start] = node{round: s.round, footing: s.nodes[start].footing}
	s.open.reset(guess.from(from.X, from.Y, b.Ground[start].Altitude), start)

	fringe := guess.box.Grow(goal.Reach.Ceil())
	caught, fallback, fallbackDistance := !b.Open(start), start, 1<<30
	for effort := 0; ; effort++ {
		here, ok := s.popOpen()
		if effort == limit {
			return Result{Short: true, Effort: effort}
		}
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
	nodes, round := s.nodes, s.round
	soFar, base := nodes[here].cost, nodes[here].footing>>2-steepest
	for exits := b.exits[here]; exits != 0; exits &= exits - 1 {
		direction := bits.TrailingZeros8(exits) & 7
		next := here + b.offsets[direction]
		n := &nodes[next]
		cost := soFar + b.stepCost[direction>>2][n.footing&3][(n.footing>>2-base)&7]
		if n.round == round && (n.cost <= cost || n.came >= closed) {
			continue
		}
		n.cost, n.round, n.came = cost, round, uint8(direction)
		step := &b.Compass[direction]
		s.open.push(cost+guess.from(cell.X+step.X, cell.Y+step.Y, n.footing>>2), next)
	}
}

func (s *search) begin() {
	if s.round++; s.round == 0 {
		for i := range s.nodes {
			s.nodes[i].round = 0
		}
		s.round = 1
	}
}

// popOpen closes the most promising cell. A cell may be queued several times, at falling costs.
func (s *search) popOpen() (terrain.Index, bool) {
	for s.open.size > 0 {
		if cell := s.open.pop(); s.nodes[cell].came < closed {
			s.nodes[cell].came |= closed
			return cell, true
		}
	}
	return terrain.Nowhere, false
}

func (b *Board) trace(start, end terrain.Index) []terrain.Index {
	s := &b.search
	s.cells = s.cells[:0]
	for ; end != start; end -= b.offsets[s.nodes[end].came&^closed] {
		s.cells = append(s.cells, end)
	}
	slices.Reverse(s.cells)
	return s.cells
}
