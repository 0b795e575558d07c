// Package program lets a program play one side of Moat, by the lines that it reads and writes. It
// starts none: the command line does, with package process.
package program

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/client/lines"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/program/pace"
	"github.com/rejeu/rejeu/rts"
)

// Program is one that has been started for one match.
type Program interface {
	// Ask gives it a line and waits for its answer. It fails with a *FaultError, or because ctx has ended.
	Ask(ctx context.Context, line []byte) (lines.Answer, error)
	// Stop gives it a last line, if there is one, and returns when it has ended.
	Stop(last []byte)
}

// FaultError is why a program cannot play on.
type FaultError struct {
	Tick  game.Tick `json:"tick"`
	Cause string    `json:"cause"`
	// Output is the end of what it wrote on its standard error.
	Output string `json:"output"`
}

func (f *FaultError) Error() string {
	return fmt.Sprintf("at tick %d, the program %s", f.Tick, f.Cause)
}

// Player holds a program to the pace of a bot, tells it what was refused, and keeps its notes.
type Player struct {
	program Program
	chance  uint32
	opened  bool
	ration  pace.Ration
	refused []lines.Refusal
	notes   notebook
	// Given counts its orders, and Refused those of them that had no effect.
	Given, Refused int
}

// NewPlayer gives a program the number from which to draw its own chance.
func NewPlayer(program Program, chance uint32) *Player {
	return &Player{program: program, chance: chance}
}

// News is what came to a picture since the last turn.
type News struct {
	Ground rts.GroundChanges
	Events []rts.Event
}

// Turn asks for orders, and gives those that are well formed and within the pace.
func (p *Player) Turn(ctx context.Context, picture *rts.Picture, news News) (orders []rts.Order, err error) {
	if !p.opened {
		p.ration.Refill(0) // A live match may give the first turn later.
	}
	p.ration.Refill(picture.Tick)
	line, err := p.describe(picture, news)
	if err != nil {
		return nil, err
	}
	answer, err := p.program.Ask(ctx, line)
	if fault, isFault := errors.AsType[*FaultError](err); isFault {
		fault.Tick = picture.Tick
	}
	if err != nil {
		return nil, err
	}
	for _, text := range answer.Orders {
		p.Given++
		switch order, err := (rts.Rules{}).ParseOrder(text); {
		case err != nil:
			p.refuse(lines.Refusal{Order: text, Code: game.Malformed, Detail: whyMalformed(text)})
		case !p.ration.Take():
			p.refuse(lines.Refusal{Order: text, Code: protocol.TooFast})
		default:
			orders = append(orders, order.(rts.Order))
		}
	}
	if refusal := p.notes.add(picture, answer); refusal != nil {
		p.refused = append(p.refused, *refusal)
	}
	return orders, nil
}

// Refuse has the next turn say that the game did not take an order.
func (p *Player) Refuse(order rts.Order, code game.Refusal) {
	text, _ := json.Marshal(order) // It was read from JSON.
	p.refuse(lines.Refusal{Order: text, Code: code})
}

func (p *Player) refuse(refusal lines.Refusal) {
	p.Refused++
	p.refused = append(p.refused, refusal)
}

// Finish shows the program a picture that has an outcome, and stops it.
func (p *Player) Finish(picture *rts.Picture, news News) {
	line, _ := p.describe(picture, news) // Without a last line, it is still stopped.
	p.program.Stop(line)
}

// Notes gives what the program attached to its turns.
func (p *Player) Notes() []replay.Note { return p.notes.kept }

func (p *Player) describe(picture *rts.Picture, news News) ([]byte, error) {
	turn := lines.Describe(picture, news.Ground)
	if !p.opened {
		turn.Open(picture.Opening, p.chance)
	}
	turn.OrdersLeft = p.ration.Left()
	turn.Events, turn.Refused = append(turn.Events, news.Events...), append(turn.Refused, p.refused...)
	p.opened, p.refused = true, nil
	return turn.Line()
}

func whyMalformed(text []byte) string {
	var order rts.Order
	switch err := json.Unmarshal(text, &order); {
	case err != nil:
		return err.Error()
	case order.Do == 0:
		return `an order needs "do"`
	}
	return fmt.Sprintf("a field that %q needs is missing, of the wrong kind, or too long", order.Do)
}
