package terrain

import "github.com/rejeu/rejeu/rts/internal/fixed"

// Index is a cell's place in the rows of a grid.
type Index int32

// Nowhere is the index of no cell.
const Nowhere Index = -1

// Grid is the true state of a square map.
type Grid struct {
	Size   int
	Ground []Ground
	// Built marks the cells under a building.
	Built []bool
	// Bridged holds the built cells where a moat runs on under a gate.
	Bridged map[Index]bool
	// Compass breaks ties between directions. It is drawn from the seed, so that no start is favoured.
	Compass    Compass
	reciprocal uint64
	// sideOffsets is the side steps of the compass, as differences of index.
	sideOffsets [4]Index
}

// Compass lists the four side steps, then the four diagonal ones.
type Compass [8]Cell

// Orientations is the number of ways to turn and mirror a compass.
const Orientations = 8

// NewGrid wraps ground, which is in rows.
func NewGrid(size int, ground []Ground, orientation int) *Grid {
	compass := Compass{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	for i, step := range compass {
		for range orientation % 4 {
			step = Cell{-step.Y, step.X}
		}
		if orientation >= 4 {
			step.X = -step.X
		}
		compass[i] = step
	}
	g := &Grid{Size: size, Ground: ground, Built: make([]bool, len(ground)), Bridged: map[Index]bool{},
		Compass: compass, reciprocal: 1<<32/uint64(size) + 1}
	for side, step := range compass[:4] {
		g.sideOffsets[side] = g.Index(step)
	}
	return g
}

// At gives the ground of a cell.
func (g *Grid) At(i Index) Ground { return g.Ground[i] }

// KeepsFluidOut reports whether a building bars a cell to fluid.
func (g *Grid) KeepsFluidOut(i Index) bool { return g.Built[i] && !g.Bridged[i] }

// Holds reports whether a cell is on the map.
func (g *Grid) Holds(c Cell) bool { return uint(c.X) < uint(g.Size) && uint(c.Y) < uint(g.Size) }

// Index locates a cell that is on the map.
func (g *Grid) Index(c Cell) Index { return Index(c.Y*g.Size + c.X) }

// Cell is the inverse of Index.
func (g *Grid) Cell(i Index) Cell {
	// Dividing by a multiplication is exact here, as an index times Size is under 2³².
	y := uint32(uint64(i) * g.reciprocal >> 32)
	return Cell{int(uint32(i) - y*uint32(g.Size)), int(y)}
}

// Under is the index of the cell that holds a position.
func (g *Grid) Under(p fixed.Vec) Index { return g.Index(CellAt(p)) }

// Sides yields the side neighbours of a cell that are on the map.
func (g *Grid) Sides(i Index) func(yield func(Index) bool) {
	return func(yield func(Index) bool) {
		cell := g.Cell(i)
		inland := max(uint(cell.X-1), uint(cell.Y-1)) < uint(max(g.Size-2, 0))
		for side, offset := range &g.sideOffsets {
			if (inland || g.Holds(cell.Add(g.Compass[side]))) && !yield(i+offset) {
				return
			}
		}
	}
}

// Within yields the cells of a rectangle that are on the map, row by row.
func (g *Grid) Within(r Rect) func(yield func(Cell, Index) bool) {
	return func(yield func(Cell, Index) bool) {
		for y := max(r.Min.Y, 0); y <= min(r.Max.Y, g.Size-1); y++ {
			for x := max(r.Min.X, 0); x <= min(r.Max.X, g.Size-1); x++ {
				if !yield(Cell{x, y}, Index(y*g.Size+x)) {
					return
				}
			}
		}
	}
}

// Nearest finds the cell nearest to centre in a straight line, within radius, that wanted accepts.
// A tie goes to the cell nearer to toward, then to the compass. wanted is asked only about cells
// that would beat the best so far.
func (g *Grid) Nearest(centre, toward Cell, radius int, wanted func(Index) bool) Index {
	best, bestDistance, bestTie := Nowhere, radius*radius, 1<<30
	for ring := 0; ring*ring <= bestDistance; ring++ {
		for side, outward := range g.Compass[:4] {
			along := g.Compass[(side+1)%4]
			middle := Cell{centre.X + outward.X*ring, centre.Y + outward.Y*ring}
			if !g.Holds(middle) {
				continue
			}
			for shift := min(1-ring, 0); shift <= ring; shift++ {
				cell, distance := Cell{middle.X + along.X*shift, middle.Y + along.Y*shift}, ring*ring+shift*shift
				if distance > bestDistance || !g.Holds(cell) {
					continue
				}
				tie := cell.SquaredTo(toward)
				if (distance < bestDistance || tie < bestTie) && wanted(g.Index(cell)) {
					best, bestDistance, bestTie = g.Index(cell), distance, tie
				}
			}
		}
	}
	return best
}

// Anywhere is a radius that covers the whole map from any of its cells.
func (g *Grid) Anywhere() int { return g.Size * 3 / 2 }

// CellAt is the cell that holds a position.
func CellAt(p fixed.Vec) Cell { return Cell{p.X.Floor(), p.Y.Floor()} }

// Centre is the position in the middle of a cell.
func Centre(c Cell) fixed.Vec {
	return fixed.Vec{X: fixed.FromInt(c.X) + fixed.Half, Y: fixed.FromInt(c.Y) + fixed.Half}
}
