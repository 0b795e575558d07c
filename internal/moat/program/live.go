package program

import (
	"context"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/program/pace"
	"github.com/rejeu/rejeu/rts"
)

// Live gives a Player its turns in a match that does not wait for it: one for each pace.Period, on the latest picture.
type Live struct {
	*Player
	picture  *rts.Picture
	nextTurn game.Tick
	events   []rts.Event
	// told is what the program has been told of each cell.
	told []knownCell
}

type knownCell struct {
	ground              rts.Ground
	explored, earthwork bool
}

// See takes the picture after each view, and gives orders if a turn was due. A turn waits while
// orders are pending, so that as in the arena each line shows what the last answer did.
func (l *Live) See(ctx context.Context, picture *rts.Picture, events []rts.Event, pending bool) ([]rts.Order, error) {
	l.picture, l.events = picture, append(l.events, events...)
	if pending || picture.Tick < l.nextTurn || picture.Standings[picture.Side].Out {
		return nil, nil
	}
	l.nextTurn = picture.Tick - picture.Tick%pace.Period + pace.Period
	return l.Turn(ctx, picture, l.news())
}

// End stops the program, and tells it the outcome if it has had a turn.
func (l *Live) End(outcome *game.Outcome) {
	if l.picture == nil {
		l.program.Stop(nil)
		return
	}
	l.picture.Outcome = outcome
	l.Finish(l.picture, l.news())
}

func (l *Live) news() News {
	if l.told == nil {
		l.told = make([]knownCell, len(l.picture.Ground))
	}
	news := News{Events: l.events}
	for i, explored := range l.picture.Explored {
		if cell := (knownCell{l.picture.Ground[i], explored, l.picture.Earthworks[i]}); explored && cell != l.told[i] {
			news.Ground = append(news.Ground, rts.GroundChange{Index: int32(i), Ground: cell.ground})
			l.told[i] = cell
		}
	}
	l.events = nil
	return news
}
