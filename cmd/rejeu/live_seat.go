package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/moat/program"
	"github.com/rejeu/rejeu/rts"
)

// liveSeat is a program in a match of a server.
type liveSeat struct {
	program.Live
	// page is the address at which the match can be watched.
	page  string
	side  game.Side
	sides []rts.Party
	// fault is why the program has stopped. The seat then resigns.
	fault error
}

func (s *liveSeat) play(ctx context.Context, server *client.Client, match string) (*game.Outcome, error) {
	playing, leave := context.WithCancel(ctx)
	defer leave()
	outcome, err := server.Play(playing, match, func(turn *client.Turn) []rts.Order {
		if s.sides == nil {
			fmt.Fprintln(os.Stderr, "playing", s.page)
		}
		s.side, s.sides = turn.Side, turn.Sides
		if s.fault == nil {
			return s.think(ctx, turn)
		}
		// The others play on, and there is nothing to wait for.
		if turn.Standings[turn.Side].Out {
			leave()
		}
		return nil
	})
	if outcome != nil {
		s.End(outcome)
	}
	return outcome, err
}

func (s *liveSeat) think(ctx context.Context, turn *client.Turn) []rts.Order {
	for _, refusal := range turn.Refused {
		s.Refuse(refusal.Order, refusal.Code)
	}
	orders, err := s.See(ctx, turn.Picture, turn.Events, turn.Pending)
	if err != nil && ctx.Err() == nil {
		s.fault = fmt.Errorf("resigned: %w", err)
		return []rts.Order{{Do: rts.Resign}}
	}
	return orders
}

func (s *liveSeat) result(outcome *game.Outcome) string {
	switch {
	case s.sides == nil: // It was over before the first turn.
		return "over"
	case outcome.Reason == hosted.Referee:
		return "over"
	case slices.ContainsFunc(outcome.Winners, func(side game.Side) bool { return s.sides[side].Team == s.sides[s.side].Team }):
		return "won"
	case len(outcome.Winners) == 0:
		return "draw"
	}
	return "lost"
}
