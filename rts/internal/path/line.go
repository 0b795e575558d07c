package path

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Line reports whether a straight line can be walked, and what slopes and fluids add to its cost.
// Wherever the line turns a corner of cells, the diagonal must be legal too, since one tick may
// cross both edges.
func (b *Board) Line(from, to fixed.Vec) (surcharge int32, ok bool) {
	b.needExits()
	cell, end := terrain.CellAt(from), terrain.CellAt(to)
	stepX, toEdgeX := towardsEdge(from.X, to.X)
	stepY, toEdgeY := towardsEdge(from.Y, to.Y)
	spanX, spanY := int64(abs(to.X-from.X)), int64(abs(to.Y-from.Y))
	bitX, bitY, diagonal := b.bitOf[1][stepX+1], b.bitOf[stepY+1][1], b.bitOf[stepY+1][stepX+1]
	// Negative while the next vertical edge comes before the next horizontal one.
	balance := toEdgeX*spanY - toEdgeY*spanX

	here, previous, lastBit := b.Index(cell), terrain.Nowhere, uint8(0)
	for cell != end {
		bit, next := bitY, here+terrain.Index(stepY*b.Size)
		if cell.Y == end.Y || cell.X != end.X && balance < 0 {
			bit, next = bitX, here+terrain.Index(stepX)
			cell.X, balance = cell.X+stepX, balance+spanY<<16
		} else {
			cell.Y, balance = cell.Y+stepY, balance-spanX<<16
		}
		if b.exits[here]&bit == 0 || previous != terrain.Nowhere && bit != lastBit && b.exits[previous]&diagonal == 0 {
			return 0, false
		}
		surcharge += b.surcharge(here, next)
		previous, here, lastBit = here, next, bit
	}
	return surcharge, true
}

// Clear reports whether a straight line can be walked, for no more than a surcharge.
func (b *Board) Clear(from, to fixed.Vec, allowed int32) bool {
	surcharge, ok := b.Line(from, to)
	return ok && surcharge <= allowed
}

func towardsEdge(from, to fixed.Num) (step int, distance int64) {
	inside := int64(from & (fixed.One - 1))
	if to < from {
		return -1, inside
	}
	return 1, int64(fixed.One) - inside
}

// LegCells is the longest straight leg of a route.
const LegCells = 10

// Straighten cuts a route of cells down to the turns of straight legs that cost no more.
// It works in place, and keeps the last cell.
func (b *Board) Straighten(from fixed.Vec, cells []terrain.Index) []terrain.Index {
	turns, anchor := cells[:0], b.Under(from)
	for start := 0; start < len(cells); {
		end, surcharge := start, int32(0)
		for i, previous := start, anchor; i < min(len(cells), start+LegCells); i++ {
			surcharge += b.surcharge(previous, cells[i])
			previous = cells[i]
			if i == start {
				continue
			}
			direct, ok := b.Line(from, terrain.Centre(b.Cell(cells[i])))
			if !ok {
				break
			}
			if direct <= surcharge {
				end = i
			}
		}
		anchor, start = cells[end], end+1
		turns, from = append(turns, anchor), terrain.Centre(b.Cell(anchor))
	}
	return turns
}
