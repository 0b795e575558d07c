package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/rejeu/rejeu/client/lines"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/rts"
)

// Refusals of a turn's note and marks.
const (
	errMalformedNote game.Refusal = "malformedNote"
	errNotesFull     game.Refusal = "notesFull"
)

// maxNotesBytes is one side's share of a replay file, of which eight fit at any compression.
const maxNotesBytes = 1536 << 10

// notebook keeps a note each time that a program says something other than at its last turn.
type notebook struct {
	kept  []replay.Note
	last  replay.Note
	bytes int
}

// mark is a replay.Mark whose cells are checked as they are read.
type mark struct {
	At     *rts.Cell `json:"at"`
	To     *rts.Cell `json:"to"`
	Radius int       `json:"radius"`
	Text   string    `json:"text"`
}

func (n *notebook) add(picture *rts.Picture, answer lines.Answer) (refusal *lines.Refusal) {
	note, err := readNote(answer, picture.Size)
	switch {
	case err != nil:
		note, refusal = replay.Note{}, &lines.Refusal{Code: errMalformedNote, Detail: err.Error()}
	case !note.Blank() && n.bytes+note.Bytes() > maxNotesBytes:
		note, refusal = replay.Note{}, &lines.Refusal{Code: errNotesFull}
	}
	if !reflect.DeepEqual(note, n.last) {
		n.last, n.bytes = note, n.bytes+note.Bytes()
		note.Tick, note.Side = picture.Tick, picture.Side
		n.kept = append(n.kept, note)
	}
	return refusal
}

func readNote(answer lines.Answer, size int) (note replay.Note, err error) {
	if answer.Note != nil && json.Unmarshal(answer.Note, &note.Text) != nil {
		return note, errors.New(`"note" is not a string`)
	}
	var marks []mark
	if answer.Marks != nil {
		decoder := json.NewDecoder(bytes.NewReader(answer.Marks))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&marks); err != nil {
			return note, fmt.Errorf("marks: %w", err)
		}
	}
	outside := func(cell *rts.Cell) bool { return min(cell.X, cell.Y) < 0 || max(cell.X, cell.Y) >= size }
	for _, m := range marks {
		if m.At == nil || outside(m.At) || m.To != nil && outside(m.To) {
			return note, errors.New(`a mark needs "at", and its cells must be on the map`)
		}
		kept := replay.Mark{At: [2]int{m.At.X, m.At.Y}, Radius: m.Radius, Text: m.Text}
		if m.To != nil {
			kept.To = &[2]int{m.To.X, m.To.Y}
		}
		note.Marks = append(note.Marks, kept)
	}
	return note, note.Check()
}
