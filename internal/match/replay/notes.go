package replay

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
)

// Limits of notes.
const (
	maxNotes         = 1_000_000
	maxNoteBytes     = 1000
	maxMarks         = 64
	maxMarkTextBytes = 80
	// maxPlace bounds a mark's coordinates and its radius.
	maxPlace = 4096
)

// Note is what a bot said of its play, from Tick until its side's next note. It changes nothing in the match.
type Note struct {
	Tick  game.Tick `json:"tick"`
	Side  game.Side `json:"side"`
	Text  string    `json:"text,omitempty"`
	Marks []Mark    `json:"marks,omitempty"`
}

// Mark points at a place: with a ring if it has a Radius, and with an arrow if it has a To.
type Mark struct {
	At     [2]int  `json:"at"`
	To     *[2]int `json:"to,omitempty"`
	Radius int     `json:"radius,omitempty"`
	Text   string  `json:"text,omitempty"`
}

// Annotate adds one side's notes.
func (r *Replay) Annotate(notes []Note) {
	r.Notes = append(r.Notes, notes...)
	slices.SortStableFunc(r.Notes, func(a, b Note) int { return cmp.Compare(a.Tick, b.Tick) })
}

// Blank reports whether the note only ends the one before.
func (n Note) Blank() bool { return n.Text == "" && len(n.Marks) == 0 }

// Bytes is the size of the note in a file, before compression.
func (n Note) Bytes() int {
	c := codec.Writer(nil)
	n.visit(c, new(game.Tick))
	return len(c.Bytes())
}

// Check gives the first limit that a note passes.
func (n Note) Check() error {
	switch {
	case len(n.Text) > maxNoteBytes || !utf8.ValidString(n.Text):
		return fmt.Errorf("a note is at most %d bytes of UTF-8", maxNoteBytes)
	case len(n.Marks) > maxMarks:
		return fmt.Errorf("a turn has at most %d marks", maxMarks)
	}
	for _, mark := range n.Marks {
		to := cmp.Or(mark.To, &mark.At)
		numbers := []int{mark.At[0], mark.At[1], to[0], to[1], mark.Radius}
		switch {
		case len(mark.Text) > maxMarkTextBytes || !utf8.ValidString(mark.Text):
			return fmt.Errorf("a mark's text is at most %d bytes of UTF-8", maxMarkTextBytes)
		case slices.Min(numbers) < 0 || slices.Max(numbers) > maxPlace:
			return fmt.Errorf("a mark's numbers are from 0 to %d", maxPlace)
		}
	}
	return nil
}

func (r *Replay) visitNotes(c *codec.Codec) {
	var previous game.Tick
	codec.Slice(c, &r.Notes, maxNotes, func(note *Note) { note.visit(c, &previous) })
}

func (n *Note) visit(c *codec.Codec, previous *game.Tick) {
	codec.DeltaBetween(c, &n.Tick, previous, *previous, MaxTicks)
	codec.Between(c, &n.Side, 0, maxSide)
	codec.Text(c, &n.Text)
	codec.Slice(c, &n.Marks, maxMarks, func(mark *Mark) {
		isArrow := mark.To != nil
		codec.Flags(c, &isArrow)
		codec.Ints(c, &mark.At[0], &mark.At[1], &mark.Radius)
		if isArrow {
			if c.Reading() {
				mark.To = new([2]int)
			}
			codec.Ints(c, &mark.To[0], &mark.To[1])
		}
		codec.Text(c, &mark.Text)
	})
}

func (r *Replay) checkNotes() error {
	for _, note := range r.Notes {
		if err := note.Check(); err != nil {
			return fmt.Errorf("%w: at tick %d: %w", ErrCorrupt, note.Tick, err)
		}
	}
	return nil
}
