package rts

import (
	"errors"
	"strings"
)

// Packed is rows of small numbers, one after the other. Its text form is Base64 VLQ, as in source
// maps: a number is its magnitude times two, plus one if negative, in digits of five bits, lowest
// first; a digit has 32 added if another follows, and is written in the Base64 alphabet.
type Packed []int32

const (
	vlqAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	vlqBits     = 5
	vlqMore     = 1 << vlqBits
)

// MarshalText implements encoding.TextMarshaler.
func (p Packed) MarshalText() ([]byte, error) {
	text := make([]byte, 0, len(p)*3/2)
	for _, number := range p {
		rest := uint64(number) << 1
		if number < 0 {
			rest = uint64(-int64(number))<<1 | 1
		}
		for ; rest >= vlqMore; rest >>= vlqBits {
			text = append(text, vlqAlphabet[rest%vlqMore+vlqMore])
		}
		text = append(text, vlqAlphabet[rest])
	}
	return text, nil
}

var errBadPacked = errors.New("packed numbers are not Base64 VLQ")

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Packed) UnmarshalText(text []byte) error {
	*p = make(Packed, 0, len(text))
	value, shift := int64(0), 0
	for _, letter := range text {
		digit := strings.IndexByte(vlqAlphabet, letter)
		if digit < 0 || shift > 32 {
			return errBadPacked
		}
		value, shift = value|int64(digit%vlqMore)<<shift, shift+vlqBits
		if digit < vlqMore {
			*p = append(*p, int32(value>>1*(1-value&1*2)))
			value, shift = 0, 0
		}
	}
	if shift > 0 {
		return errBadPacked
	}
	return nil
}

// Widths of the rows of a view.
const (
	moveWidth   = 3
	healthWidth = 2
	actWidth    = 6
	fundsWidth  = 10
)

// rowWriter adds rows that start with a handle, written as its difference from the last row's.
type rowWriter struct {
	rows Packed
	last Handle
}

func (w *rowWriter) add(id Handle, values ...int32) {
	w.rows, w.last = append(append(w.rows, int32(id-w.last)), values...), id
}

// addMove is add for the commonest rows, and is quicker.
func (w *rowWriter) addMove(id Handle, dx, dy int32) {
	w.rows, w.last = append(w.rows, int32(id-w.last), dx, dy), id
}

// take gives the rows so far, which hold until the next add, and starts afresh.
func (w *rowWriter) take() Packed {
	rows := w.rows
	w.rows, w.last = w.rows[:0], 0
	return rows
}

// clone gives nil for no rows.
func (p Packed) clone() Packed { return append(Packed(nil), p...) }

// eachRow reads what a rowWriter wrote.
func (p Packed) eachRow(width int, read func(id Handle, values []int32)) {
	for id := Handle(0); len(p) >= width; p = p[width:] {
		id += Handle(p[0])
		read(id, p[1:width])
	}
}

func (p Packed) withStock(s Stock) Packed {
	return append(p, int32(s.Wood), int32(s.Stone), int32(s.Energy), int32(s.Food))
}

func unpackStock(p Packed) Stock { return Stock{int(p[0]), int(p[1]), int(p[2]), int(p[3])} }
