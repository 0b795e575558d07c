// Package path knows which steps are legal on a map, and finds routes made of them.
//
// All that a Board keeps is a function of its survey, so a new Board on the same ground gives the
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
	MaxSlope int
	// SolidCliffs makes the Slope of a goal hold for the ground on the way to it too.
	SolidCliffs bool
	// Guided lets a long search over slopes follow the atlas.
	Guided                             bool
	Uphill, Downhill, Wading, Diagonal int32
}

// Board answers questions about walking on a grid.
type Board struct {
	*terrain.Grid
	costs  Costs
	survey Survey
	// exits has one bit for each legal step out of a cell, in compass order. It is nil until needExits.
	exits   []uint8
	offsets [8]terrain.Index
	// bitOf is the bit of a step, by its Y+1 and X+1.
	bitOf [3][3]uint8
	// footings is the middle of padded.
	footings, padded []Footing
	// stepCost is for side steps, then for diagonal ones. reverseCost is the same, for a search that
	// takes them backwards. It pays for a wet cell on leaving it, which comes to the same.
	stepCost, reverseCost [2]stepCosts
	// weight is fixed on a board of the whole map, and 0 until it is measured. A chart has a relief instead.
	weight  int32
	relief  *relief
	regions regions
	// atlas is nil until a search needs it.
	atlas *atlas
	// found holds the cells of the last route.
	found []terrain.Index
}

// NewBoard studies a whole grid, as it is or as a survey tells it if that is not nil. The caller reports
// later changes to Update.
func NewBoard(grid *terrain.Grid, costs Costs, survey Survey) *Board {
	b := newBlankBoard(grid, costs, survey)
	if survey == nil {
		b.survey = b.plainFooting
	}
	for i := range b.footings {
		b.footings[i] = b.survey(terrain.Index(i))
	}
	return b
}

func (b *Board) plainFooting(i terrain.Index) Footing {
	ground := FootingOf(b.Ground[i].Altitude, b.Ground[i].Fluid)
	if b.Built[i] {
		return ground.BuiltOn()
	}
	return ground
}

func newBlankBoard(grid *terrain.Grid, costs Costs, survey Survey) *Board {
	b := &Board{Grid: grid, costs: costs, survey: survey}
	border := slices.Repeat([]Footing{builtOn}, b.padding())
	b.padded = slices.Repeat([]Footing{Unexplored}, len(grid.Ground)+2*len(border))
	b.footings = b.padded[len(border):][:len(grid.Ground)]
	copy(b.padded, border)
	copy(b.padded[len(border)+len(b.footings):], border)
	for direction, step := range grid.Compass {
		b.offsets[direction] = grid.Index(step)
		b.bitOf[step.Y+1][step.X+1] = 1 << direction
	}
	b.priceSteps()
	b.Shed()
	return b
}

// Shed frees all that serves lines, regions and searches, which is over half of a board. It comes back when needed.
func (b *Board) Shed() { b.exits, b.regions, b.atlas = nil, regions{stale: true}, nil }

func (b *Board) priceSteps() {
	const rises = len(stepCosts{}) / 4
	for fluid, wet := range []int32{terrain.Dry: Level, terrain.Water: b.costs.Wading, terrain.Lava: lavaCost} {
		for rise := -rises / 2; rise < rises/2; rise++ {
			cost := wet
			if abs(rise) <= steepest {
				cost = wet * b.SlopeCost(rise) / Level
			}
			at, reversed := (rises+rise)%rises*4+fluid, (rises-rise)%rises*4+fluid
			b.stepCost[0][at], b.stepCost[1][at] = cost, int32(int64(cost)*int64(b.costs.Diagonal)/Level)
			b.reverseCost[0][reversed], b.reverseCost[1][reversed] = b.stepCost[0][at], b.stepCost[1][at]
		}
	}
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

// Level reports whether no cliff is known between two cells, whatever stands on them.
func (b *Board) Level(one, other terrain.Index) bool {
	return !b.Known(one) || b.near(other, b.Altitude(one), b.costs.MaxSlope)
}

// Open reports whether a cell can be stood on by choice.
func (b *Board) Open(i terrain.Index) bool { return b.footings[i].fluid() < terrain.Lava }

// Allows reports whether a step of at most one cell each way is legal. Staying put is not a step.
func (b *Board) Allows(from terrain.Index, step terrain.Cell) bool {
	if b.exits == nil {
		return b.judgeStep(from, step)
	}
	return b.exits[from]&b.bitOf[step.Y+1][step.X+1] != 0
}

// AllowsAll reports whether all eight steps out of a cell are legal.
func (b *Board) AllowsAll(from terrain.Index) bool {
	if b.exits != nil {
		return b.exits[from] == 0xff
	}
	return b.amidItsLike(from) || !slices.ContainsFunc(b.Compass[:], func(step terrain.Cell) bool { return !b.judgeStep(from, step) })
}

// amidItsLike reports whether a dry cell has eight neighbours of the same footing.
func (b *Board) amidItsLike(i terrain.Index) bool {
	if x := b.Cell(i).X; x == 0 || x == b.Size-1 {
		return false
	}
	at, here := int(i)+b.padding(), b.footings[i]
	row := [3]Footing{here, here, here}
	return here.fluid() == terrain.Dry &&
		[3]Footing(b.padded[at-b.Size-1:]) == row && [3]Footing(b.padded[at-1:]) == row && [3]Footing(b.padded[at+b.Size-1:]) == row
}

// Preload brings into the processor's cache what a step from some cells will need. The result means nothing.
func (b *Board) Preload(cells []terrain.Index) (sum int) {
	footings, exits := b.footings, b.exits
	for _, i := range cells {
		sum += int(footings[i])
		if exits != nil {
			sum += int(exits[i])
		}
	}
	return sum
}

// surcharge is what a legal step costs beyond its length.
func (b *Board) surcharge(from, to terrain.Index) int32 {
	return b.stepCost[0].between(b.footings[from], b.footings[to]) - Level
}

func abs[T ~int | ~int32 | ~int64](n T) T { return max(n, -n) }
