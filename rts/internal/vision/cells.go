package vision

import (
	"encoding/binary"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const wordBytes, wordBits = 8, 64

// Cells is a set of the cells of a map, one bit each. A whole map fits in the nearest cache.
type Cells []byte

// NewCells gives an empty set.
func NewCells(size int) Cells { return make(Cells, (size*size/wordBits+2)*wordBytes) }

// Has reports whether a cell is in the set.
func (c Cells) Has(i terrain.Index) bool { return c[i>>3]>>(i&7)&1 != 0 }

// Add puts a cell in the set.
func (c Cells) Add(i terrain.Index) { c[i>>3] |= 1 << (i & 7) }

// Remove takes a cell out of the set.
func (c Cells) Remove(i terrain.Index) { c[i>>3] &^= 1 << (i & 7) }

// from gives a cell and at least the 56 that follow it, the first in the lowest bit.
func (c Cells) from(i int) uint64 { return binary.LittleEndian.Uint64(c[i>>3:]) >> (i & 7) }

// Run counts the cells from one on, up to limit, that are in the set if that one is, or else out of it.
func (c Cells) Run(first terrain.Index, limit int) (length int) {
	const sure = wordBits - 8
	flip := -(c.from(int(first)) & 1)
	for same := sure; same == sure && length < limit; length += same {
		same = min(bits.TrailingZeros64(c.from(int(first)+length)^flip), sure)
	}
	return min(length, limit)
}
