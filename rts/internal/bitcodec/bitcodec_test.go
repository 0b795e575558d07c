package bitcodec

import (
	"bytes"
	"math"
	"testing"
)

func TestNumbersOfEveryWidthComeBackAtAnyOffset(t *testing.T) {
	numbers := []int32{0, math.MaxInt32, math.MinInt32}
	for bit := range 31 {
		numbers = append(numbers, 1<<bit, 1<<bit-1, -1<<bit, -1<<bit-1)
	}
	for order := range uint(13) {
		for _, number := range numbers {
			type fields struct{ unsigned, signed, x, y int32 }
			visit := func(c *Codec, f *fields) {
				Uint(c, &f.unsigned, order)
				Int(c, &f.signed, order)
				f.x, f.y = c.Pair(f.x, f.y)
			}
			var got fields
			want, w := fields{number, number, number, number / 3}, Writer(nil)
			visit(&w, new(want))
			r := Reader(w.Bytes())
			visit(&r, &got)
			if err := r.Finish(); err != nil || got != want {
				t.Fatalf("order %d: %v came back as %v, %v", order, want, got, err)
			}
		}
	}
}

func TestTheBitsAreThoseDescribed(t *testing.T) {
	w := Writer([]byte{7})
	Uint(&w, new(0), 0)
	Uint(&w, new(9), 2)
	Int(&w, new(-1), 0)
	// From the right: 1; 0, 1, 101; 0, 1, 0.
	if got := w.Bytes(); !bytes.Equal(got, []byte{7, 0b10_10110_1, 0}) {
		t.Errorf("got %08b", got)
	}
}
