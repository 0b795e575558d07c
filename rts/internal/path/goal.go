package path

import (
	"cmp"
	"math"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// AnySlope is the Slope of a goal that can be reached from any altitude.
const AnySlope = 255

// Goal is the set of places within Reach of a box.
type Goal struct {
	Min, Max fixed.Vec
	Reach    fixed.Num
	// Slope is the greatest difference of altitude with the nearest cell of the box.
	Slope uint8
	// Firm leaves out the cells that are dug too deep, or raised too high, to leave.
	Firm bool
	// Shunned leaves out the cells on some sides of the box.
	Shunned Around
}

// Point is the goal of coming within reach of a position.
func Point(p fixed.Vec, reach fixed.Num) Goal {
	return Goal{Min: p, Max: p, Reach: reach, Slope: AnySlope}
}

// Area is the goal of coming within reach of the edge of some cells.
func Area(cells terrain.Rect, reach fixed.Num) Goal {
	return Goal{
		Min:   fixed.Vec{X: fixed.FromInt(cells.Min.X), Y: fixed.FromInt(cells.Min.Y)},
		Max:   fixed.Vec{X: fixed.FromInt(cells.Max.X+1) - 1, Y: fixed.FromInt(cells.Max.Y+1) - 1},
		Reach: reach, Slope: AnySlope,
	}
}

// Nearest is the point of the box that is nearest to p.
func (g *Goal) Nearest(p fixed.Vec) fixed.Vec {
	return fixed.Vec{X: min(max(p.X, g.Min.X), g.Max.X), Y: min(max(p.Y, g.Min.Y), g.Max.Y)}
}

// Cells is the cells that the box touches.
func (g *Goal) Cells() terrain.Rect {
	return terrain.Rect{Min: terrain.CellAt(g.Min), Max: terrain.CellAt(g.Max)}
}

// Meets reports whether a position satisfies a goal, with slack to spare in its reach.
func (b *Board) Meets(g *Goal, p fixed.Vec, slack fixed.Num) bool {
	nearest := g.Nearest(p)
	if nearest.Sub(p).Squared() > max(g.Reach-slack, 0).Squared() {
		return false
	}
	if g.Shunned != 0 && g.Shunned.Has(terrain.CellAt(p).Sub(terrain.CellAt(nearest))) {
		return false
	}
	here := b.Under(p)
	if !b.Known(here) {
		return true
	}
	if g.Slope != AnySlope && !b.Touches(terrain.CellAt(p), terrain.CellAt(nearest), int(g.Slope)) {
		return false
	}
	return !g.Firm || abs(int(b.Ground[here].Original)-b.Altitude(here)) <= b.costs.MaxSlope
}

// Touches reports whether a hand gets from a known cell to one nearby, with no more than slope levels between them.
func (b *Board) Touches(from, to terrain.Cell, slope int) bool {
	altitude, there := b.Altitude(b.Index(from)), b.Index(to)
	if !b.costs.SolidCliffs {
		return b.near(there, altitude, slope)
	}
	// A building's walls span the earthwork under it, which nobody can undo while it stands.
	if b.Blocked(there) && b.Known(there) {
		floor, original := b.Altitude(there), int(b.Ground[there].Original)
		if altitude < min(floor, original)-slope || altitude > max(floor, original)+slope {
			return false
		}
	} else if !b.near(there, altitude, slope) {
		return false
	}
	return b.levelBetween(from, to, altitude, slope)
}

// levelBetween reports whether side steps lead straight from one cell to another, over ground that is near an altitude.
func (b *Board) levelBetween(from, to terrain.Cell, altitude, slope int) bool {
	for way := to.Sub(from); abs(way.X)+abs(way.Y) > 1; way = to.Sub(from) {
		next, other := from.Add(terrain.Cell{X: cmp.Compare(way.X, 0)}), from.Add(terrain.Cell{Y: cmp.Compare(way.Y, 0)})
		if abs(way.Y) > abs(way.X) {
			next, other = other, next
		}
		switch {
		case b.near(b.Index(next), altitude, slope):
			from = next
		case other != from && b.near(b.Index(other), altitude, slope):
			from = other
		default:
			return false
		}
	}
	return true
}

// near reports whether a cell may be within slope levels of an altitude.
func (b *Board) near(i terrain.Index, altitude, slope int) bool {
	return !b.Known(i) || abs(b.Altitude(i)-altitude) <= slope
}

// Reaches reports whether a goal can be walked to. From lava, which joins no region, it is hopeful.
func (b *Board) Reaches(from terrain.Cell, g *Goal) bool {
	if !b.Open(b.Index(from)) {
		return true
	}
	// While a team explores, its regions go stale in most ticks. A glance then spares working them out.
	if b.regions.stale && b.reachesAtAGlance(from, g) {
		return true
	}
	region := b.region(from)
	if middle := terrain.CellAt(g.Min); b.region(middle) == region && b.Meets(g, terrain.Centre(middle), 0) {
		return true
	}
	for cell := range b.Within(g.Cells().Grow(g.Reach.Ceil())) {
		if b.region(cell) == region && b.Meets(g, terrain.Centre(cell), 0) {
			return true
		}
	}
	return false
}

// reachesAtAGlance reports whether a goal is met on the spot, or at the end of a straight line.
func (b *Board) reachesAtAGlance(from terrain.Cell, g *Goal) bool {
	here, aim := terrain.Centre(from), b.ApproachPoint(g, from)
	return b.Meets(g, here, 0) || b.Meets(g, aim, 0) && b.Clear(here, aim, math.MaxInt32)
}

// ApproachPoint is the centre of a goal's nearest cell or, for a building, of the one in front of it.
func (b *Board) ApproachPoint(g *Goal, from terrain.Cell) fixed.Vec {
	cells := g.Cells()
	if b.Blocked(b.Index(cells.Min)) {
		cells = cells.Grow(1)
	}
	return terrain.Centre(cells.Clamp(from))
}

// Around is a set of the nine places around a box and in it.
type Around uint16

// AllAround is every place.
const AllAround Around = 1<<9 - 1

// With adds the place that lies in the direction of a step.
func (a Around) With(step terrain.Cell) Around {
	return a | 1<<(3*(cmp.Compare(step.Y, 0)+1)+cmp.Compare(step.X, 0)+1)
}

// Has reports whether the set holds the place that lies in the direction of a step.
func (a Around) Has(step terrain.Cell) bool { return a.With(step) == a }
