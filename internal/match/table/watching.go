package table

import (
	"time"

	"github.com/rejeu/rejeu/internal/match/protocol"
)

// withDelay is the Number of a Dissent that agrees to spectators who watch from behind.
const withDelay = 1

// Consenting gives the event by which a seat says how it may be watched.
func Consenting(seat int, allowed protocol.Watching) Event {
	switch allowed {
	case protocol.Live:
		return Event{Kind: Consent, Seat: seat}
	case protocol.Delayed:
		return Event{Kind: Dissent, Seat: seat, Number: withDelay}
	default:
		return Event{Kind: Dissent, Seat: seat}
	}
}

// Allow records what a seat agreed to before the match began.
func (s *Seat) Allow(allowed protocol.Watching) { s.consent(Consenting(0, allowed)) }

func (s *Seat) consent(event Event) {
	s.Consents = event.Kind == Consent
	s.ConsentsDelayed = event.Kind == Dissent && event.Number == withDelay
}

// allowed is the most that a seat agrees to. It is empty for a bot, which has no say.
func (s *Seat) allowed() protocol.Watching {
	switch {
	case s.Bot != "":
		return ""
	case s.Consents:
		return protocol.Live
	case s.ConsentsDelayed:
		return protocol.Delayed
	default:
		return protocol.Closed
	}
}

// stakedAlone reports whether one person plays for a stake. Their consent would be worth nothing,
// since they could be their own spectator and no opponent could refuse.
func (t *Table) stakedAlone() bool { return t.Staked && t.People() == 1 }

// Watching is the least that any person agrees to. Someone who is eliminated keeps their say, and
// someone who has gone does not: they could never change it.
func (t *Table) Watching() protocol.Watching {
	asked := func(allowed protocol.Watching) bool {
		return t.anyPerson(func(seat *Seat) bool { return !seat.Gone() && seat.allowed() == allowed })
	}
	switch {
	case t.People() < 2 && !t.Staked && t.RealTime:
		return protocol.Live
	case t.stakedAlone() || asked(protocol.Closed):
		return protocol.Closed
	case asked(protocol.Delayed) && t.RealTime:
		return protocol.Delayed
	case asked(protocol.Live) && !asked(protocol.Delayed):
		return protocol.Live
	default:
		// Nobody is left to agree, or the game moves by turns, where no delay hides a move.
		return protocol.Closed
	}
}

// SpectatorDelay is 0 unless the match is watched from behind.
func (t *Table) SpectatorDelay() time.Duration {
	if t.Watching() != protocol.Delayed {
		return 0
	}
	return t.Delays.Spectators
}
