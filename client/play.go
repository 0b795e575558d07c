package client

import (
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/rts"
)

// Turn is what a bot knows when it is asked for orders. It is valid during that call only.
type Turn struct {
	*rts.Picture
	// Chance is a number to seed the bot's own draws with. It stays the same through a match, and in
	// the arena it follows from the match's seed.
	Chance uint32
	// Events and Refused are what came since the last turn.
	Events  []rts.Event
	Refused []Refusal
	// OrdersLeft is how many orders this turn may give. More are refused as "tooFast".
	OrdersLeft int
	// Pending is set while the picture does not yet show an order that was given. A bot that decides
	// from the picture alone should then wait, or it spends the same stock twice. Under Serve it is never set.
	Pending bool
	// Note and Marks are for the bot to set. Under Serve, the replay shows them during this turn.
	Note  string
	Marks []Mark
}

// Refusal is an order that had no effect.
type Refusal struct {
	Order rts.Order
	Code  game.Refusal
}

const firstRetry, slowestRetry = 100 * time.Millisecond, 3 * time.Second

// Play plays a match to its end. It calls think after each view while the match runs; if think is
// slow, views add up and it sees the latest. Play reconnects for as long as ctx lasts, and fails with
// an *Error if the server will not have it, as when another client has taken the seat. Orders
// that a lost connection or a pause holds back take effect when play resumes, before think is called again.
func (c *Client) Play(ctx context.Context, match string, think func(*Turn) []rts.Order) (*game.Outcome, error) {
	p := &player{client: c, match: match, name: rand.Text(), think: think, turn: Turn{Picture: new(rts.Picture), Chance: mathrand.Uint32()}}
	for delay := firstRetry; ; delay = min(2*delay, slowestRetry) {
		welcomes := p.welcomes
		err := p.connect(ctx)
		if refusal, refused := errors.AsType[*Error](err); p.outcome != nil || refused && refusal.lasting() {
			return p.outcome, err
		}
		if p.welcomes > welcomes {
			delay = firstRetry
		}
		if clock.Sleep(ctx, delay) != nil {
			return nil, errors.Join(ctx.Err(), err)
		}
	}
}

// player is a seat, through any number of sockets.
type player struct {
	client      *Client
	match, name string
	think       func(*Turn) []rts.Order

	turn     Turn
	welcomes int
	// fresh is set when a view has come since the last turn, and returning until the first table
	// of a socket.
	running, fresh, returning bool
	outcome                   *game.Outcome
	orders                    outbox
	// shownAt is the tick of the first view to show the last order that was acknowledged.
	shownAt game.Tick
}

// message is any message of the server.
type message struct {
	Type, Code, Cause string
	N, NextOrder      int
	Tick              game.Tick
	Role              protocol.Role
	Resumed           bool
	View              *rts.View
	Table             *protocol.Table
	Outcome           *game.Outcome
}

// receive takes in a message, and gives the requests that it calls for.
func (p *player) receive(m *message) ([]protocol.Request, error) {
	switch {
	case m.Type == "welcome":
		return nil, p.greet(m)
	case m.Type == "view" && m.View != nil:
		p.orders.played(m.View.Tick - p.turn.Tick)
		p.turn.Update(m.View)
		p.turn.Events, p.fresh = append(p.turn.Events, m.View.Events...), true
	case m.Type == "table" && m.Table != nil:
		returning := p.returning
		p.running, p.returning = m.Table.Status == protocol.StatusRunning, false
		// A match against bots pauses itself while its player is away.
		if returning && m.Table.Status == protocol.StatusPaused && m.Table.CanPause {
			return []protocol.Request{{Type: protocol.Resume}}, nil
		}
	case m.Type == "ack":
		p.shownAt = m.Tick
		p.reportOvertaken(p.orders.acknowledge(m.N))
	case m.Type == "refused":
		p.refuse(m.N, game.Refusal(m.Code))
	case m.Type == "end":
		p.outcome = m.Outcome
	case m.Type == "bye" && m.Cause == protocol.Damaged.Cause:
		return nil, &Error{Code: m.Code, Cause: m.Cause, Message: "the server's storage lost part of the match, which counts for nobody"}
	case m.Type == "bye":
		return nil, &Error{Code: m.Code, Cause: m.Cause, Message: "the server closed the match's socket"}
	}
	return nil, nil
}

func (p *player) greet(welcome *message) error {
	if welcome.Role != protocol.Player {
		return &Error{Code: "notSeated", Message: "this account has no seat in the match"}
	}
	p.welcomes++
	p.running, p.fresh, p.returning = false, false, true
	p.reportOvertaken(p.orders.open(welcome.NextOrder, welcome.Resumed))
	return nil
}

func (p *player) refuse(n int, code game.Refusal) {
	switch order, known := p.orders.numbered[n]; {
	case known && code == protocol.Paused:
		p.orders.bounced = append(p.orders.bounced, n)
	case known:
		p.turn.Refused = append(p.turn.Refused, Refusal{order, code})
	}
}

func (p *player) reportOvertaken(orders []rts.Order) {
	for _, order := range orders {
		p.turn.Refused = append(p.turn.Refused, Refusal{order, protocol.Paused})
	}
}

// takeTurn sends the orders that were kept or else, if it has something new to see, asks the bot for more.
func (p *player) takeTurn() ([]protocol.Request, error) {
	switch {
	case !p.running || p.turn.Outcome != nil:
		return nil, nil
	case p.orders.hasKept():
		return p.orders.releaseKept()
	case !p.fresh:
		return nil, nil
	}
	p.turn.OrdersLeft = p.orders.left()
	p.turn.Pending = p.orders.hasUnacknowledged() || p.turn.Tick < p.shownAt
	orders := p.think(&p.turn)
	p.turn, p.fresh = Turn{Picture: p.turn.Picture, Chance: p.turn.Chance}, false
	return p.orders.give(orders)
}
