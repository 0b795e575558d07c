// Package zone divides a map into squares of 8×8 cells, so that "is anything near here?" takes a few words to answer.
package zone

import (
	"iter"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// Shift turns a coordinate of a cell into that of its zone.
	Shift = 3
	// Side is the width of a zone, in cells.
	Side = 1 << Shift
	// Across is the zones in a row of the largest map.
	Across = 64
)

// Set is a set of zones: a word for each row, and a bit for each column.
type Set [Across]uint64

// Span is the zones that a rectangle of cells touches.
type Span struct {
	Left, Top, Bottom int
	Columns           uint64
}

// Over gives the zones under some cells. Those may overhang the map, but not miss it.
func Over(cells terrain.Rect) Span {
	return between(cells.Min.X, cells.Min.Y, cells.Max.X, cells.Max.Y)
}

// Around gives the zones under a square, which reaches some cells from the one at its centre.
func Around(x, y, reach int) Span { return between(x-reach, y-reach, x+reach, y+reach) }

func between(left, top, right, bottom int) Span {
	first, last := uint(max(left, 0)>>Shift), uint(min(right>>Shift, Across-1))
	return Span{int(first), max(top, 0) >> Shift, min(bottom>>Shift, Across-1), 2<<(last%Across) - 1<<(first%Across)}
}

// Add puts in the zone of a cell.
func (s *Set) Add(c terrain.Cell) { s[uint(c.Y)>>Shift%Across] |= 1 << (uint(c.X) >> Shift % Across) }

// Has reports whether the zone of a cell is in the set.
func (s *Set) Has(c terrain.Cell) bool {
	return s[uint(c.Y)>>Shift%Across]>>(uint(c.X)>>Shift%Across)&1 != 0
}

// AddAll puts in some zones. Most spans have up to four rows, which need no loop whose end could be mispredicted.
func (s *Set) AddAll(span Span) {
	for y := span.Top + 3; y < span.Bottom; y++ {
		s[y] |= span.Columns
	}
	s[uint(span.Top)%Across] |= span.Columns
	s[uint(min(span.Top+1, span.Bottom))%Across] |= span.Columns
	s[uint(min(span.Top+2, span.Bottom))%Across] |= span.Columns
	s[uint(span.Bottom)%Across] |= span.Columns
}

// HasAny reports whether one of some zones is in the set.
func (s *Set) HasAny(span Span) bool {
	columns := s[uint(span.Top)%Across] | s[uint(span.Bottom)%Across]
	for y := span.Top + 1; y < span.Bottom; y++ {
		columns |= s[y]
	}
	return columns&span.Columns != 0
}

// Within gives the zones of the set in a span of up to 8×8: a byte for each row, and a bit for each column.
func (s *Set) Within(span Span) uint64 {
	top, left := uint(span.Top), uint(span.Left)%Across
	row := func(y uint) uint64 { return s[(top+y)%Across] & span.Columns >> left << (y * 8 % 64) }
	zones, last := row(0)|row(1)|row(2)|row(3), uint(span.Bottom)-top
	for y := uint(4); y <= last; y++ {
		zones |= row(y)
	}
	return zones & (0x100<<(last*8%64) - 1)
}

// First is the column and the row of the first of the zones that Within gave.
func (span Span) First(zones uint64) (column, row int) {
	bit := bits.TrailingZeros64(zones)
	return span.Left + bit&7, span.Top + bit>>3
}

// All yields the column and the row of each zone.
func (s *Set) All() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for y := range s {
			for row := s[y]; row != 0; row &= row - 1 {
				if !yield(bits.TrailingZeros64(row), y) {
					return
				}
			}
		}
	}
}

// Meets reports whether two sets share a zone.
func (s *Set) Meets(other *Set) bool {
	var shared uint64
	for y := range s {
		shared |= s[y] & other[y]
	}
	return shared != 0
}
