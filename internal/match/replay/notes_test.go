package replay

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
)

func TestOnlyAReplayWithNotesNeedsTheSecondVersion(t *testing.T) {
	recorded := &Replay{Header: Header{Game: "any", Ticks: 40}, Setup: []byte("{}")}
	if found := versionOf(must.Get(recorded.Encode())); found != 1 {
		t.Errorf("without notes, the version is %d", found)
	}
	recorded.Annotate([]Note{{Tick: 10, Text: "un"}, {Tick: 30}})
	recorded.Annotate([]Note{{Tick: 20, Side: 1, Marks: []Mark{{At: [2]int{1, 2}, To: &[2]int{3, 4}, Radius: 5, Text: "là"}}}})
	file := must.Get(recorded.Encode())
	if read := must.Get(Decode(file)); versionOf(file) != 2 || !reflect.DeepEqual(read.Notes, recorded.Notes) || read.Notes[1].Side != 1 {
		t.Errorf("version %d has %+v", versionOf(file), read.Notes)
	}
}

func TestWrongNotesAreRefused(t *testing.T) {
	for name, notes := range map[string][]Note{
		"long":         {{Text: strings.Repeat("x", maxNoteBytes+1)}},
		"not text":     {{Text: "\xff"}},
		"out of order": {{Tick: 20}, {Tick: 10}},
		"far":          {{Marks: []Mark{{To: &[2]int{0, maxPlace + 1}}}}},
		"negative":     {{Marks: []Mark{{Radius: -1}}}},
		"many marks":   {{Marks: make([]Mark, maxMarks+1)}},
	} {
		recorded := &Replay{Header: Header{Ticks: 40}, Notes: notes}
		if _, err := Decode(must.Get(recorded.Encode())); !errors.Is(err, ErrCorrupt) && !errors.Is(err, ErrOversized) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
