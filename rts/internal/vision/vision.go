// Package vision works out which cells the eyes of one team see.
package vision

import (
	"encoding/binary"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// MaxRadius is the farthest that an eye can see. A row of its disc must fit in a word.
const MaxRadius = 24

// Field is a union of discs. Drawing them all again, a row at a time, is quicker than keeping a
// count for each cell.
type Field struct {
	Cells
	size int
}

// NewField starts with nothing in sight.
func NewField(size int) Field { return Field{NewCells(size), size} }

// discs holds the rows of the disc of each radius, with the leftmost column in the lowest bit.
var discs = func() (table [MaxRadius + 1][]uint64) {
	for radius := range table {
		for dy := -radius; dy <= radius; dy++ {
			var row uint64
			for dx := -radius; dx <= radius; dx++ {
				if dx*dx+dy*dy <= radius*radius {
					row |= 1 << (dx + radius)
				}
			}
			table[radius] = append(table[radius], row)
		}
	}
	return table
}()

// Open adds the cells with dx² + dy² ≤ radius² around an eye.
func (f *Field) Open(eye terrain.Cell, radius int) {
	cells, size, left, top := f.Cells, f.size, eye.X-radius, eye.Y-radius
	onMap := ^uint64(0) << max(-left, 0) &^ (^uint64(0) << (size - left))
	bit := uint(margin + max(top, 0)*size + left)
	for _, row := range discs[radius][max(-top, 0):min(2*radius+1, size-top)] {
		word := cells[bit>>3 : bit>>3+wordBytes : bit>>3+wordBytes]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|row&onMap<<(bit&7))
		bit += uint(size)
	}
}

// HasAny reports whether any cell of a building's footprint is in sight.
func (f *Field) HasAny(footprint terrain.Rect) bool {
	var seen uint64
	for y := footprint.Min.Y; y <= footprint.Max.Y; y++ {
		seen |= f.from(y*f.size + footprint.Min.X)
	}
	return seen&(2<<(footprint.Max.X-footprint.Min.X)-1) != 0
}
