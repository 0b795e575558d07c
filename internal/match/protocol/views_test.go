package protocol

import "testing"

func TestTheHeadOfAViewReadsTheSameInBothForms(t *testing.T) {
	for _, want := range []View{{Tick: 0, Side: -1, Full: true}, {Tick: 863_999, Side: 7}} {
		for _, message := range [][]byte{Encode(want), want.appendHead(nil)} {
			if got, isView := Head(message); !isView || got != want {
				t.Errorf("%q gave %+v, want %+v", message, got, want)
			}
		}
	}
	for _, other := range [][]byte{nil, Encode(Ack{N: 1}), {CompactVersion}, {CompactVersion, 0, 0x80}, {CompactVersion + 1, 0, 0}} {
		if _, isView := Head(other); isView {
			t.Errorf("%q was taken for a view", other)
		}
	}
}
