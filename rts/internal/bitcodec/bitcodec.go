// Package bitcodec writes and reads streams of bits with one description for both directions: a
// function visits the fields of a value in order, and the Codec either saves or fills them.
//
// Bits fill each byte from its lowest. A number is an exponential Golomb code of some order: z
// zeros, a one, then z+order bits to add to (2^z - 1) << order. A higher order suits larger numbers.
package bitcodec

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// Codec is one pass of writing or reading. After a fault it reads only zeros.
type Codec struct {
	data []byte
	// word holds the bits that are not in data yet, or that were just taken from it.
	word    uint64
	held    uint
	reading bool
	err     error
}

const (
	numberBits = 32
	widest     = 56
)

var (
	errShort    = errors.New("the data ends too soon")
	errLeftOver = errors.New("data is left over")
	errRange    = errors.New("a number is out of range")
)

// Writer appends to data.
func Writer(data []byte) Codec { return Codec{data: data} }

// Reader reads data.
func Reader(data []byte) Codec { return Codec{data: data, reading: true} }

// Reading reports the direction.
func (c *Codec) Reading() bool { return c.reading }

// Bytes ends a writing, and fills its last byte with zeros.
func (c *Codec) Bytes() []byte {
	if c.held > 0 {
		return append(c.data, byte(c.word))
	}
	return c.data
}

// Finish ends a reading, and gives its first fault.
func (c *Codec) Finish() error {
	if len(c.data) > 0 || c.word != 0 {
		c.Fail(errLeftOver)
	}
	return c.err
}

// Fail records a fault in what is read, unless there is one already.
func (c *Codec) Fail(err error) {
	if c.err == nil {
		*c = Codec{reading: true, err: err}
	}
}

// Require fails a reading unless what it has read is in range, and reports whether it may go on.
func (c *Codec) Require(inRange bool) bool {
	if c.reading && !inRange {
		c.Fail(errRange)
	}
	return c.err == nil
}

// put writes at most widest bits. It stores a whole word each time, which spares it a branch.
func (c *Codec) put(value uint64, width uint) {
	end := len(c.data)
	word, held := c.word|value<<(c.held&7), c.held+width
	c.data = binary.LittleEndian.AppendUint64(c.data, word)[:end+int(held/8)]
	c.word, c.held = word>>(held&widest), held%8
}

func (c *Codec) take(width uint) uint64 {
	for c.held < width {
		if len(c.data) == 0 {
			c.Fail(errShort)
			return 0
		}
		c.word, c.held, c.data = c.word|uint64(c.data[0])<<c.held, c.held+8, c.data[1:]
	}
	value := c.word & (1<<width - 1)
	c.word, c.held = c.word>>width, c.held-width
	return value
}

func (c *Codec) number(value uint32, order uint) uint32 {
	if c.reading {
		return c.takeNumber(order)
	}
	if coded, width := code(value, order); width <= widest {
		c.put(coded, width)
	} else {
		zeros := (width - order) / 2
		c.put(0, zeros)
		c.put((uint64(value)+1<<order-1<<(zeros+order))<<1|1, width-zeros)
	}
	return value
}

// code gives the bits of a number, which are right only up to a width of 64.
func code(value uint32, order uint) (coded uint64, width uint) {
	shifted := uint64(value) + 1<<(order&63)
	digits := uint(bits.Len64(shifted)) - 1
	zeros := digits - order
	return ((shifted^1<<(digits&63))<<1 | 1) << (zeros & 63), zeros + 1 + digits
}

func (c *Codec) takeNumber(order uint) uint32 {
	width := order
	for c.take(1) == 0 {
		width++
		if !c.Require(width <= numberBits) {
			return 0
		}
	}
	value := 1<<width - 1<<order + c.take(width)
	if !c.Require(value>>numberBits == 0) {
		return 0
	}
	return uint32(value)
}
