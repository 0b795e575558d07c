package path

import (
	"math"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// grain is the unit of the atlas's costs, in thousandths of a level step.
	grain = 50
	// districtRadius is the most that it costs to walk from a cell to its hub, in grains.
	districtRadius = 10 * Level / grain
	noDistrict     = math.MaxUint8
)

// districts divides the open cells of a block. A district is all dry or all wet, and is joined
// within itself to one of its cells, the hub.
type districts struct {
	// of numbers the district of each place, and toHub is the cost from there to its hub.
	of, toHub [blockCells]uint8
	count     uint8
}

func (d *districts) hub(district uint8) (p place) {
	for d.toHub[p] != 0 || d.of[p] != district {
		p++
	}
	return p
}

// districtsAt gives those of the block that holds a cell.
func (b *Board) districtsAt(c terrain.Cell) *districts {
	k := b.atlas.blockAt(c)
	if k.districts == nil {
		k.districts = b.divide(cornerOf(c))
	}
	return k.districts
}

// blockGround is a copy of one block, with no step that leaves it. Cells off the map are built on.
type blockGround struct {
	footings [blockCells]Footing
	exits    [blockCells]uint8
}

func (b *Board) divide(corner terrain.Cell) *districts {
	var ground blockGround
	a, plain := b.atlas, true
	first := b.footings[b.Index(corner)]
	for p := range place(blockCells) {
		ground.footings[p] = builtOn
		if cell := corner.Add(p.cell()); b.Holds(cell) {
			ground.footings[p], ground.exits[p] = b.footings[b.Index(cell)], b.exits[b.Index(cell)]&a.inward[p]
		}
		plain = plain && ground.footings[p] == first&^3
	}
	if plain && a.plain != nil {
		return a.plain
	}
	d := new(districts)
	for p := range blockCells {
		d.of[p], d.toHub[p] = noDistrict, districtRadius+1
	}
	for _, p := range a.central {
		if d.of[p] == noDistrict && ground.footings[p].fluid() < terrain.Lava {
			a.addDistrict(d, &ground, p)
		}
	}
	if plain {
		a.plain = d
	}
	return d
}

// addDistrict gives a new hub all the cells that are nearer to it than to any other.
func (a *atlas) addDistrict(d *districts, ground *blockGround, hub place) {
	district := d.count
	d.count++
	d.of[hub], d.toHub[hub] = district, 0
	// Each round spreads from the places that the last one bettered.
	for due, bettered := uint64(1)<<hub, uint64(0); due != 0; due, bettered = bettered, 0 {
		for ; due != 0; due &= due - 1 {
			p := place(bits.TrailingZeros64(due)) % blockCells
			here, soFar := ground.footings[p], int(d.toHub[p])
			for exits := ground.exits[p]; exits != 0; exits &= exits - 1 {
				direction := bits.TrailingZeros8(exits) & 7
				next := (p + a.moves[direction]) % blockCells
				there := ground.footings[next]
				if cost := soFar + a.stepGrains(direction, here, there); cost < int(d.toHub[next]) && there.fluid() == here.fluid() {
					d.of[next], d.toHub[next], bettered = district, uint8(cost), bettered|1<<next
				}
			}
		}
	}
}
