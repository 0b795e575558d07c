// Package game is the contract between a replayable game and the server that hosts it.
//
// A match is its setup plus its journal of orders: the same setup, given the same orders at the
// same ticks, reaches the same hash on every machine. An implementation therefore reads no clock,
// starts no goroutine and does no I/O.
package game

import (
	"encoding"
	"errors"
	"time"
)

// Tick counts the steps that a match has made. A new match is at tick 0.
type Tick int32

// Side is one party to a match, numbered from 0. Several players may command one side.
type Side int

// Observers command nothing.
const (
	// Everyone sees the whole match, hidden state included.
	Everyone Side = -1
)

const (
	// OrderDelay is the commit window of a real-time game: an order given at tick t is applied
	// just before the step that makes tick t+OrderDelay.
	OrderDelay Tick = 2
	// HashPeriod is how often the hash of a real-time match is recorded.
	HashPeriod Tick = 50
)

// Rules makes the matches of one game. It is safe for concurrent use.
type Rules interface {
	// Name identifies the game in journals and replays.
	Name() string
	// Interval is the time between two steps. It is 0 for a turn-based game, which the caller
	// steps once after each order that it accepts.
	Interval() time.Duration
	// New starts a match from a setup in the game's own JSON. A setup of a newer version is refused.
	New(setup []byte) (Match, error)
	// Restore resumes a match from its setup and a snapshot. Damaged bytes give an error.
	Restore(setup, snapshot []byte) (Match, error)
	// ParseOrder reads an order from the JSON that a player sends. It fails with a Refusal.
	ParseOrder(json []byte) (Order, error)
	// DecodeOrder reads back what Order.AppendBinary wrote.
	DecodeOrder(stored []byte) (Order, error)
	// Forfeit is the order given on behalf of a side whose last player has gone for good.
	Forfeit() Order
}

// Match is a game in progress. It is not safe for concurrent use.
type Match interface {
	// Apply carries out an order at once, or returns a Refusal and changes nothing.
	Apply(side Side, order Order) error
	// Step advances one tick. It does nothing once the match has an outcome.
	Step()
	Tick() Tick
	// Sides is the number of sides, which never changes.
	Sides() int
	// Playing reports whether a side still has a part in the match.
	Playing(side Side) bool
	// Watch follows what one side, or Everyone, knows. Watching never changes the match.
	Watch(side Side) Watcher
	// Snapshot and Hash are valid after any step and after any order.
	Snapshot() []byte
	Hash() Hash
	// Outcome is nil until the match is over.
	Outcome() *Outcome
	// Report gives the game's statistics so far, hidden state included, as a value that encodes to JSON.
	Report() any
}

// Turns is implemented by the matches of a turn-based game, so that the caller can run a clock.
type Turns interface {
	// Awaited names the side that must act and numbers its turn; ok is false when no one must.
	Awaited() (side Side, turn int, ok bool)
	// Expire is the order given on the awaited side's behalf when its time runs out.
	Expire() Order
}

// Order is a typed command of one game. Its binary form is what journals and replays keep.
type Order interface {
	encoding.BinaryAppender
}

// View is a typed value of one game that encodes to JSON. It shares no memory with the match.
type View any

// Watcher turns a match into a stream of views. Dropping it is enough to free it.
type Watcher interface {
	// Next gives what changed since the previous call, however many steps ago that was.
	// The first call gives the full view.
	Next() View
	// Full gives the full view that the changes so far add up to, for a newcomer to the same
	// stream. Call it right after Next.
	Full() View
}

// CompactWatcher is implemented by a Watcher whose views also have a small binary form. Each
// watcher is read in one form only.
type CompactWatcher interface {
	// AppendNext and AppendFull are Next and Full, in that form. A full view starts with one line
	// of JSON, which holds any name of a person, for the server to replace.
	AppendNext(data []byte) []byte
	AppendFull(data []byte) []byte
}

// Bot plays one side from that side's views alone.
type Bot interface {
	// Think takes the next view of a Watcher, starting with a full one at any tick.
	Think(view View) []Order
}

// Outcome is how a match ended.
type Outcome struct {
	// Winners is empty after a draw, and in a game that nobody wins.
	Winners []Side `json:"winners"`
	Reason  string `json:"reason"`
	Tick    Tick   `json:"tick"`
}

// ErrNewer is wrapped by the error for a setup or snapshot that a later release wrote. A host leaves
// such a match to another, and does not take it for a broken one.
var ErrNewer = errors.New("newer than this program")

// Refusal is the code of a refused order, such as "cannotAfford".
type Refusal string //nolint:errname // A code of the protocol first, and an error second.

// Refusals that every game may give.
//
//nolint:errname // Named after their codes.
const (
	Malformed Refusal = "malformedOrder"
	MatchOver Refusal = "matchOver"
)

func (r Refusal) Error() string { return string(r) }
