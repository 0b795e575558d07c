package table_test

import (
	"slices"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/match/protocol"
	. "github.com/rejeu/rejeu/internal/match/table" //nolint:revive // The tests read as scripts.
)

func TestARefereesPauseStopsEveryClockAndNoPlayerLiftsIt(t *testing.T) {
	for _, policy := range []Policy{PauseAndVote, Forfeit} {
		holders := slices.Clone(threeWays)
		holders[0].Host = true
		s := playing(t, policy, holders)
		s.do(Drop, 2)
		s.Advance(90 * time.Second)
		if policy == PauseAndVote {
			s.gives(nil, Event{Kind: Vote, Seat: 0, Number: 2})
		}
		left := s.Deadline()

		s.gives(nil, Event{Kind: RefereePause, Number: 1})
		s.gives(protocol.NotAllowed, Event{Kind: Resume, Seat: 0})
		s.gives(protocol.VoteNotOpen, Event{Kind: Vote, Seat: 1, Number: 2})
		s.gives(protocol.Paused, Event{Kind: Order, Number: 1})
		// The one vote is now that of everyone present.
		s.do(Drop, 1)
		s.Advance(time.Hour)
		s.do(Drop, 0)
		s.Advance(20 * time.Hour)
		s.do(Join, 0, 1)
		s.is(protocol.StatusPaused)
		if shown := s.Show(time.Minute); shown.Referee == nil || shown.Seats[2].Absence.Running {
			t.Errorf("%s: the players are shown %+v", policy, shown)
		}

		s.gives(nil, Event{Kind: RefereeResume, Number: 2})
		s.gives(protocol.BadRequest, Event{Kind: RefereePause, Number: 1})
		s.removesAfter(2, StandardDelays.Grace+left)
	}
}

func TestPlayResumesAfterACountOfThree(t *testing.T) {
	s := playing(t, PauseAndVote, duel)
	s.gives(nil, Event{Kind: RefereePause, Number: 1})
	s.gives(nil, Event{Kind: RefereeResume, Number: 2})
	s.is(protocol.StatusCountdown)
	s.Advance(StandardDelays.Countdown)
	s.is(protocol.StatusRunning)
}
