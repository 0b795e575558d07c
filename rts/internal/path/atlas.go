package path

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	blockShift, blockSide = 3, 1 << 3
	blockCells            = blockSide * blockSide
)

// atlas is a coarse graph of a board. Each block of 8×8 cells is divided into districts, which are
// linked to those that they touch. A block is worked out when a search first comes to it, and
// forgotten when its ground changes.
type atlas struct {
	across int // blocks in a row
	blocks []block
	// central lists the places of a block from its middle outwards.
	central [blockCells]place
	// inward has the steps that stay in the block, for each place, and moves what a step adds to a place.
	inward [blockCells]uint8
	moves  [8]place
	// grains is the mean cost of a step and its reverse: by side or diagonal, wet ends, and levels climbed.
	grains [2][3][steepest + 1]uint16
	// plain is shared by all blocks that are dry and level, as unexplored ones are.
	plain *districts
}

type block struct {
	// districts is nil, and links is empty, until they are worked out.
	districts *districts
	links     []link
}

// place is a cell's index in the rows of its block.
type place uint8

func placeOf(c terrain.Cell) place {
	return place(c.Y&(blockSide-1)<<blockShift | c.X&(blockSide-1))
}

func (p place) cell() terrain.Cell {
	return terrain.Cell{X: int(p % blockSide), Y: int(p / blockSide)}
}

func (b *Board) newAtlas() *atlas {
	a := &atlas{across: (b.Size + blockSide - 1) >> blockShift}
	a.blocks = make([]block, a.across*a.across)
	for p := range place(blockCells) {
		a.central[p] = p
		for direction, step := range b.Compass {
			a.moves[direction] = place(step.Y*blockSide + step.X)
			if terrain.Square(terrain.Cell{}, blockSide).Holds(p.cell().Add(step)) {
				a.inward[p] |= 1 << direction
			}
		}
	}
	fromMiddle := func(p place) int {
		return p.cell().Add(p.cell()).SquaredTo(terrain.Cell{X: blockSide - 1, Y: blockSide - 1})
	}
	slices.SortFunc(a.central[:], func(p, q place) int {
		step := p.cell().Sub(q.cell())
		return cmp.Or(fromMiddle(p)-fromMiddle(q), dot(step, b.Compass[0]), dot(step, b.Compass[1]))
	})
	for diagonal, costs := range &b.stepCost {
		for wet, ends := range [3][2]terrain.Fluid{{terrain.Dry, terrain.Dry}, {terrain.Dry, terrain.Water}, {terrain.Water, terrain.Water}} {
			for rise := range uint8(steepest + 1) {
				low, high := FootingOf(0, ends[0]), FootingOf(rise, ends[1])
				a.grains[diagonal][wet][rise] = uint16((costs.between(low, high) + costs.between(high, low)) / (2 * grain))
			}
		}
	}
	return a
}

// stepGrains is the cost of a legal step between open cells, whichever way it is taken.
func (a *atlas) stepGrains(direction int, one, other Footing) int {
	rise := abs(int(one.altitude()) - int(other.altitude()))
	if rise > steepest {
		// One of them is unexplored.
		rise = 0
	}
	return int(a.grains[direction>>2&1][one&1+other&1][rise])
}

func (a *atlas) blockAt(c terrain.Cell) *block {
	return &a.blocks[c.Y>>blockShift*a.across+c.X>>blockShift]
}

func cornerOf(c terrain.Cell) terrain.Cell {
	return terrain.Cell{X: c.X &^ (blockSide - 1), Y: c.Y &^ (blockSide - 1)}
}

// forget drops the districts of the blocks where ground has changed, and all links to them.
func (a *atlas) forget(changed terrain.Rect) {
	stale := terrain.Rect{
		Min: terrain.Cell{X: changed.Min.X >> blockShift, Y: changed.Min.Y >> blockShift},
		Max: terrain.Cell{X: changed.Max.X >> blockShift, Y: changed.Max.Y >> blockShift},
	}
	for y := max(stale.Min.Y-1, 0); y <= min(stale.Max.Y+1, a.across-1); y++ {
		for x := max(stale.Min.X-1, 0); x <= min(stale.Max.X+1, a.across-1); x++ {
			k := &a.blocks[y*a.across+x]
			k.links = k.links[:0]
			if stale.Holds(terrain.Cell{X: x, Y: y}) {
				k.districts = nil
			}
		}
	}
}
