package path

import (
	"math"
	"math/bits"
	"slices"
	"sync"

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
}

// All boards share their searches, which are then small in number and warm in the cache.
var searches = sync.Pool{New: func() any { return new(search) }}

type node struct {
	cost  int32
	round uint16
	// came is the direction that it was reached by, with closed set once it has been expanded.
	came uint8
	// passed has the steps that lead where the cell before it could go directly.
	passed uint8
}

const closed = 0x80

// beside holds, by direction and exits of a cell, the node.passed of the cell that it leads to.
var beside = func() (table [8][256]uint8) {
	compass := terrain.NewGrid(1, nil, 0).Compass
	for first := range table {
		for second, step := range compass {
			direct := slices.Index(compass[:], compass[first].Add(step))
			for exits := range table[first] {
				if compass[first].Add(step) == (terrain.Cell{}) || direct >= 0 && exits>>direct&1 != 0 {
					table[first][exits] |= 1 << second
				}
			}
		}
	}
	return table
}()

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
	goal = Point(terrain.Centre(b.nearestJoined(from, goal.Cells().Clamp(from))), 0)
	result := b.explore(from, &goal, limit)
	result.Short = true
	return result
}

// explore is A*. Only from lava can it fail, and it then ends at the nearest cell that it saw.
func (b *Board) explore(from terrain.Cell, goal *Goal, limit int) Result {
	s, _ := searches.Get().(*search)
	defer searches.Put(s)
	s.begin(len(b.Ground))
	start, guess := b.Index(from), b.newEstimate(goal)
	s.nodes[start] = node{round: s.round}
	s.open.reset(guess.from(from.X, from.Y, b.Ground[start].Altitude), start)

	fringe := guess.box.Grow(goal.Reach.Ceil())
	caught, fallback, fallbackDistance := !b.Open(start), start, 1<<30
	for effort := 0; ; effort++ {
		here, ok := s.popOpen()
		if effort == limit {
			return Result{Short: true, Effort: effort}
		}
		if !ok {
			return Result{b.trace(s, start, fallback), true, effort}
		}
		cell := b.Cell(here)
		if fringe.Holds(cell) && b.Meets(goal, terrain.Centre(cell), 0) {
			return Result{b.trace(s, start, here), false, effort}
		}
		if caught && b.Open(here) && cell.SquaredTo(guess.box.Clamp(cell)) < fallbackDistance {
			fallback, fallbackDistance = here, cell.SquaredTo(guess.box.Clamp(cell))
		}
		b.expand(s, here, cell, &guess)
	}
}

func (b *Board) expand(s *search, here terrain.Index, cell terrain.Cell, guess *estimate) {
	nodes, round, all := s.nodes, s.round, b.exits[here]
	soFar, from := nodes[here].cost, b.footings[here]
	for exits := all &^ nodes[here].passed; exits != 0; exits &= exits - 1 {
		direction := bits.TrailingZeros8(exits) & 7
		next := here + b.offsets[direction]
		n, to := &nodes[next], b.footings[next]
		cost := soFar + b.stepCost[direction>>2].between(from, to)
		if n.round == round && (n.cost <= cost || n.came >= closed) {
			continue
		}
		*n = node{cost: cost, round: round, came: uint8(direction), passed: beside[direction][all]}
		step := &b.Compass[direction]
		s.open.push(cost+guess.from(cell.X+step.X, cell.Y+step.Y, to.altitude()), next)
	}
}

func (s *search) begin(cells int) {
	if len(s.nodes) < cells {
		s.nodes = make([]node, cells)
	}
	if s.round++; s.round == 0 {
		clear(s.nodes)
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

func (b *Board) trace(s *search, start, end terrain.Index) []terrain.Index {
	b.found = b.found[:0]
	for ; end != start; end -= b.offsets[s.nodes[end].came&^closed] {
		b.found = append(b.found, end)
	}
	slices.Reverse(b.found)
	return b.found
}
