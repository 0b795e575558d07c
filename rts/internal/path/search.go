package path

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// search is an A* that can be put aside and taken up again.
type search struct {
	nodes []node
	// round is a node of this search with no cost.
	round node
	open  frontier

	goal  Goal
	guess estimate
	// costs is the board's, for side steps and diagonal ones, or their reverse for a search from the end.
	costs *[2]stepCosts
	// first is the cost that it expected of the whole route, at the start.
	first  int32
	effort int
}

// All boards share their searches, which are then small in number and warm in the cache.
var searches = sync.Pool{New: func() any { return new(search) }}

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

// newSearch starts from no cell yet. The caller gives it back to searches.
func (b *Board) newSearch(goal *Goal, backwards bool) *search {
	b.needExits()
	s, _ := searches.Get().(*search)
	if len(s.nodes) < len(b.Ground) {
		s.nodes, s.round = make([]node, len(b.Ground)), 0
	}
	if s.round == 0 {
		s.round = lastRound
		for i := range s.nodes {
			s.nodes[i] = lastRound
		}
	}
	s.round -= oneRound
	s.open.reset()
	s.goal, s.guess, s.costs = *goal, b.newEstimate(goal), &b.stepCost
	if backwards {
		s.guess.climb, s.costs = -1, &b.reverseCost
	}
	s.first, s.effort = NoLimit, 0
	return s
}

func (b *Board) startAt(s *search, cell terrain.Cell) {
	i := b.Index(cell)
	cost := s.guess.from(cell.X, cell.Y, b.footings[i].altitude())
	s.nodes[i], s.first = s.round|started, min(s.first, cost)
	s.open.push(cost, i)
}

// advance searches until it meets the goal, or has examined limit cells in all, or all that it can.
func (b *Board) advance(s *search, limit int) (end terrain.Index, met bool) {
	fringe := s.guess.box.Grow(s.goal.Reach.Ceil())
	for ; s.effort < limit; s.effort++ {
		here, ok := s.popOpen()
		if !ok {
			break
		}
		cell := b.Cell(here)
		if fringe.Holds(cell) && b.Meets(&s.goal, terrain.Centre(cell), 0) {
			return here, true
		}
		b.expand(s, here, cell)
	}
	return terrain.Nowhere, false
}

// detour is how much dearer than at first the route now seems.
func (s *search) detour() int32 { return s.open.lowest<<bucketShift - s.first }

func (b *Board) expand(s *search, here terrain.Index, cell terrain.Cell) {
	nodes, footings, all := s.nodes, b.footings, b.exits[here]
	soFar, from := nodes[here], footings[here]
	// No way beats one of no cost, so no cell is examined twice.
	nodes[here] = s.round | soFar&notes | closed
	for exits := all &^ soFar.passed(); exits != 0; exits &= exits - 1 {
		direction := bits.TrailingZeros8(exits) & 7
		next := here + b.offsets[direction]
		to := footings[next]
		if n := soFar.plus(s.costs[direction>>2].between(from, to)); n < nodes[next] {
			nodes[next] = n.by(direction, all)
			step := &b.Compass[direction]
			s.open.push(n.cost()+s.guess.from(cell.X+step.X, cell.Y+step.Y, to.altitude()), next)
		}
	}
}

// popOpen gives the most promising cell. A cell may be queued several times, at falling costs.
func (s *search) popOpen() (terrain.Index, bool) {
	for s.open.size > 0 {
		if cell := s.open.pop(); s.nodes[cell]&closed == 0 {
			return cell, true
		}
	}
	return terrain.Nowhere, false
}

// trace lists the cells from one that a search has reached back to where it started, both included.
func (b *Board) trace(s *search, end terrain.Index) []terrain.Index {
	for b.found = append(b.found[:0], end); s.nodes[end]&started == 0; b.found = append(b.found, end) {
		end -= b.offsets[s.nodes[end].came()]
	}
	return b.found
}
