package rts

import (
	"encoding/binary"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// cellMap is a set of the cells of any map, to be filled, asked about a few rows at a time, and cleared.
type cellMap struct {
	// rows have room to read a word from any cell.
	rows [MaxSize][MaxSize/8 + 8]byte
	// used has a bit for each band of rows that may hold a cell.
	used uint64
}

const bandRows = MaxSize / 64

// window is a rectangle of cells, up to 56 wide.
type window struct {
	left, top, bottom uint
	columns           uint64
}

// windowOn is the cells that a square around a position touches.
func windowOn(centre fixed.Vec, radius fixed.Num) window {
	left := uint(max(centre.X-radius, 0).Floor())
	return window{
		left, uint(max(centre.Y-radius, 0).Floor()), min(uint((centre.Y + radius).Floor()), MaxSize-1),
		2<<((uint((centre.X+radius).Floor())-left)%64) - 1,
	}
}

func (s *cellMap) has(c Cell) bool {
	return s.rows[uint(c.Y)%MaxSize][uint(c.X)%MaxSize/8]>>(uint(c.X)%8)&1 != 0
}

func (s *cellMap) add(c Cell) {
	s.rows[uint(c.Y)%MaxSize][uint(c.X)%MaxSize/8] |= 1 << (uint(c.X) % 8)
	s.used |= 1 << (uint(c.Y) % MaxSize / bandRows)
}

func (s *cellMap) addAll(w window) {
	for y := w.top; y <= w.bottom; y++ {
		word := s.rows[y%MaxSize][w.left%MaxSize/8:]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|w.columns<<(w.left%8))
	}
	s.used |= 2<<(w.bottom/bandRows%64) - 1<<(w.top/bandRows%64)
}

// row has a bit for each cell of the set in one row of a window.
func (s *cellMap) row(w window, y uint) uint64 {
	return binary.LittleEndian.Uint64(s.rows[y%MaxSize][w.left%MaxSize/8:]) >> (w.left % 8) & w.columns
}

// patch is row for all of a window of up to 8×8 cells, with a byte for each row.
func (s *cellMap) patch(w window) uint64 {
	// Most windows have up to four rows, which are quicker read than counted.
	cells := s.row(w, w.top) | s.row(w, w.top+1)<<8 | s.row(w, w.top+2)<<16 | s.row(w, w.top+3)<<24
	for y := w.top + 4; y <= w.bottom; y++ {
		cells |= s.row(w, y) << ((y - w.top) * 8 % 64)
	}
	return cells & (0x100<<((w.bottom-w.top)*8%64) - 1)
}

func (s *cellMap) clear() {
	for ; s.used != 0; s.used &= s.used - 1 {
		clear(s.rows[bits.TrailingZeros64(s.used)*bandRows:][:bandRows])
	}
}
