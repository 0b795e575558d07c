// Package path knows which steps are legal on a map, and finds routes made of them.
//
// All that a Board keeps is a function of its grid, so a new Board on the same grid gives the
// same answers as one that followed every change.
package path

import (
	"slices"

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
	// climbs is all ones for each rise, as a byte, that can be walked.
	climbs [256]uint8
	// stepCost is for side steps, then for diagonal ones. reverseCost is the same, for a search that
	// takes them backwards. It pays for a wet cell on leaving it, which comes to the same.
	stepCost, reverseCost [2]stepCosts
	weight                int32
	regions               regions
	// found holds the cells of the last route.
	found []terrain.Index
}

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
	for diagonal := range b.stepCost {
		for fluid := range b.stepCost[diagonal] {
			b.reverseCost[diagonal][fluid] = b.stepCost[diagonal][fluid]
			slices.Reverse(b.reverseCost[diagonal][fluid][:2*steepest+1])
		}
	}
	for rise := -costs.MaxSlope; rise <= costs.MaxSlope; rise++ {
		b.climbs[uint8(rise)] = 0xff
	}
	b.footings, b.weight = make([]footing, len(grid.Ground)), b.measureWeight()
	b.regions.init(grid.Size)
	b.Study(terrain.Square(terrain.Cell{}, grid.Size))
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
	b.Study(changed)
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

// Study takes in a change with no thought of breaches. It is most of the cost of restoring a
// match, hence the plain loops. Side steps come first, since diagonals are made of them.
func (b *Board) Study(changed terrain.Rect) {
	last, size := b.Size-1, b.Size
	whole := terrain.Square(terrain.Cell{}, size)
	area := terrain.Rect{Min: whole.Clamp(changed.Grow(1).Min), Max: whole.Clamp(changed.Grow(1).Max)}
	footings := b.footings
	for row := area.Min.Y * size; row <= area.Max.Y*size; row += size {
		for i := row + area.Min.X; i <= row+area.Max.X; i++ {
			footings[i] = footingOf(&b.Ground[i], b.Built[i])
		}
	}
	west, east, north, south := b.bitOf[1][0], b.bitOf[1][2], b.bitOf[0][1], b.bitOf[2][1]
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for x, i := area.Min.X, y*size+area.Min.X; x <= area.Max.X; x, i = x+1, i+1 {
			here, exits := footings[i], uint8(0)
			if x > 0 {
				exits |= west & b.enterable(here, footings[i-1])
			}
			if x < last {
				exits |= east & b.enterable(here, footings[i+1])
			}
			if y > 0 {
				exits |= north & b.enterable(here, footings[i-size])
			}
			if y < last {
				exits |= south & b.enterable(here, footings[i+size])
			}
			if exits != b.exits[i]&sideBits {
				b.regions.touch(terrain.Cell{X: x, Y: y})
			}
			b.exits[i] = exits
		}
	}
	for first := range 4 {
		b.addDiagonals(area, first)
	}
}

const sideBits = 0x0f

// addDiagonals allows the diagonal between a side step and the next, where both detours are legal.
func (b *Board) addDiagonals(area terrain.Rect, first int) {
	exits, second := b.exits, (first+1)&3
	a, c := uint8(1)<<first, uint8(1)<<second
	alongA, alongC := int(b.offsets[first]), int(b.offsets[second])
	for row := area.Min.Y * b.Size; row <= area.Max.Y*b.Size; row += b.Size {
		for i := row + area.Min.X; i <= row+area.Max.X; i++ {
			if exits[i]&(a|c) == a|c && exits[i+alongA]&c != 0 && exits[i+alongC]&a != 0 {
				exits[i] |= a << 4 & b.enterable(b.footings[i], b.footings[i+alongA+alongC])
			}
		}
	}
}

// enterable is all ones for a legal step, and else zero.
func (b *Board) enterable(from, to footing) uint8 {
	return b.climbs[to.altitude()-from.altitude()] & entries[from.fluid()][to.fluid()]
}

// entries is by the fluid left and the fluid entered. Lava is entered only from lava, so that it can be left.
var entries = [4][4]uint8{
	terrain.Dry:   {terrain.Dry: 0xff, terrain.Water: 0xff},
	terrain.Water: {terrain.Dry: 0xff, terrain.Water: 0xff},
	terrain.Lava:  {terrain.Dry: 0xff, terrain.Water: 0xff, terrain.Lava: 0xff},
}

// Open reports whether a cell can be stood on by choice.
func (b *Board) Open(i terrain.Index) bool { return b.footings[i].fluid() < terrain.Lava }

// Allows reports whether a step of at most one cell each way is legal. Staying put is not a step.
func (b *Board) Allows(from terrain.Index, step terrain.Cell) bool {
	return b.exits[from]&b.bitOf[step.Y+1][step.X+1] != 0
}

// surcharge is what a legal step costs beyond its length.
func (b *Board) surcharge(from, to terrain.Index) int32 {
	return b.stepCost[0].between(b.footings[from], b.footings[to]) - Level
}

func abs[T ~int | ~int32 | ~int64](n T) T { return max(n, -n) }
