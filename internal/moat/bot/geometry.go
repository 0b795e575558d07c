package bot

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// root is exact on every processor, since IEEE 754 fixes how a square root rounds.
func root[N int | int64](n N) int { return int(math.Sqrt(float64(n))) }

func abs(n int) int { return max(n, -n) }

func distance(a, b rts.Cell) int { return root(a.SquaredTo(b)) }

func within(a, b rts.Cell, radius int) bool { return a.SquaredTo(b) <= radius*radius }

func shifted(cell rts.Cell, dx, dy int) rts.Cell { return rts.Cell{X: cell.X + dx, Y: cell.Y + dy} }

// towards goes some cells ahead from one cell in the direction of another, then some aside.
func towards(from, to rts.Cell, ahead, aside int) rts.Cell {
	dx, dy, length := to.X-from.X, to.Y-from.Y, distance(from, to)
	if length == 0 {
		dx, length = 1, 1
	}
	return shifted(from, (dx*ahead-dy*aside)/length, (dy*ahead+dx*aside)/length)
}

// square yields the cells of a square, by its lowest corner.
func square(corner rts.Cell, side int) iter.Seq[rts.Cell] {
	return func(yield func(rts.Cell) bool) {
		for y := range side {
			for x := range side {
				if !yield(shifted(corner, x, y)) {
					return
				}
			}
		}
	}
}

func around(centre rts.Cell, reach int) iter.Seq[rts.Cell] {
	return square(shifted(centre, -reach, -reach), 2*reach+1)
}

// spiral lists offsets from the nearest to the farthest.
var spiral = func() []rts.Cell {
	offsets := slices.Collect(around(rts.Cell{}, 14))
	slices.SortStableFunc(offsets, func(a, b rts.Cell) int {
		return cmp.Compare(a.SquaredTo(rts.Cell{}), b.SquaredTo(rts.Cell{}))
	})
	return offsets
}()

// group is some units or buildings of the current picture.
type group []*rts.Entity

func (g group) where(keep func(*rts.Entity) bool) group {
	var kept group
	for _, entity := range g {
		if keep(entity) {
			kept = append(kept, entity)
		}
	}
	return kept
}

func (g group) near(cell rts.Cell, radius int) group {
	return g.where(func(e *rts.Entity) bool { return within(e.Cell(), cell, radius) })
}

// ofKind keeps those of one kind.
func (g group) ofKind(kind rts.Kind) group {
	return g.where(func(e *rts.Entity) bool { return e.Kind == kind })
}

func (g group) anyNear(cell rts.Cell, radius int) bool {
	return slices.ContainsFunc(g, func(e *rts.Entity) bool { return within(e.Cell(), cell, radius) })
}

// least gives the member with the lowest cost, or nil if there is none.
func (g group) least(cost func(*rts.Entity) int) *rts.Entity {
	var best *rts.Entity
	lowest := math.MaxInt
	for _, entity := range g {
		if c := cost(entity); c < lowest {
			best, lowest = entity, c
		}
	}
	return best
}

func (g group) nearest(cell rts.Cell) *rts.Entity {
	return g.least(func(e *rts.Entity) int { return e.Cell().SquaredTo(cell) })
}

// nthNearest counts from 0.
func (g group) nthNearest(cell rts.Cell, n int) *rts.Entity {
	return slices.SortedStableFunc(slices.Values(g), func(a, b *rts.Entity) int {
		return a.Cell().SquaredTo(cell) - b.Cell().SquaredTo(cell)
	})[n]
}

// core is the cell of the member nearest to the group's median, which stragglers do not move.
func (g group) core() rts.Cell {
	xs, ys := make([]int, len(g)), make([]int, len(g))
	for i, entity := range g {
		xs[i], ys[i] = entity.Cell().X, entity.Cell().Y
	}
	slices.Sort(xs)
	slices.Sort(ys)
	return g.nearest(rts.Cell{X: xs[len(g)/2], Y: ys[len(g)/2]}).Cell()
}

// sides is the steps to a cell's four neighbours.
var sides = [4]rts.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
