package vision

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	wordBytes, wordBits = 8, 64
	blockBytes          = 4 * wordBytes
	// margin lets a word be written from a little before the first cell.
	margin = wordBits
)

// Cells is a set of the cells of a map, one bit each. A whole map fits in the nearest cache.
type Cells []byte

// NewCells gives an empty set.
func NewCells(size int) Cells { return make(Cells, ((margin+size*size)/wordBits+2)*wordBytes) }

// Has reports whether a cell is in the set.
func (c Cells) Has(i terrain.Index) bool { return c.Bit(i) != 0 }

// Bit is Has as 1 or 0, for callers that would rather not branch.
func (c Cells) Bit(i terrain.Index) uint8 { return c[(i+margin)>>3] >> (i & 7) & 1 }

// Add puts a cell in the set.
func (c Cells) Add(i terrain.Index) { c[(i+margin)>>3] |= 1 << (i & 7) }

// Remove takes a cell out of the set.
func (c Cells) Remove(i terrain.Index) { c[(i+margin)>>3] &^= 1 << (i & 7) }

// from gives a cell and at least the 56 that follow it, the first in the lowest bit.
func (c Cells) from(i int) uint64 { return binary.LittleEndian.Uint64(c[(i+margin)>>3:]) >> (i & 7) }

// Run counts the cells from one on, up to limit, that are in the set if that one is, or else out of it.
func (c Cells) Run(first terrain.Index, limit int) (length int) {
	const sure = wordBits - 8
	flip := -(c.from(int(first)) & 1)
	for same := sure; same == sure && length < limit; length += same {
		same = min(bits.TrailingZeros64(c.from(int(first)+length)^flip), sure)
	}
	return min(length, limit)
}

// Outside yields, in order, the cells of this set that another lacks. It may be given them meanwhile.
func (c Cells) Outside(other Cells) iter.Seq[terrain.Index] {
	return func(yield func(terrain.Index) bool) {
		for at := c.nextOutside(other, 0); at < len(c); at = c.nextOutside(other, at+wordBytes) {
			for word := wordOutside(c[at:], other[at:]); word != 0; word &= word - 1 {
				if !yield(terrain.Index(at*8 + bits.TrailingZeros64(word) - margin)) {
					return
				}
			}
		}
	}
}

// nextOutside skips, a block at a time, the words that hold no cell outside another set.
func (c Cells) nextOutside(other Cells, at int) int {
	for ; at+blockBytes <= len(c); at += blockBytes {
		a, b := (*[blockBytes]byte)(c[at:]), (*[blockBytes]byte)(other[at:])
		if wordOutside(a[:], b[:])|wordOutside(a[8:], b[8:])|wordOutside(a[16:], b[16:])|wordOutside(a[24:], b[24:]) != 0 {
			break
		}
	}
	return at
}

func wordOutside(a, b []byte) uint64 {
	return binary.LittleEndian.Uint64(a) &^ binary.LittleEndian.Uint64(b)
}
