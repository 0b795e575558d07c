// Package stored writes and reads the fields of journal entries, snapshots, replays and bus
// messages, and compresses them. A reader never trusts its bytes and never copies them.
package stored

import (
	"encoding/binary"
	"errors"
	"math"
)

// ErrDamaged is given for bytes that no Writer wrote.
var ErrDamaged = errors.New("a field is cut short or out of range")

// Writer appends fields to its bytes.
type Writer []byte

// Uint writes a number in as few bytes as it needs.
func (w *Writer) Uint(value uint64) { *w = binary.AppendUvarint(*w, value) }

// Int writes a number that is not negative.
func (w *Writer) Int(value int) { w.Uint(uint64(value)) }

// Signed writes any number.
func (w *Writer) Signed(value int64) { *w = binary.AppendVarint(*w, value) }

// Fixed writes eight bytes, which suits a hash.
func (w *Writer) Fixed(value uint64) { *w = binary.BigEndian.AppendUint64(*w, value) }

// Bool writes one byte.
func (w *Writer) Bool(value bool) {
	if value {
		w.Int(1)
	} else {
		w.Int(0)
	}
}

// Bytes writes a length, then the bytes.
func (w *Writer) Bytes(value []byte) {
	w.Int(len(value))
	*w = append(*w, value...)
}

// Text writes a string as Bytes would.
func (w *Writer) Text(value string) {
	w.Int(len(value))
	*w = append(*w, value...)
}

// Reader takes fields in the order in which they were written. After a fault it gives zeros, and
// Close gives the error.
type Reader struct {
	rest   []byte
	failed bool
}

// NewReader reads from data, which the values that it gives keep pointing into.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

// Close fails unless every byte was read, and read well.
func (r *Reader) Close() error {
	if r.failed || len(r.rest) > 0 {
		return ErrDamaged
	}
	return nil
}

// More reports whether bytes remain.
func (r *Reader) More() bool { return len(r.rest) > 0 }

func (r *Reader) fail() { r.rest, r.failed = nil, true }

func (r *Reader) skip(size int) bool {
	if size <= 0 || size > len(r.rest) {
		r.fail()
		return false
	}
	r.rest = r.rest[size:]
	return true
}

// Uint reads any number that is not negative.
func (r *Reader) Uint() uint64 {
	value, size := binary.Uvarint(r.rest)
	r.skip(size)
	return value
}

// Int reads a number from 0 to most.
func (r *Reader) Int(most int) int {
	value := r.Uint()
	if value > uint64(most) {
		r.fail()
		return 0
	}
	return int(value)
}

// Count reads the length of a list, which is at most the number of bytes left.
func (r *Reader) Count(most int) int {
	count := r.Int(most)
	if count > len(r.rest) {
		r.fail()
		return 0
	}
	return count
}

// Signed reads any number.
func (r *Reader) Signed() int64 {
	value, size := binary.Varint(r.rest)
	r.skip(size)
	return value
}

// Fixed reads eight bytes.
func (r *Reader) Fixed() uint64 {
	field := r.rest
	if !r.skip(8) {
		return 0
	}
	return binary.BigEndian.Uint64(field)
}

// Bool reads one byte.
func (r *Reader) Bool() bool { return r.Int(1) == 1 }

// Bytes gives nil for an empty field.
func (r *Reader) Bytes() []byte {
	size := r.Count(math.MaxInt32)
	if size == 0 {
		return nil
	}
	field := r.rest[:size:size]
	r.rest = r.rest[size:]
	return field
}

// Text reads a string.
func (r *Reader) Text() string { return string(r.Bytes()) }
