// Package table is what stands around any game: seats, order numbers, pauses, allowances, votes,
// the speed and the turn clock.
//
// A table is a pure state machine. It changes only by events, by the time that it is told has
// passed, and by what the game reports, so a journal of those rebuilds it exactly.
package table

import (
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// Policy is what a match does when a connection drops.
type Policy string

// The policies.
const (
	// Solo waits for its one player for as long as it takes.
	Solo Policy = "solo"
	// PauseAndVote pauses, then lets the others vote the absent out, then removes them.
	PauseAndVote Policy = "pauseAndVote"
	// Forfeit plays on, and removes a player who stays away.
	Forfeit Policy = "forfeit"
	// PlayOn ignores absence.
	PlayOn Policy = "playOn"
)

// Delays are the times that a table counts. A match keeps those that it began with.
type Delays struct {
	// Vote is how long one absence lasts before the others may vote.
	Vote time.Duration
	// Allowance is a player's total absence for the match, under PauseAndVote.
	Allowance time.Duration
	// Forfeit is the longest absence under the policy of that name.
	Forfeit time.Duration
	// Grace follows the start and each fault of the server. No absence counts during it.
	Grace time.Duration
	// Void is how long everyone may be gone.
	Void      time.Duration
	Countdown time.Duration
	// Spectators is how far behind they watch, where the players ask for a delay.
	Spectators time.Duration
}

// StandardDelays are the published ones.
var StandardDelays = Delays{
	Vote: time.Minute, Allowance: 5 * time.Minute, Forfeit: 2 * time.Minute, Grace: 30 * time.Second,
	Void: time.Hour, Countdown: 3 * time.Second, Spectators: 2 * time.Minute,
}

// Speed is a multiple of the game's own pace, in hundredths.
type Speed int

// NormalSpeed is the game's own pace.
const NormalSpeed Speed = 100

// SpeedOf converts a multiplier.
func SpeedOf(multiple float64) Speed { return Speed(multiple*float64(NormalSpeed) + 0.5) }

// Multiple is the reverse of SpeedOf.
func (s Speed) Multiple() float64 { return float64(s) / float64(NormalSpeed) }

// Scale gives the time between two steps at this speed.
func (s Speed) Scale(interval time.Duration) time.Duration {
	return interval * time.Duration(NormalSpeed) / time.Duration(s)
}

// Settings are fixed when a match is created.
type Settings struct {
	Policy Policy
	Delays Delays
	// RealTime is false for a game that moves only on orders.
	RealTime bool
	// Staked is set when something beyond the match rides on it, even with one person.
	Staked bool
	// TurnClock is the time for one turn, or 0 for no limit.
	TurnClock time.Duration
}

// Holder is who a seat belongs to: an account or a bot.
type Holder struct {
	Account string
	// Name is empty for a person: hubs name people from SQL, where a deletion reaches them.
	Name string
	Bot  string
	Side game.Side
	Team int
	// Host may pause and set the speed.
	Host bool
}

// Seat is a holder and where they stand.
type Seat struct {
	Holder
	Presence protocol.Presence
	// Commands is the seat's own side, and those that teammates left to it.
	Commands []game.Side
	// Connection names the socket of the last Join. It is the seat's epoch: no other may act for it.
	Connection string
	// Client names the program behind that socket, which keeps its name when it reconnects.
	Client     string
	LastOrder  int
	OrderBytes int
	// Consents agrees to spectators with no delay, and ConsentsDelayed only to those who watch from behind.
	Consents, ConsentsDelayed bool
	// Away is the counted part of the present absence, and Used that of all absences.
	Away, Used time.Duration
	// Votes lists the seats that want this one removed.
	Votes []int
}

// Table is the whole state. Its fields are exported to be stored; change it only by its methods.
type Table struct {
	Settings
	Seats []Seat
	Speed Speed
	// Eliminated lists the sides that the game has put out.
	Eliminated []game.Side
	Started    bool
	Paused     bool
	Over       bool
	// Suspended is a referee's pause, which no player can lift. Rulings is the number of the last ruling.
	Suspended bool `json:",omitempty"`
	Rulings   int  `json:",omitempty"`
	// Deciding is set while a forfeit that leaves one team in play waits for its step.
	Deciding bool
	// Countdown and Grace are what is left of each.
	Countdown, Grace time.Duration
	// Deserted is how long everyone has been gone, and PausedFor how long the last pause has lasted.
	Deserted, PausedFor time.Duration
	Turn                *Turn
	// Revision rises with each change that people should be shown.
	Revision int

	effects Effects
}

// Turn is the clock of the side that must act.
type Turn struct {
	Side   game.Side
	Number int
	Left   time.Duration
}

// Effects are what the table asks of the game.
type Effects struct {
	// Forfeits are the sides that nobody is left to command.
	Forfeits    []game.Side
	TurnExpired bool
	Void        bool
	// CalledOff is a referee's end.
	CalledOff bool
}

// New seats the holders. People are absent until they join.
func New(settings Settings, speed Speed, holders []Holder) *Table {
	t := &Table{Settings: settings, Speed: speed, Grace: settings.Delays.Grace}
	for _, holder := range holders {
		seat := Seat{Holder: holder, Presence: protocol.Absent, Commands: []game.Side{holder.Side}}
		if holder.Bot != "" {
			seat.Presence = protocol.Present
		}
		t.Seats = append(t.Seats, seat)
	}
	t.Started = t.Policy == PlayOn || t.People() == 0
	return t
}

// TakeEffects gives what has been asked of the game since the last call.
func (t *Table) TakeEffects() Effects {
	effects := t.effects
	t.effects = Effects{}
	return effects
}

// Status says whether the match moves.
func (t *Table) Status() protocol.Status {
	switch {
	case t.Over:
		return protocol.StatusOver
	case t.Deciding || t.OnlyBotsLeft():
		// The last forfeit needs a step to take effect.
		return protocol.StatusRunning
	case t.Paused || t.Suspended:
		return protocol.StatusPaused
	case !t.Started:
		return protocol.StatusWaiting
	case t.held():
		return protocol.StatusDropped
	case t.Countdown > 0:
		return protocol.StatusCountdown
	default:
		return protocol.StatusRunning
	}
}

// Running reports whether the match moves and takes orders.
func (t *Table) Running() bool { return t.Status() == protocol.StatusRunning }

// Ending reports whether the match is over, or waits only for the step that should end it.
func (t *Table) Ending() bool { return t.Over || t.Deciding || t.OnlyBotsLeft() }

// People counts the seats that are not bots.
func (t *Table) People() int {
	count := 0
	for i := range t.Seats {
		if t.Seats[i].Bot == "" {
			count++
		}
	}
	return count
}

// Gone reports whether the seat has left or was removed.
func (s *Seat) Gone() bool { return s.Presence == protocol.Left || s.Presence == protocol.Removed }

// Playing reports whether the seat still commands a side that is in the match.
func (t *Table) Playing(seat *Seat) bool {
	return slices.ContainsFunc(seat.Commands, func(side game.Side) bool { return !slices.Contains(t.Eliminated, side) })
}

// OnlyBotsLeft reports whether a match with people has nobody left to go on for. Someone who is
// eliminated still has a stake while their team plays.
func (t *Table) OnlyBotsLeft() bool {
	return t.People() > 0 && !t.anyPerson(func(person *Seat) bool {
		return !person.Gone() && t.anySeat(func(ally *Seat) bool { return ally.Team == person.Team && t.Playing(ally) })
	})
}

// LongestPause is how long a host or a referee may hold the others. A match that ignores absence would otherwise
// stay paused for ever, if its host never came back.
const LongestPause = 24 * time.Hour

// MayPause reports whether a seat may pause and set the speed.
func (t *Table) MayPause(seat int) bool {
	if seat < 0 || t.Seats[seat].Gone() || t.Suspended {
		return false
	}
	return t.Seats[seat].Host || t.Policy == Solo || t.Paused && t.PausedFor >= LongestPause
}

// Eliminate records that the game has put a side out.
func (t *Table) Eliminate(side game.Side) {
	if !slices.Contains(t.Eliminated, side) {
		t.change(func() { t.Eliminated = append(t.Eliminated, side) })
	}
}

// Stepped records that the game has applied the forfeits asked of it.
func (t *Table) Stepped() {
	if t.Deciding {
		t.change(func() { t.Deciding = false })
	}
}

// Await starts the clock of a new turn, if the match has a clock.
func (t *Table) Await(side game.Side, number int, awaited bool) {
	switch {
	case t.TurnClock == 0 || !awaited:
		if t.Turn != nil {
			t.change(func() { t.Turn = nil })
		}
	case t.Turn == nil || t.Turn.Side != side || t.Turn.Number != number:
		t.change(func() { t.Turn = &Turn{Side: side, Number: number, Left: t.TurnClock} })
	}
}

// End stops every clock for good.
func (t *Table) End() {
	t.Over, t.Turn = true, nil
	t.Revision++
}

func (t *Table) anySeat(matches func(*Seat) bool) bool {
	for i := range t.Seats {
		if matches(&t.Seats[i]) {
			return true
		}
	}
	return false
}

func (t *Table) anyPerson(matches func(*Seat) bool) bool {
	return t.anySeat(func(seat *Seat) bool { return seat.Bot == "" && matches(seat) })
}
