package path

import (
	"math/bits"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// effortPerDistrict is the number of cells that take as long to examine as a district, with its upkeep in a battle.
	effortPerDistrict = 6
	// The cells of a district head for a hub that is sightline nearer to the goal.
	sightline = 32 * Level
	// These weigh, in 64ths, the straight way to that hub, what the guide found in the way, and the cost from there on.
	straightWeight, hindranceWeight, onwardWeight = 63, 28, 65
	// The estimate jumps from one district to the next, so a cell is examined again if a way to it is this much cheaper.
	worthReopening = 300
)

// guided finds a route from an open cell to a goal that can be reached: first across the atlas, then cell by
// cell through the districts that the guide has settled. They hold a way, so it never runs out of cells.
func (b *Board) guided(from terrain.Cell, goal *Goal) Result {
	g := b.newGuide(from, goal)
	defer guides.Put(g)
	effort := b.settle(g) * effortPerDistrict
	s := b.newSearch(goal, false)
	defer searches.Put(s)
	here, fringe := b.Index(from), g.goal.Grow(goal.Reach.Ceil())
	s.nodes[here] = s.round.plus(worthReopening)&^notes | started
	for cell := from; !fringe.Holds(cell) || !b.Meets(goal, terrain.Centre(cell), 0); effort++ {
		if m := g.markAt(cell); m.state >= settled {
			b.expandTowards(s, g, m, here, cell)
		} else {
			s.nodes[here] = s.round | closed
		}
		here, _ = s.popOpen()
		cell = b.Cell(here)
	}
	cells := b.trace(s, here)
	slices.Reverse(cells)
	return Result{Cells: cells[1:], Effort: effort}
}

// expandTowards is expand with the estimate of a cell's mark.
func (b *Board) expandTowards(s *search, g *guide, m *mark, here terrain.Index, cell terrain.Cell) {
	if m.state != aimed {
		g.takeAim(m)
	}
	soFar, from, all := s.nodes[here], b.footings[here], b.exits[here]
	s.nodes[here] = soFar - worthReopening<<costShift | closed
	for exits := all &^ soFar.passed(); exits != 0; exits &= exits - 1 {
		direction := bits.TrailingZeros8(exits) & 7
		next := here + b.offsets[direction]
		to := b.footings[next]
		if n := soFar.plus(b.stepCost[direction>>2].between(from, to)); n < s.nodes[next] {
			s.nodes[next] = n.by(direction, all)
			step := &b.Compass[direction]
			there := spot{int32(cell.X + step.X), int32(cell.Y + step.Y), int32(to.altitude())}
			s.open.push(n.cost()+g.length(there, m.aim)*straightWeight>>6+g.climb(there, m.aim)+m.beyond, next)
		}
	}
}

func (g *guide) takeAim(m *mark) {
	ahead := m
	for ahead.next != 0 && g.length(m.hub, ahead.hub) < sightline {
		ahead = &g.marks[ahead.next]
	}
	aim, onward := ahead.hub, ahead.cost
	if ahead.next == 0 {
		aim, onward = g.endFrom(m.hub), 0
		aim.altitude = ahead.aim.altitude
	}
	hindrance := m.cost - onward - g.length(m.hub, aim)*straightWeight>>6 - g.climb(m.hub, aim)
	m.state, m.aim, m.beyond = aimed, aim, int32((int64(hindrance)*hindranceWeight+int64(onward)*onwardWeight)>>6)
}
