package playback

import (
	"sort"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
)

// shownTexts is how many of a side's latest texts a viewer gets.
const shownTexts = 3

// noteIndex finds what each side's bot had said by a tick.
type noteIndex map[game.Side]*sideNotes

type sideNotes struct {
	// texts holds those of all whose text is new and not empty.
	all, texts []*replay.Note
}

func indexNotes(notes []replay.Note) noteIndex {
	index := noteIndex{}
	for i := range notes {
		note := &notes[i]
		if index[note.Side] == nil {
			index[note.Side] = new(sideNotes)
		}
		side := index[note.Side]
		if note.Text != "" && (len(side.all) == 0 || side.all[len(side.all)-1].Text != note.Text) {
			side.texts = append(side.texts, note)
		}
		side.all = append(side.all, note)
	}
	return index
}

func upTo(notes []*replay.Note, tick game.Tick) []*replay.Note {
	return notes[:sort.Search(len(notes), func(i int) bool { return notes[i].Tick > tick })]
}

// at gives the notes that go with a side's view, and a number that changes whenever they do.
func (index noteIndex) at(tick game.Tick, viewed game.Side, sides int) (message protocol.Notes, count int) {
	message.Sides = []protocol.SideNotes{}
	for side := range game.Side(sides) {
		notes := index[side]
		if notes == nil || viewed != game.Everyone && viewed != side {
			continue
		}
		shown := protocol.SideNotes{Side: side}
		if past := upTo(notes.all, tick); len(past) > 0 {
			last := past[len(past)-1]
			shown.Marks, shown.Current, count = last.Marks, last.Text != "", count+len(past)
		}
		texts := upTo(notes.texts, tick)
		for _, note := range texts[max(len(texts)-shownTexts, 0):] {
			shown.Texts = append(shown.Texts, protocol.NoteText{Tick: note.Tick, Text: note.Text})
		}
		message.Sides = append(message.Sides, shown)
	}
	return message, count
}

// sendNotes follows a view, if the replay has notes and the viewer lacks the present ones.
func (s *viewing) sendNotes(full bool) {
	if len(s.loaded.notes) == 0 {
		return
	}
	if message, count := s.loaded.notes.at(s.target, s.side, s.playback.Match.Sides()); full || count != s.notesSent {
		s.notesSent = count
		s.peer.Send(protocol.Encode(message))
	}
}
