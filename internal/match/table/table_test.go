package table_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/protocol"
	. "github.com/rejeu/rejeu/internal/match/table" //nolint:revive // The tests read as scripts.
)

type script struct {
	*Table
	t *testing.T
}

func person(side game.Side, team int) Holder {
	return Holder{Account: "someone", Side: side, Team: team}
}

func bot(side game.Side, team int) Holder { return Holder{Bot: "easy", Side: side, Team: team} }

var (
	duel      = []Holder{person(0, 0), person(1, 1)}
	twoOnTwo  = []Holder{person(0, 0), person(1, 0), person(2, 1), person(3, 1)}
	threeWays = []Holder{person(0, 0), person(1, 1), person(2, 2)}
)

func seated(t *testing.T, policy Policy, holders []Holder) script {
	return script{New(Settings{Policy: policy, Delays: StandardDelays, RealTime: true}, NormalSpeed, slices.Clone(holders)), t}
}

// playing gives a table that everyone has joined, once the opening grace is over.
func playing(t *testing.T, policy Policy, holders []Holder) script {
	s := seated(t, policy, holders)
	for seat, holder := range holders {
		if holder.Bot == "" {
			s.do(Join, seat)
		}
	}
	s.Advance(time.Minute)
	s.is(protocol.StatusRunning)
	return s
}

func (s script) do(kind Kind, seats ...int) {
	s.t.Helper()
	for _, seat := range seats {
		s.gives(nil, Event{Kind: kind, Seat: seat})
	}
}

func (s script) gives(want error, event Event) {
	s.t.Helper()
	if err := s.Apply(event); !errors.Is(err, want) {
		s.t.Fatalf("%+v gave %v, want %v", event, err, want)
	}
}

func (s script) is(status protocol.Status) {
	s.t.Helper()
	if s.Status() != status {
		s.t.Fatalf("the table is %s, want %s", s.Status(), status)
	}
}

func (s script) has(seat int, presence protocol.Presence) {
	s.t.Helper()
	if s.Seats[seat].Presence != presence {
		s.t.Fatalf("seat %d is %s, want %s", seat, s.Seats[seat].Presence, presence)
	}
}

func (s script) removesAfter(seat int, wait time.Duration) {
	s.t.Helper()
	s.Advance(wait - time.Millisecond)
	s.has(seat, protocol.Absent)
	s.Advance(time.Millisecond)
	s.has(seat, protocol.Removed)
}

func (s script) forfeits(sides ...game.Side) {
	s.t.Helper()
	if got := s.TakeEffects().Forfeits; !slices.Equal(got, sides) {
		s.t.Fatalf("sides %v forfeit, want %v", got, sides)
	}
}

func TestAMatchWaitsForItsPlayersThenCountsThree(t *testing.T) {
	s := seated(t, PauseAndVote, duel)
	s.do(Join, 0)
	s.is(protocol.StatusWaiting)
	s.do(Join, 1)
	s.Advance(3*time.Second - time.Millisecond)
	s.is(protocol.StatusCountdown)
	s.Advance(time.Millisecond)
	s.is(protocol.StatusRunning)
}

func TestAPlayerWhoNeverComesIsRemoved(t *testing.T) {
	s := seated(t, PauseAndVote, duel)
	s.do(Join, 0)
	s.removesAfter(1, 30*time.Second+5*time.Minute)
	s.forfeits(1)
}

func TestADropPausesAtOnceAndShowsItsClock(t *testing.T) {
	s := playing(t, PauseAndVote, duel)
	s.do(Drop, 1)
	s.is(protocol.StatusDropped)
	s.gives(protocol.Paused, Event{Kind: Order, Seat: 0, Number: 1})
	s.Advance(15 * time.Second)
	want := &protocol.Absence{Running: true, VoteInMs: new(int64(40_000)), RemovalInMs: 280_000, Votes: []int{}}
	if shown := s.Show(5 * time.Second).Seats[1].Absence; !reflect.DeepEqual(shown, want) {
		t.Errorf("shown %+v, want %+v", shown, want)
	}
	s.do(Join, 1)
	s.gives(protocol.Paused, Event{Kind: Order, Seat: 0, Number: 2})
	s.Advance(3 * time.Second)
	s.gives(nil, Event{Kind: Order, Seat: 0, Number: 3})
}

func TestTheVoteOpensAtOneMinuteIsUnanimousAndRevocable(t *testing.T) {
	s := playing(t, PauseAndVote, twoOnTwo)
	vote := func(kind Kind, voter int) Event { return Event{Kind: kind, Seat: voter, Number: 3} }
	s.gives(protocol.VoteNotOpen, vote(Vote, 0))
	s.do(Drop, 3)
	s.Advance(time.Minute - time.Millisecond)
	s.gives(protocol.VoteNotOpen, vote(Vote, 0))
	s.Advance(time.Millisecond)
	s.gives(protocol.NotAllowed, vote(Vote, 3))
	for _, event := range []Event{vote(Vote, 0), vote(Vote, 0), vote(Vote, 1), vote(Unvote, 0), vote(Vote, 2)} {
		s.gives(nil, event)
		s.has(3, protocol.Absent)
	}
	s.gives(nil, vote(Vote, 0))
	s.has(3, protocol.Removed)
	s.is(protocol.StatusCountdown)
	s.gives(protocol.NotAllowed, Event{Kind: Join, Seat: 3})
}

func TestAReturnClearsTheVotesAndRestartsTheirMinute(t *testing.T) {
	s := playing(t, PauseAndVote, threeWays)
	s.do(Drop, 2)
	s.Advance(2 * time.Minute)
	s.gives(nil, Event{Kind: Vote, Seat: 0, Number: 2})
	s.do(Join, 2)
	s.do(Drop, 2)
	s.gives(protocol.VoteNotOpen, Event{Kind: Vote, Seat: 1, Number: 2})
	s.Advance(time.Minute)
	s.gives(nil, Event{Kind: Vote, Seat: 1, Number: 2})
	s.has(2, protocol.Absent)
}

func TestTenDropsShareOneAllowance(t *testing.T) {
	s := playing(t, PauseAndVote, duel)
	for range 9 {
		s.do(Drop, 1)
		s.Advance(27 * time.Second)
		s.do(Join, 1)
		s.Advance(10 * time.Second)
	}
	s.do(Drop, 1)
	s.removesAfter(1, 30*time.Second)
	s.forfeits(1)
}

func TestDroppingForAnInstantCannotStallForEver(t *testing.T) {
	s := playing(t, PauseAndVote, duel)
	for range 5 * time.Minute / StandardDelays.Countdown {
		s.do(Drop, 1)
		s.do(Join, 1)
		s.Advance(StandardDelays.Countdown)
	}
	s.do(Drop, 1)
	s.has(1, protocol.Removed)
}

func TestAFloodOfOrdersSilencesOnlyItsSender(t *testing.T) {
	s := playing(t, PauseAndVote, duel)
	s.gives(nil, Event{Kind: Order, Number: 1, Data: make([]byte, 16<<20)})
	s.gives(protocol.TooFast, Event{Kind: Order, Number: 2})
	s.gives(nil, Event{Kind: Order, Seat: 1, Side: 1, Number: 1})
}

func TestNoAbsenceCountsWithinThirtySecondsOfAFault(t *testing.T) {
	s := playing(t, PauseAndVote, duel)
	s.do(Drop, 1)
	s.Advance(4 * time.Minute)
	s.Outage(time.Hour)
	s.do(Fault, 0)
	s.removesAfter(1, 30*time.Second+time.Minute)
}

func TestWithEveryoneGoneTheClocksStopAndAfterAnHourTheMatchIsVoid(t *testing.T) {
	for _, policy := range []Policy{PauseAndVote, Forfeit} {
		s := playing(t, policy, duel)
		s.do(Drop, 0, 1)
		s.Advance(59 * time.Minute)
		s.do(Join, 0, 1)
		s.do(Drop, 0, 1)
		s.Advance(time.Hour - time.Millisecond)
		s.is(protocol.StatusDropped)
		s.Advance(time.Millisecond)
		if effects := s.TakeEffects(); !effects.Void || effects.Forfeits != nil || s.Seats[0].Used != 0 {
			t.Errorf("%s: %+v, with %v used", policy, effects, s.Seats[0].Used)
		}
	}
}

func TestNoPauseWhileAPartnerHoldsTheSide(t *testing.T) {
	s := playing(t, PauseAndVote, []Holder{person(0, 0), person(0, 0), person(1, 1)})
	s.do(Drop, 0)
	s.Advance(time.Hour)
	s.is(protocol.StatusRunning)
	s.has(0, protocol.Absent)
	s.do(Resign, 1)
	s.forfeits()
	s.is(protocol.StatusDropped)
}

func TestAnEliminatedPlayerLeavesWithNoPauseAndNoPenalty(t *testing.T) {
	s := playing(t, PauseAndVote, twoOnTwo)
	s.Eliminate(1)
	s.gives(protocol.NotAllowed, Event{Kind: Resign, Seat: 1})
	s.do(Drop, 1)
	s.Advance(time.Hour)
	s.is(protocol.StatusRunning)
	s.has(1, protocol.Absent)
}

func TestASidePassesToTeammatesAndForfeitsWithTheLast(t *testing.T) {
	s := playing(t, PauseAndVote, twoOnTwo)
	s.gives(protocol.NotYourSide, Event{Kind: Order, Seat: 0, Side: 1, Number: 1})
	s.do(Resign, 1)
	s.forfeits()
	s.gives(nil, Event{Kind: Order, Seat: 0, Side: 1, Number: 2})
	s.gives(protocol.NotYourSide, Event{Kind: Order, Seat: 1, Side: 1, Number: 1})
	s.do(Resign, 0)
	s.forfeits(0, 1)
}

func TestADecidingForfeitGetsItsStepThoughNobodyIsThere(t *testing.T) {
	s := playing(t, PauseAndVote, duel)
	s.do(Drop, 0)
	s.do(Resign, 1)
	s.is(protocol.StatusRunning)
	s.Stepped()
	s.is(protocol.StatusDropped)
}

func TestAFreeForAllPlaysOnAndForfeitsAtTwoMinutes(t *testing.T) {
	s := playing(t, Forfeit, threeWays)
	s.do(Drop, 2)
	s.Advance(119 * time.Second)
	s.gives(protocol.VoteNotOpen, Event{Kind: Vote, Seat: 0, Number: 2})
	s.do(Join, 2)
	s.do(Drop, 2)
	s.is(protocol.StatusRunning)
	s.removesAfter(2, 2*time.Minute)
	s.is(protocol.StatusRunning)
	s.forfeits(2)
}

func TestALonePlayerPausesChangesSpeedAndComesBackDaysLater(t *testing.T) {
	s := seated(t, Solo, []Holder{person(0, 0), bot(1, 1)})
	s.do(Join, 0)
	s.is(protocol.StatusRunning)
	s.gives(nil, Event{Kind: SetSpeed, Number: 800})
	s.gives(protocol.BadRequest, Event{Kind: SetSpeed, Number: 0})
	s.do(Drop, 0)
	s.do(Rest, 0)
	if s.Deadline() != Never {
		t.Errorf("a saved match has a deadline in %v", s.Deadline())
	}
	s.Advance(30 * 24 * time.Hour)
	s.do(Join, 0)
	s.is(protocol.StatusPaused)
	s.do(Resume, 0)
	s.is(protocol.StatusRunning)
	s.do(Pause, 0)
	s.do(Resign, 0)
	s.forfeits(0)
	s.is(protocol.StatusRunning)
}

func TestOnlyTheHostPausesAndNotBeyondLeaving(t *testing.T) {
	holders := slices.Clone(threeWays)
	holders[1].Host = true
	s := playing(t, PauseAndVote, holders)
	s.gives(protocol.NotAllowed, Event{Kind: Pause, Seat: 0})
	s.gives(protocol.NotAllowed, Event{Kind: SetSpeed, Seat: 0, Number: 200})
	s.do(Pause, 1)
	s.gives(protocol.NotAllowed, Event{Kind: Resume, Seat: 0})
	// A host who pauses and walks away holds the others no longer than anyone who drops.
	s.do(Drop, 1)
	s.removesAfter(1, 5*time.Minute)
	s.Advance(3 * time.Second)
	s.is(protocol.StatusRunning)
}

func TestOnlyTheNextOrderNumberIsTaken(t *testing.T) {
	s := playing(t, PauseAndVote, duel)
	for _, step := range []struct {
		number int
		want   error
	}{{2, protocol.BadRequest}, {1, nil}, {1, protocol.BadRequest}, {2, nil}} {
		s.gives(step.want, Event{Kind: Order, Number: step.number})
	}
}

func TestTheTurnClockStopsForAPauseAndOutlastsAnOutage(t *testing.T) {
	holders := slices.Clone(duel)
	holders[0].Host = true
	s := script{New(Settings{Policy: PlayOn, Delays: StandardDelays, TurnClock: time.Hour}, NormalSpeed, holders), t}
	s.Await(1, 7, true)
	s.Advance(10 * time.Minute)
	s.Await(1, 7, true)
	s.do(Pause, 0)
	s.Advance(24 * time.Hour)
	s.do(Resume, 0)
	if s.Deadline() != 50*time.Minute {
		t.Fatalf("%v left, want 50m", s.Deadline())
	}
	s.Outage(2 * time.Hour)
	s.do(Restart, 0)
	if s.Deadline() != 30*time.Second || s.TakeEffects().TurnExpired {
		t.Fatalf("%v left after an outage, want 30s", s.Deadline())
	}
	s.Advance(5 * time.Hour)
	s.Await(0, 8, true)
	if !s.TakeEffects().TurnExpired || s.Deadline() != time.Hour {
		t.Errorf("after a late expiry the next turn has %v", s.Deadline())
	}
}

func stored(table *Table) string { return string(must.Get(json.Marshal(table))) }

func TestAnyHistoryKeepsTheTableSound(t *testing.T) {
	holders := []Holder{{Account: "host", Host: true}, person(0, 0), person(1, 0), person(2, 1), bot(3, 1)}
	rapid.Check(t, func(t *rapid.T) {
		policy := rapid.SampledFrom([]Policy{PauseAndVote, Forfeit, PlayOn}).Draw(t, "policy")
		table := New(Settings{Policy: policy, Delays: StandardDelays, RealTime: true}, NormalSpeed, holders)
		var forfeited []game.Side
		t.Repeat(map[string]func(*rapid.T){
			"event": func(t *rapid.T) {
				event := Event{
					Kind: Kind(rapid.IntRange(int(Join), int(LastKind)).Draw(t, "kind")),
					Seat: rapid.IntRange(-1, len(holders)).Draw(t, "seat"), Number: rapid.IntRange(-1, len(holders)).Draw(t, "number"),
				}
				if before := stored(table); table.Apply(event) != nil && stored(table) != before {
					t.Fatal("a refused event changed the table")
				}
			},
			"join":      func(t *rapid.T) { _ = table.Apply(Event{Kind: Join, Seat: rapid.IntRange(0, 3).Draw(t, "seat")}) },
			"eliminate": func(t *rapid.T) { table.Eliminate(game.Side(rapid.IntRange(0, 3).Draw(t, "side"))) },
			"time": func(t *rapid.T) {
				first, second := time.Duration(rapid.IntRange(0, 400).Draw(t, "s"))*time.Second, time.Duration(rapid.IntRange(0, 4000).Draw(t, "s"))*time.Second
				restored := new(Table)
				must.Succeed(t, json.Unmarshal([]byte(stored(table)), restored))
				restored.Advance(first + second)
				table.Advance(first)
				table.Advance(second)
				if stored(restored) != stored(table) {
					t.Fatalf("restored and advanced at once:\n%s\nadvanced in two steps:\n%s", stored(restored), stored(table))
				}
			},
			"": func(t *rapid.T) {
				if table.Deadline() <= 0 {
					t.Fatalf("a deadline of %v would spin the node", table.Deadline())
				}
				forfeited = append(forfeited, table.TakeEffects().Forfeits...)
				for side := range game.Side(4) {
					commanded := slices.ContainsFunc(table.Seats, func(seat Seat) bool { return slices.Contains(seat.Commands, side) })
					if commanded == slices.Contains(forfeited, side) && !slices.Contains(table.Eliminated, side) {
						t.Fatalf("side %d: commanded %v, forfeits %v", side, commanded, forfeited)
					}
				}
			},
		})
	})
}
