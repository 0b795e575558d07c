package compress_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/internal/base/compress"
)

func TestWhatIsPackedExpands(t *testing.T) {
	for _, size := range []int{0, 1, 300, 128 << 10, 3<<20 + 1} {
		plain := bytes.Repeat([]byte("a"), size)
		for _, packed := range [][]byte{compress.Quick(plain), compress.Tight(plain)} {
			if got, err := compress.Expand(packed, size); err != nil || !bytes.Equal(got, plain) {
				t.Errorf("%d bytes came back as %d: %v", size, len(got), err)
			}
		}
	}
}

func TestOnlyOneWholeFrameOfFewBlocksExpands(t *testing.T) {
	frame := compress.Quick([]byte("some text"))
	empty := func(blocks int) []byte {
		return slices.Concat([]byte("\x28\xb5\x2f\xfd\x20\x00"), make([]byte, 3*blocks), []byte{1, 0, 0})
	}
	if _, err := compress.Expand(empty(10), 100); err != nil {
		t.Fatal(err)
	}
	for name, packed := range map[string][]byte{
		"two frames": slices.Concat(frame, empty(0)), "a cut frame": frame[:len(frame)-5], "many blocks": empty(100_000),
	} {
		if _, err := compress.Expand(packed, 100); err == nil {
			t.Errorf("%s expanded", name)
		}
	}
}
