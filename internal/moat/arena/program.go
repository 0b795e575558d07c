package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/program"
	"github.com/rejeu/rejeu/rts"
)

// Starter starts a program for one slot of the match of a seed.
type Starter func(seed uint64, slot int) (program.Program, error)

// programSeat is a program at its side of a match.
type programSeat struct {
	program program.Program
	player  *program.Player
	picture rts.Picture
}

func startProgram(start Starter, seed uint64, slot int, side game.Side) (*programSeat, error) {
	started, err := start(seed, slot)
	if err != nil {
		return nil, err
	}
	chance := random.New(game.NumberedSeed(seed), fmt.Sprintf("program/%d", side)).Uint64()
	return &programSeat{program: started, player: program.NewPlayer(started, uint32(chance))}, nil
}

func (p *programSeat) see(view game.View) program.News {
	changes := view.(*rts.View)
	p.picture.Update(changes)
	return program.News{Ground: changes.Ground, Events: changes.Events}
}

// askProgram gives a program's orders. One that fails resigns, and one whose side is out is not asked.
func (s *seat) askProgram(ctx context.Context, match game.Match) ([]game.Order, error) {
	if s.Fault != nil || !match.Playing(s.Side) {
		return nil, nil
	}
	news := s.program.see(s.watcher.Next())
	given, err := s.program.player.Turn(ctx, &s.program.picture, news)
	if fault, failed := errors.AsType[*program.FaultError](err); failed {
		s.Fault = fault
		return []game.Order{rts.Rules{}.Forfeit()}, nil
	}
	orders := make([]game.Order, len(given))
	for i, order := range given {
		orders[i] = order
	}
	return orders, err
}

// dismissPrograms tells each program how the match ended, and gives their notes.
func dismissPrograms(seats []seat) (notes []replay.Note) {
	for _, s := range seats {
		p := s.program
		if p == nil {
			continue
		}
		if s.Fault == nil {
			news := p.see(s.watcher.Next())
			p.picture.Outcome = cmp.Or(p.picture.Outcome, &game.Outcome{Winners: []game.Side{}, Reason: rts.ByTime, Tick: p.picture.Tick})
			p.player.Finish(&p.picture, news)
		}
		s.Orders, s.Refused = p.player.Given, p.player.Refused
		notes = append(notes, p.player.Notes()...)
	}
	return notes
}

func stopPrograms(seats []seat) {
	for _, s := range seats {
		if s.program != nil {
			s.program.program.Stop(nil)
		}
	}
}
