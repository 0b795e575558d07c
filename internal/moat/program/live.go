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
	// ground is what the program has been told, and explored where.
	ground   []rts.Ground
	explored []bool
}

// See takes the picture after each view, and gives orders if a turn was due.
func (l *Live) See(ctx context.Context, picture *rts.Picture, events []rts.Event) ([]rts.Order, error) {
	l.picture, l.events = picture, append(l.events, events...)
	if picture.Tick < l.nextTurn || picture.Standings[picture.Side].Out {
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
	if l.ground == nil {
		l.ground, l.explored = make([]rts.Ground, len(l.picture.Ground)), make([]bool, len(l.picture.Ground))
	}
	news := News{Events: l.events}
	for i, explored := range l.picture.Explored {
		if ground := l.picture.Ground[i]; explored && (!l.explored[i] || ground != l.ground[i]) {
			news.Ground = append(news.Ground, rts.GroundChange{Index: int32(i), Ground: ground})
			l.ground[i], l.explored[i] = ground, true
		}
	}
	l.events = nil
	return news
}
