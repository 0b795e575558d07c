// Package hosted joins a game to its table, and is the one place where events become state.
//
// A node that plays a match and a node that catches up on its journal make the same calls here, in
// the same order. Nothing in this package reads a clock or does I/O.
package hosted

import (
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

// Reasons for which the server, and not the game, ends a match.
const (
	// Abandoned means that only bots were left.
	Abandoned = "abandoned"
	// Void means that everyone stayed away.
	Void = "void"
	// TooLong means that the match has outgrown what a replay may hold.
	TooLong = "tooLong"
)

// Match is a game, its log and its table. It is not safe for concurrent use.
type Match struct {
	Rules game.Rules
	Setup []byte
	Game  *replay.Recorder
	state

	// hashed counts the hashes of the log that the journal already has.
	hashed   int
	outage   bool
	events   []table.Event
	refusals []Refusal
}

// state is what a snapshot holds beside the game and its log.
type state struct {
	Name   string
	Labels map[string]string
	Table  *table.Table
	// Time is that of the last entry.
	Time time.Time
	// Queue holds the journaled orders that the next step will apply.
	Queue []queued
	// Stopped is set when the server has ended the match.
	Stopped *game.Outcome
}

type queued struct {
	// Seat and Number are zero for an order that nobody awaits an answer to.
	Seat, Number int
	Side         game.Side
	Data         []byte
}

// Refusal is the game's answer to a person's order.
type Refusal struct {
	Seat, Number int
	Code         game.Refusal
}

// RealTime reports whether the match steps by the clock, and not once an order.
func (m *Match) RealTime() bool { return m.Rules.Interval() > 0 }

// Outcome is nil until the game or the server has ended the match.
func (m *Match) Outcome() *game.Outcome {
	if m.Stopped != nil {
		return m.Stopped
	}
	return m.Game.Outcome()
}

// Replay gives the match so far.
func (m *Match) Replay() *replay.Replay {
	recorded := m.Game.Replay()
	recorded.Outcome, recorded.Labels = m.Outcome(), m.Labels
	return recorded
}

// Begin opens an entry: it brings the table's clocks to a time, through an outage of the server or not.
func (m *Match) Begin(now time.Time, outage bool) {
	elapsed := max(now.Sub(m.Time), 0)
	m.Time, m.outage = now, outage
	if outage {
		m.Table.Outage(elapsed)
	} else {
		m.Table.Advance(elapsed)
	}
	m.obeyTable()
}

// Handle takes an event into the open entry, or gives the table's refusal. The game's own
// refusals come from TakeRefusals.
func (m *Match) Handle(event table.Event) error {
	if m.Table.Over {
		return game.MatchOver
	}
	err := m.Table.Apply(event)
	switch {
	case err == nil:
		m.events = append(m.events, event)
		if event.Kind == table.Order {
			m.give(queued{Seat: event.Seat, Number: event.Number, Side: event.Side, Data: event.Data})
		}
		m.obeyTable()
	case event.Kind == table.Order && event.Number > 0:
		m.events = append(m.events, table.Event{Kind: table.Skip, Seat: event.Seat, Number: event.Number})
	}
	return err
}

// Step applies the queued orders of a real-time match, then advances it one tick.
func (m *Match) Step() {
	for _, order := range m.Queue {
		m.apply(order)
	}
	m.Queue = m.Queue[:0]
	m.Game.Step()
	m.Table.Stepped()
	m.followGame()
}

// TakeRefusals gives the orders that the game has refused since the last call.
func (m *Match) TakeRefusals() []Refusal {
	refusals := m.refusals
	m.refusals = nil
	return refusals
}

func (m *Match) give(order queued) {
	if m.RealTime() {
		m.Queue = append(m.Queue, order)
		return
	}
	if m.apply(order) {
		m.Game.Step()
	}
	m.followGame()
}

func (m *Match) giveFor(side game.Side, order game.Order) {
	data, err := order.AppendBinary(nil)
	if err != nil {
		panic(err) // The game cannot store an order of its own making.
	}
	m.give(queued{Side: side, Data: data})
}

func (m *Match) apply(stored queued) (accepted bool) {
	order, err := m.Rules.DecodeOrder(stored.Data)
	if err == nil {
		err = m.Game.Apply(stored.Side, order)
	}
	if err != nil && stored.Number > 0 {
		m.refusals = append(m.refusals, Refusal{Seat: stored.Seat, Number: stored.Number, Code: RefusalOf(err)})
	}
	return err == nil
}

// RefusalOf gives the code to show for an order's error.
func RefusalOf(err error) game.Refusal {
	if code, ok := errors.AsType[game.Refusal](err); ok {
		return code
	}
	return game.Malformed
}

func (m *Match) obeyTable() {
	effects := m.Table.TakeEffects()
	if effects.Void {
		m.stop(Void, nil)
		return
	}
	if turns, ok := m.Game.Match.(game.Turns); ok && effects.TurnExpired {
		if side, _, awaited := turns.Awaited(); awaited {
			m.giveFor(side, turns.Expire())
		}
	}
	for _, side := range effects.Forfeits {
		m.giveFor(side, m.Rules.Forfeit())
	}
	if !m.RealTime() {
		m.followGame()
		m.stopIfAbandoned()
	}
}

// followGame tells the table what the game's last move has changed.
func (m *Match) followGame() {
	if m.Table.Over {
		return
	}
	for side := range game.Side(m.Game.Sides()) {
		if !m.Game.Playing(side) {
			m.Table.Eliminate(side)
		}
	}
	if turns, ok := m.Game.Match.(game.Turns); ok {
		m.Table.Await(turns.Awaited())
	}
	switch {
	case m.Game.Outcome() != nil:
		m.Table.End()
	case m.Game.Tick() >= replay.MaxTicks:
		m.stop(TooLong, nil)
	case m.RealTime():
		m.stopIfAbandoned()
	}
}

func (m *Match) stopIfAbandoned() {
	if m.Table.Over || !m.Table.OnlyBotsLeft() {
		return
	}
	var winners []game.Side
	for i := range m.Table.Seats {
		seat := &m.Table.Seats[i]
		fieldedPeople := slices.ContainsFunc(m.Table.Seats, func(ally table.Seat) bool { return ally.Team == seat.Team && ally.Bot == "" })
		if m.Table.Playing(seat) && !fieldedPeople && !slices.Contains(winners, seat.Side) {
			winners = append(winners, seat.Side)
		}
	}
	m.stop(Abandoned, winners)
}

func (m *Match) stop(reason string, winners []game.Side) {
	m.Stopped = &game.Outcome{Winners: append([]game.Side{}, winners...), Reason: reason, Tick: m.Game.Tick()}
	m.Table.End()
}
