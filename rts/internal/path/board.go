// Package path knows which steps are legal on a map, and finds routes made of them.
//
// All that a Board keeps is a function of its grid, so a new Board on the same grid gives the
// same answers as one that followed every change.
package path

import (
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Level is the cost of one side step on level, dry ground.
const Level = 1000

// lavaCost makes a unit caught in lava take the shortest way out.
const lavaCost = 8 * Level

// steepest is the highest step that a tuning may allow.
const steepest = 2

// Costs are the multipliers of a step, in thousandths.
type Costs struct {
	MaxSlope                           int
	Uphill, Downhill, Wading, Diagonal int32
}

// Board answers questions about walking on a grid.
type Board struct {
	*terrain.Grid
	costs Costs
	// exits has one bit for each legal step out of a cell, in compass order.
	exits   []uint8
	offsets [8]terrain.Index
	// bitOf is the bit of a step, by its Y+1 and X+1.
	bitOf    [3][3]uint8
	footings []footing
	// stepCost is for side steps, then for diagonal ones.
	stepCost [2]stepCosts
	haste    int32
	regions  regions
	// found holds the cells of the last route.
	found []terrain.Index
}

// footing repeats a cell's altitude and fluid, in an eighth of the room.
type footing uint8

func footingOf(g *terrain.Ground) footing { return footing(g.Altitude<<2 | uint8(g.Fluid)) }

func (f footing) altitude() uint8 { return uint8(f >> 2) }

func (f footing) fluid() terrain.Fluid { return terrain.Fluid(f & 3) }

// stepCosts is by fluid entered, and rise + steepest.
type stepCosts [4][8]int32

func (c *stepCosts) between(from, to footing) int32 {
	return c[to.fluid()][(to.altitude()-from.altitude()+steepest)&7]
}

// Altitude is that of Ground, and quicker to reach.
func (b *Board) Altitude(i terrain.Index) int { return int(b.footings[i].altitude()) }

// Fluid is that of Ground, and quicker to reach.
func (b *Board) Fluid(i terrain.Index) terrain.Fluid { return b.footings[i].fluid() }

// NewBoard studies a grid. The caller reports later changes of it to Update.
func NewBoard(grid *terrain.Grid, costs Costs) *Board {
	b := &Board{Grid: grid, costs: costs, exits: make([]uint8, len(grid.Ground))}
	for direction, step := range grid.Compass {
		b.offsets[direction] = grid.Index(step)
		b.bitOf[step.Y+1][step.X+1] = 1 << direction
	}
	for fluid, wet := range []int32{terrain.Dry: Level, terrain.Water: costs.Wading, terrain.Lava: lavaCost} {
		for rise := -steepest; rise <= steepest; rise++ {
			cost := wet * b.SlopeCost(rise) / Level
			b.stepCost[0][fluid][rise+steepest] = cost
			b.stepCost[1][fluid][rise+steepest] = int32(int64(cost) * int64(costs.Diagonal) / Level)
		}
	}
	b.footings, b.haste = make([]footing, len(grid.Ground)), b.measureHaste()
	b.regions.init(grid.Size)
	b.study(terrain.Square(terrain.Cell{}, grid.Size))
	return b
}

// SlopeCost is the cost of a dry side step that rises by that many levels.
func (b *Board) SlopeCost(rise int) int32 {
	if rise < 0 {
		return b.costs.Downhill
	}
	cost := int32(Level)
	for range rise {
		cost = cost * b.costs.Uphill / Level
	}
	return cost
}

// breachMargin is how far round a change Update looks for a way that was there before.
const breachMargin = 3

// Update takes in a change to a cell or a footprint. It reports whether that made a breach: a way
// between two places nearby that had none near it.
func (b *Board) Update(changed terrain.Rect) (breach bool) {
	window := changed.Grow(breachMargin)
	var before, after patchLabels
	b.labelPatch(window, &before)
	b.study(changed.Grow(1))
	b.labelPatch(window, &after)
	var came [sectorSide*sectorSide + 1]uint16
	for cell := range b.Within(window) {
		if at := cell.Sub(window.Min); !window.Grow(-1).Holds(cell) {
			was, is := before[at.Y][at.X], after[at.Y][at.X]
			breach, came[is] = breach || came[is] != 0 && came[is] != was, was
		}
	}
	return breach
}

// study works out the exits of an area: side steps first, since diagonals are made of them. It is
// most of the cost of restoring a match, hence the plain loops.
func (b *Board) study(area terrain.Rect) {
	last := b.Size - 1
	area = terrain.Rect{Min: terrain.Cell{X: max(area.Min.X, 0), Y: max(area.Min.Y, 0)}, Max: terrain.Cell{X: min(area.Max.X, last), Y: min(area.Max.Y, last)}}
	west, east, north, south := b.bitOf[1][0], b.bitOf[1][2], b.bitOf[0][1], b.bitOf[2][1]
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for x, i := area.Min.X, y*b.Size+area.Min.X; x <= area.Max.X; x, i = x+1, i+1 {
			var exits uint8
			if x > 0 && b.enterable(i, i-1) {
				exits |= west
			}
			if x < last && b.enterable(i, i+1) {
				exits |= east
			}
			if y > 0 && b.enterable(i, i-b.Size) {
				exits |= north
			}
			if y < last && b.enterable(i, i+b.Size) {
				exits |= south
			}
			if exits != b.exits[i]&sideBits {
				b.regions.touch(terrain.Cell{X: x, Y: y})
			}
			b.exits[i], b.footings[i] = exits, footingOf(&b.Ground[i])
		}
	}
	for row := area.Min.Y * b.Size; row <= area.Max.Y*b.Size; row += b.Size {
		for i := row + area.Min.X; i <= row+area.Max.X; i++ {
			b.exits[i] |= b.diagonals(i)
		}
	}
}

const sideBits = 0x0f

// diagonals gives the diagonal steps whose two detours are both legal.
func (b *Board) diagonals(i int) (legal uint8) {
	exits := b.exits
	for first := range 4 {
		second := (first + 1) & 3
		a, c := uint8(1)<<first, uint8(1)<<second
		if exits[i]&(a|c) == a|c && exits[i+int(b.offsets[first])]&c != 0 && exits[i+int(b.offsets[second])]&a != 0 &&
			b.enterable(i, i+int(b.offsets[4+first])) {
			legal |= a << 4
		}
	}
	return legal
}

// enterable is the rule of one step. Lava is entered only from lava, so that it can be left.
func (b *Board) enterable(from, to int) bool {
	here, there := &b.Ground[from], &b.Ground[to]
	return uint(int(there.Altitude)-int(here.Altitude)+b.costs.MaxSlope) <= uint(2*b.costs.MaxSlope) &&
		(there.Fluid != terrain.Lava || here.Fluid == terrain.Lava) && !b.Built[from] && !b.Built[to]
}

// Open reports whether a cell can be stood on by choice.
func (b *Board) Open(i terrain.Index) bool { return !b.Built[i] && b.Fluid(i) != terrain.Lava }

// Allows reports whether a step of at most one cell each way is legal. Staying put is not a step.
func (b *Board) Allows(from terrain.Index, step terrain.Cell) bool {
	return b.exits[from]&b.bitOf[step.Y+1][step.X+1] != 0
}

// surcharge is what a legal step costs beyond its length.
func (b *Board) surcharge(from, to terrain.Index) int32 {
	return b.stepCost[0].between(b.footings[from], b.footings[to]) - Level
}

func abs[T ~int | ~int32 | ~int64](n T) T { return max(n, -n) }
