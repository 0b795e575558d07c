package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// Stone is a catapult's shot in flight. A team knows of its own, and of those that will land in its sight.
type Stone struct {
	// By is the thrower and From where it stood, if it was in sight when it threw.
	By Handle `json:"by,omitempty"`
	// From and To are in Subcells.
	From     *[2]int32 `json:"from,omitempty"`
	To       [2]int32  `json:"to"`
	ThrownAt game.Tick `json:"thrown_at"`
	LandsAt  game.Tick `json:"lands_at"`
}

func (w *watcher) appendStones(shown []Stone) []Stone {
	m := w.match
	place := func(p fixed.Vec) [2]int32 { return [2]int32{subcells(p.X), subcells(p.Y)} }
	for i := range m.stones {
		s := &m.stones[i]
		known := Stone{By: s.thrower, To: place(s.to), ThrownAt: s.thrownAt, LandsAt: s.landsAt}
		if t := w.team; t != nil {
			if m.sides[s.side].team != t.index && !t.sight.Has(m.board.Under(s.to)) {
				continue
			}
			known.By = s.names[t.index]
		}
		if known.By != 0 {
			known.From = keep(&w.room.places, place(s.from))
		}
		shown = append(shown, known)
	}
	return shown
}
