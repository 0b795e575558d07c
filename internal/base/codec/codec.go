// Package codec writes and reads compact binary forms with one description for both directions:
// a function visits the fields of a value in order, and the Codec either saves or fills them.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"reflect"
)

// Codec is one pass of writing or reading. After a fault it reads only the lowest allowed values,
// so a description needs to check Err only before it relies on what it read.
type Codec struct {
	data    []byte
	reading bool
	err     error
	// room is the memory that the lists still to be read may take, in bytes.
	room int
}

// defaultRoom is above the longest log of orders.
const defaultRoom = 80 << 20

// ErrTooLarge is wrapped by the fault of a list that is past its limit, or past the reader's room.
var ErrTooLarge = errors.New("a list is too long")

// Writer appends to data.
func Writer(data []byte) *Codec { return &Codec{data: data} }

// Reader reads data.
func Reader(data []byte) *Codec { return ReaderWithin(data, defaultRoom) }

// ReaderWithin reads data whose lists may take that many bytes of memory, all together.
func ReaderWithin(data []byte, room int) *Codec { return &Codec{data: data, reading: true, room: room} }

// Reading reports the direction.
func (c *Codec) Reading() bool { return c.reading }

// Bytes is what has been written.
func (c *Codec) Bytes() []byte { return c.data }

// Err is the first fault met.
func (c *Codec) Err() error { return c.err }

// Fail records a fault, unless there is one already.
func (c *Codec) Fail(err error) {
	if c.err == nil {
		c.err, c.data = err, nil
	}
}

// Finish ends a reading. Bytes left over are a fault.
func (c *Codec) Finish() error {
	if len(c.data) > 0 {
		c.Fail(fmt.Errorf("%d bytes are left over", len(c.data)))
	}
	return c.err
}

// Integer is any integer that fits in an int64.
type Integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int | ~int64
}

var errShort = errors.New("the data ends too soon")

// Int visits an integer. Those near zero take one byte.
func Int[T Integer](c *Codec, value *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*value))
		return
	}
	number, size := binary.Varint(c.data)
	if size <= 0 {
		c.Fail(errShort)
		*value = 0
		return
	}
	c.data, *value = c.data[size:], T(number)
	if int64(*value) != number {
		c.Fail(fmt.Errorf("%d is too large", number))
	}
}

// Ints visits several integers.
func Ints[T Integer](c *Codec, values ...*T) {
	for _, value := range values {
		Int(c, value)
	}
}

// Between visits an integer that must lie from low to high, both included.
func Between[T Integer](c *Codec, value *T, low, high T) {
	Int(c, value)
	bound(c, value, low, high)
}

// Below visits an integer from 0 up to a limit, which is left out. Those under 128 take one byte.
func Below(c *Codec, value *int, limit int) {
	// This undoes the folding of signs in Int.
	signed := *value>>1 ^ -(*value & 1)
	Int(c, &signed)
	*value = signed<<1 ^ signed>>(bits.UintSize-1)
	bound(c, value, 0, limit-1)
}

// DeltaBetween is Delta, for an integer that must lie from low to high.
func DeltaBetween[T Integer](c *Codec, value, last *T, low, high T) {
	Delta(c, value, last)
	bound(c, value, low, high)
	// The next item's bounds may come from this one, so a refused value must not stay.
	*last = *value
}

func bound[T Integer](c *Codec, value *T, low, high T) {
	if c.reading && (*value < low || *value > high) {
		if c.err == nil { // wording a fault for each item of a long list would be slow
			c.Fail(fmt.Errorf("%d is outside %d to %d", *value, low, high))
		}
		*value = low
	}
}

// Flags visits up to six booleans, as one byte.
func Flags(c *Codec, flags ...*bool) {
	var packed uint8
	for i, flag := range flags {
		if *flag {
			packed |= 1 << i
		}
	}
	Between(c, &packed, 0, 1<<len(flags)-1)
	if c.reading {
		for i, flag := range flags {
			*flag = packed>>i&1 != 0
		}
	}
}

// Length visits the length of a slice, and makes the slice when reading, in its own room if it is
// empty. Every item must take at least one byte, so that a short input cannot ask for much memory.
func Length[T any](c *Codec, items *[]T, limit int) {
	length := len(*items)
	Int(c, &length)
	if !c.reading || length == 0 {
		return
	}
	itemBytes := max(int(reflect.TypeFor[T]().Size()), 1)
	switch most := min(limit, c.room/itemBytes); {
	case length > limit, length > most && length <= len(c.data):
		c.Fail(fmt.Errorf("%w: %d items, where %d fit", ErrTooLarge, length, most))
	case length < 0 || length > len(c.data):
		c.Fail(fmt.Errorf("%d items cannot be in %d bytes", length, len(c.data)))
	default:
		c.room -= length * itemBytes
		if len(*items) > 0 || cap(*items) < length {
			*items = make([]T, length)
		}
		*items = (*items)[:length]
	}
}

// Slice visits a slice of at most limit items.
func Slice[T any](c *Codec, items *[]T, limit int, visit func(*T)) {
	Length(c, items, limit)
	for i := range *items {
		visit(&(*items)[i])
	}
}

// Delta visits an integer as its difference from the last one, which it then replaces.
func Delta[T Integer](c *Codec, value, last *T) {
	step := *value - *last
	Int(c, &step)
	if c.reading {
		*value = *last + step
	}
	*last = *value
}
