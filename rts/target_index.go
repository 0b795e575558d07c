package rts

import (
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// targetIndex files entities by square of the map. It is rebuilt in every tick that needs it.
type targetIndex struct {
	across  int
	squares []square
	entries []indexEntry
	// extents bounds, by team, the cells that it is filed in. Most soldiers are far from any enemy's.
	extents [MaxSides]terrain.Rect
	teams   uint8
}

const squareShift = 2

type square struct {
	// first is an index in entries, where 0 is none. teams has a bit for each team present.
	first int32
	teams uint8
}

type indexEntry struct {
	entity       *entity
	square, next int32
}

func (x *targetIndex) init(size int) {
	x.across = size>>squareShift + 1
	x.squares = make([]square, x.across*x.across)
}

func (x *targetIndex) fill(entities []*entity) {
	x.entries = append(x.entries, indexEntry{})
	for _, e := range entities {
		// Only what an enemy sees can be a target.
		if e.seenBy&(e.seenBy-1) == 0 {
			continue
		}
		cells := terrain.Square(e.cell(), 1)
		if e.isBuilding() {
			cells = e.footprint()
		}
		if x.teams>>e.team&1 == 0 {
			x.teams, x.extents[e.team] = x.teams|1<<e.team, cells
		}
		x.extents[e.team] = x.extents[e.team].With(cells.Min).With(cells.Max)
		for y := cells.Min.Y >> squareShift; y <= cells.Max.Y>>squareShift; y++ {
			for at := y*x.across + cells.Min.X>>squareShift; at <= y*x.across+cells.Max.X>>squareShift; at++ {
				s := &x.squares[at]
				x.entries = append(x.entries, indexEntry{e, int32(at), s.first})
				s.first, s.teams = int32(len(x.entries)-1), s.teams|1<<e.team
			}
		}
	}
}

func (x *targetIndex) empty() {
	for _, entry := range x.entries {
		x.squares[entry.square] = square{}
	}
	x.entries, x.teams = x.entries[:0], 0
}

// mayHoldEnemy is false if an area holds no target for a team.
func (x *targetIndex) mayHoldEnemy(team uint8, area terrain.Rect) bool {
	for others := x.teams &^ (1 << team); others != 0; others &= others - 1 {
		if x.extents[bits.TrailingZeros8(others)].Overlaps(area) {
			return true
		}
	}
	return false
}
