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
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

// Reasons for which the server, and not the game, ends a match.
const (
	// Abandoned means that only bots were left.
	Abandoned = "abandoned"
	// Void means that everyone stayed away.
	Void = "void"
	// Referee means that one has called the match off.
	Referee = "referee"
	// TooLong means that the match has outgrown what a replay may hold.
	TooLong = "tooLong"
)

// State is a game, its log and its table. It is not safe for concurrent use.
type State struct {
	Rules game.Rules
	Setup []byte
	Game  *replay.Recorder
	surroundings

	// hashed counts the hashes of the log that the journal already has.
	hashed   int
	outage   bool
	events   []table.Event
	refusals []Refusal
}

// surroundings are what a snapshot holds beside the game and its log.
type surroundings struct {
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
func (s *State) RealTime() bool { return s.Rules.Interval() > 0 }

// Outcome is nil until the game or the server has ended the match.
func (s *State) Outcome() *game.Outcome {
	if s.Stopped != nil {
		return s.Stopped
	}
	return s.Game.Outcome()
}

// Replay gives the match so far.
func (s *State) Replay() *replay.Replay {
	recorded := s.Game.Replay()
	recorded.Outcome, recorded.Labels = s.Outcome(), s.Labels
	return recorded
}

// Begin opens an entry: it brings the table's clocks to a time, through an outage of the server or not.
func (s *State) Begin(now time.Time, outage bool) {
	elapsed := max(now.Sub(s.Time), 0)
	s.Time, s.outage = now, outage
	if outage {
		s.Table.Outage(elapsed)
	} else {
		s.Table.Advance(elapsed)
	}
	s.obeyTable()
}

// Handle takes an event into the open entry, or gives the table's refusal. The game's own
// refusals come from TakeRefusals.
func (s *State) Handle(event table.Event) error {
	if s.Table.Over {
		return game.MatchOver
	}
	err := s.Table.Apply(event)
	switch {
	case err == nil:
		s.events = append(s.events, event)
		if event.Kind == table.Order {
			s.give(queued{Seat: event.Seat, Number: event.Number, Side: event.Side, Data: event.Data})
		}
		s.obeyTable()
	case event.Kind == table.Order && event.Number > 0:
		s.events = append(s.events, table.Event{Kind: table.Skip, Seat: event.Seat, Number: event.Number})
	}
	return err
}

// Step applies the queued orders of a real-time match, then advances it one tick.
func (s *State) Step() {
	for _, order := range s.Queue {
		s.apply(order)
	}
	s.Queue = s.Queue[:0]
	s.Game.Step()
	s.Table.Stepped()
	s.followGame()
}

// TakeRefusals gives the orders that the game has refused since the last call.
func (s *State) TakeRefusals() []Refusal {
	refusals := s.refusals
	s.refusals = nil
	return refusals
}

func (s *State) give(order queued) {
	if s.RealTime() {
		s.Queue = append(s.Queue, order)
		return
	}
	if s.apply(order) {
		s.Game.Step()
	}
	s.followGame()
}

func (s *State) giveFor(side game.Side, order game.Order) {
	s.give(queued{Side: side, Data: must.Get(order.AppendBinary(nil))}) // The game can store an order of its own making.
}

func (s *State) apply(stored queued) (accepted bool) {
	order, err := s.Rules.DecodeOrder(stored.Data)
	if err == nil {
		err = s.Game.Apply(stored.Side, order)
	}
	if err != nil && stored.Number > 0 {
		s.refusals = append(s.refusals, Refusal{Seat: stored.Seat, Number: stored.Number, Code: RefusalOf(err)})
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

func (s *State) obeyTable() {
	effects := s.Table.TakeEffects()
	if effects.Void {
		s.stop(Void, nil)
		return
	}
	if effects.CalledOff {
		s.stop(Referee, nil)
		return
	}
	if turns, ok := s.Game.Match.(game.Turns); ok && effects.TurnExpired {
		if side, _, awaited := turns.Awaited(); awaited {
			s.giveFor(side, turns.Expire())
		}
	}
	for _, side := range effects.Forfeits {
		s.giveFor(side, s.Rules.Forfeit())
	}
	if !s.RealTime() {
		s.followGame()
		s.stopIfAbandoned()
	}
}

// followGame tells the table what the game's last move has changed.
func (s *State) followGame() {
	if s.Table.Over {
		return
	}
	for side := range game.Side(s.Game.Sides()) {
		if !s.Game.Playing(side) {
			s.Table.Eliminate(side)
		}
	}
	if turns, ok := s.Game.Match.(game.Turns); ok {
		s.Table.Await(turns.Awaited())
	}
	switch {
	case s.Game.Outcome() != nil:
		s.Table.End()
	case s.Game.Tick() >= replay.MaxTicks:
		s.stop(TooLong, nil)
	case s.RealTime():
		s.stopIfAbandoned()
	}
}

func (s *State) stopIfAbandoned() {
	if s.Table.Over || !s.Table.OnlyBotsLeft() {
		return
	}
	var winners []game.Side
	for i := range s.Table.Seats {
		seat := &s.Table.Seats[i]
		fieldedPeople := slices.ContainsFunc(s.Table.Seats, func(ally table.Seat) bool { return ally.Team == seat.Team && ally.Bot == "" })
		if s.Table.Playing(seat) && !fieldedPeople && !slices.Contains(winners, seat.Side) {
			winners = append(winners, seat.Side)
		}
	}
	s.stop(Abandoned, winners)
}

func (s *State) stop(reason string, winners []game.Side) {
	s.Stopped = &game.Outcome{Winners: append([]game.Side{}, winners...), Reason: reason, Tick: s.Game.Tick()}
	s.Table.End()
}
