package table

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// Kind is what an event does. Its numbers are stored in journals.
type Kind int

// The kinds of event.
const (
	// Order gives Data to Side. A person's order has the Number that comes next for the seat.
	Order Kind = iota
	// Skip uses up the Number of an order that was refused before it reached the table.
	Skip
	// Join gives the seat to a Connection of a Client.
	Join
	// Drop is a hub's word that the seat's socket is lost.
	Drop
	Pause
	Resume
	// SetSpeed takes the speed from Number.
	SetSpeed
	// Vote asks for the removal of the seat Number, and Unvote takes that back.
	Vote
	Unvote
	Resign
	// Consent agrees to spectators with no delay. Dissent does not: its Number says whether it takes a delay.
	Consent
	Dissent
	// Fault is the loss of a node or a hub, which no player must pay for.
	Fault
	// Restart is a fault that has closed every socket.
	Restart
	// Rest puts away a match that nobody is attending.
	Rest
	// RefereePause and the next two are rulings, which come from no seat. Each has a higher Number than the last.
	RefereePause
	RefereeResume
	RefereeEnd

	// LastKind bounds what a journal may hold.
	LastKind = RefereeEnd
)

// The seats share a budget of bytes for their orders, ten times what an hour of a 4v4 takes. It keeps
// a match within what a replay may hold, and whoever spends theirs harms nobody else.
const orderBudget, orderOverhead = 32 << 20, 40

// Event is one input of a table.
type Event struct {
	Kind               Kind
	Seat               int
	Number             int
	Side               game.Side
	Data               []byte
	Connection, Client string
}

// Apply takes an event or gives a game.Refusal. A refused event changes nothing, except that an
// order with the right number always uses it up.
func (t *Table) Apply(event Event) error {
	if t.Over {
		return game.MatchOver
	}
	switch event.Kind {
	case Fault, Restart, Rest:
		t.change(func() { t.interrupt(event.Kind) })
		return nil
	case RefereePause, RefereeResume, RefereeEnd:
		return t.rule(event)
	default:
	}
	if event.Seat < 0 || event.Seat >= len(t.Seats) {
		return protocol.NotAllowed
	}
	seat := &t.Seats[event.Seat]
	if event.Kind == Order || event.Kind == Skip {
		return t.order(seat, event)
	}
	if err := t.check(seat, event); err != nil {
		return err
	}
	t.change(func() { t.act(seat, event) })
	return nil
}

func (t *Table) order(seat *Seat, event Event) error {
	if seat.Bot == "" {
		if event.Number != seat.LastOrder+1 {
			return protocol.BadRequest
		}
		seat.LastOrder = event.Number
	}
	switch {
	case event.Kind == Skip:
		return nil
	case !slices.Contains(seat.Commands, event.Side):
		return protocol.NotYourSide
	case !t.Running():
		return protocol.Paused
	case seat.OrderBytes >= orderBudget/len(t.Seats):
		return protocol.TooFast
	default:
		seat.OrderBytes += orderOverhead + len(event.Data)
		return nil
	}
}

func (t *Table) check(seat *Seat, event Event) error {
	if seat.Bot != "" || seat.Gone() {
		return protocol.NotAllowed
	}
	switch event.Kind {
	case Pause, Resume, SetSpeed:
		if !t.MayPause(event.Seat) {
			return protocol.NotAllowed
		}
		if speed := Speed(event.Number).Multiple(); event.Kind == SetSpeed && (speed < protocol.MinSpeed || speed > protocol.MaxSpeed) {
			return protocol.BadRequest
		}
	case Vote, Unvote:
		if !t.active(seat) {
			return protocol.NotAllowed
		}
		if event.Number < 0 || event.Number >= len(t.Seats) || !t.voteOpen(&t.Seats[event.Number]) {
			return protocol.VoteNotOpen
		}
	case Resign:
		// Someone who is eliminated has not left their team, and must not be rated as if they had.
		if !t.Playing(seat) && t.People() > 1 {
			return protocol.NotAllowed
		}
	case Consent, Dissent:
		if t.stakedAlone() {
			return protocol.NotAllowed
		}
	default:
	}
	return nil
}

func (t *Table) act(seat *Seat, event Event) {
	switch event.Kind {
	case Join:
		// The count that follows a return is part of its cost, or dropping for an instant would stall for free.
		if t.missed(seat) && t.counting() {
			seat.Used += t.Delays.Countdown
		}
		seat.Presence, seat.Away = protocol.Present, 0
		seat.Connection, seat.Client = event.Connection, event.Client
	case Drop:
		seat.Presence = protocol.Absent
	case Pause:
		t.Paused, t.PausedFor = true, 0
	case Resume:
		if t.Paused {
			t.Countdown = 0
			if t.Policy == PauseAndVote || t.Policy == Forfeit {
				t.Countdown = t.Delays.Countdown
			}
		}
		t.Paused = false
	case SetSpeed:
		t.Speed = Speed(event.Number)
	case Vote, Unvote:
		absent := &t.Seats[event.Number]
		absent.Votes = slices.DeleteFunc(absent.Votes, func(voter int) bool { return voter == event.Seat })
		if event.Kind == Vote {
			absent.Votes = append(absent.Votes, event.Seat)
		}
	case Resign:
		t.depart(seat, protocol.Left)
	case Consent, Dissent:
		seat.consent(event)
	default:
	}
}

func (t *Table) interrupt(kind Kind) {
	if kind != Rest {
		t.Grace, t.Deserted = t.Delays.Grace, 0
		if t.Turn != nil {
			t.Turn.Left = max(t.Turn.Left, min(t.Delays.Grace, t.TurnClock))
		}
	}
	if kind == Fault {
		return
	}
	for i := range t.Seats {
		if seat := &t.Seats[i]; seat.Bot == "" && seat.Presence == protocol.Present {
			seat.Presence = protocol.Absent
		}
	}
	// Whoever comes back to a saved battle wants a look at it first.
	if t.Policy == Solo && t.Started && t.RealTime {
		t.Paused = true
	}
}
