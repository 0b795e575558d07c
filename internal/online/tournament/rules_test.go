package tournament

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/rating"
)

// evening drives a tournament's rules as the service does. Its players are a, b, c…, in order of seed.
type evening struct {
	rapid.TB
	*Tournament
	now     time.Time
	matches int
}

func named(number int) account.ID { return account.ID(rune('a' + number)) }

func begin(tb rapid.TB, terms Terms, players int) *evening {
	e := &evening{TB: tb, Tournament: &Tournament{Terms: terms, Status: Open}, now: time.Unix(1e9, 0).UTC()}
	e.do(e.complete())
	for number := range players {
		e.do(e.enter(account.User{ID: named(number)}, Entry{}, e.now))
	}
	e.do(e.start(nil, e.now))
	return e
}

// do follows a change that must be accepted.
func (e *evening) do(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
	e.advance(e.now)
	e.award()
}

func (e *evening) refused(want, err error) {
	e.Helper()
	if !errors.Is(err, want) {
		e.Fatalf("got %v, want %v", err, want)
	}
}

func (e *evening) launch(p *Pairing) {
	e.matches++
	e.begin(p, fmt.Sprint(e.matches))
}

// play gives a pairing of the present round the results of its next matches.
func (e *evening) play(slot int, results ...Result) {
	e.Helper()
	round := e.Round
	for _, result := range results {
		p := &e.pairingsOf(round)[slot]
		if !p.waiting() {
			e.Fatalf("%+v needs no further match", p)
		}
		e.launch(p)
		p.live().Result = result
		e.do(nil)
	}
}

// playOut plays every pairing left. Results gives those that the better seed does not win, by their names: "ab".
func (e *evening) playOut(results map[string]Result) {
	for e.Status == Running {
		round := e.pairingsOf(e.Round)
		slot := slices.IndexFunc(round, func(p Pairing) bool { return p.waiting() })
		result, listed := results[string(named(round[slot].Entrants[0])+named(round[slot].Entrants[1]))]
		if !listed {
			result = wins(slices.Index(round[slot].Entrants[:], slices.Min(round[slot].Entrants[:])))
		}
		e.play(slot, result)
	}
}

func (e *evening) wait(duration time.Duration) {
	e.now = e.now.Add(duration)
	e.countAbsences(e.now, time.Time{})
	e.do(nil)
}

// expectTable takes each line as its rank, its player, its points, and a star for a trophy.
func (e *evening) expectTable(want string) {
	e.Helper()
	var lines []string
	for _, line := range e.standings() {
		lines = append(lines, fmt.Sprint(line.Rank, line.Account, line.Points, strings.Repeat("*", min(1, e.Entrants[line.Entrant].Trophy))))
	}
	if got := strings.Join(lines, " "); got != want {
		e.Fatalf("the table is %s, want %s", got, want)
	}
}

func TestASeriesStopsOnceItIsDecided(t *testing.T) {
	for _, row := range []struct {
		format Format
		series int
		games  []Result
		want   Result
		reason Reason
	}{
		{Swiss, 1, []Result{Draw}, Draw, ByPlay},
		{Swiss, 1, []Result{Neither, Second}, Second, ByPlay},
		{Swiss, 3, []Result{First, First}, First, ByPlay},
		{Swiss, 3, []Result{First, Draw, Second}, Draw, ByPlay},
		{RoundRobin, 5, []Result{Second, Draw, Second, Draw}, Second, ByPlay},
		{Knockout, 5, []Result{First, First, Second, Second, Second}, Second, ByPlay},
		{Knockout, 3, []Result{First, Draw, Second, Draw, Second}, Second, ByPlay},
		{Knockout, 1, []Result{Draw, Draw, Draw, Draw}, First, BySeed},
	} {
		e := begin(t, Terms{Format: row.format, Series: row.series}, 2)
		e.play(0, row.games...)
		if p := e.Pairings[0]; p.Result != row.want || p.Reason != row.reason || e.Status != Finished {
			t.Errorf("%+v gave %+v", row, p)
		}
	}
}

func TestTiesAreBrokenAsPublished(t *testing.T) {
	e := begin(t, Terms{Format: RoundRobin}, 4)
	e.playOut(map[string]Result{"ab": Second, "bd": Second})
	e.expectTable("1b2* 2a2* 3c1* 4d1") // d has the better Sonneborn–Berger, but lost to c

	e = begin(t, Terms{Format: RoundRobin}, 3)
	e.playOut(map[string]Result{"ac": Second})
	e.expectTable("1a1* 1b1* 1c1*")
	if table := e.standings(); table[0].Results != "-lw" || table[1].Results != "w-l" {
		t.Errorf("got %+v", table)
	}

	// Buchholz gives e 3, d and c 2, and a 1. Then d has beaten a, who scored, and c only f.
	e = begin(t, Terms{Format: Swiss, SwissRounds: 2}, 6)
	e.playOut(map[string]Result{"ad": Second, "de": Second})
	e.expectTable("1b2* 2e1* 3d1* 4c1 5a1 6f0")
}

func TestAKnockoutGivesByesAndSharesThirdPlace(t *testing.T) {
	e := begin(t, Terms{Format: Knockout}, 6)
	if e.mayObserve(0) || e.mayObserve(4) {
		t.Error("an entrant who may still play observes")
	}
	e.play(1, First)
	if !e.mayObserve(4) || e.mayObserve(3) {
		t.Error("of d and e, only e has lost and may observe")
	}
	e.playOut(nil)
	e.expectTable("1a3* 2b2* 3c1* 3d1* 5e0 5f0")
}

func TestAnAbsenceForfeitsAndWithdraws(t *testing.T) {
	e := begin(t, Terms{Format: Swiss}, 6)
	for _, player := range []account.ID{"a", "c", "f"} {
		e.do(e.setReady(player, true))
	}
	e.do(e.extend(1, time.Minute))
	e.wait(e.Terms.wait())
	e.expectTable("1a0 1b0 1c0 1d0 1e0 1f0")
	e.wait(time.Minute)
	if got := fmt.Sprint(e.Pairings[0].Result, " ", e.Pairings[1].Result, " ", e.Pairings[2].Result); got != "first neither " {
		t.Fatalf("got %q: c and f are ready, and wait only for the server", got)
	}
	e.refused(ErrOut, e.setReady("b", true))
	e.do(e.enter(account.User{ID: "b"}, Entry{}, e.now))
	e.play(2, First)
	if got := fmt.Sprint(e.pairingsOf(2)[0].Entrants, e.pairingsOf(2)[1].Entrants); got != "[0 2] [1 5]" || e.Entrants[0].ready() {
		t.Errorf("round 2 is %s, and a is %+v", got, e.Entrants[0])
	}
}

func TestForfeitsAloneWinNoTrophy(t *testing.T) {
	e := begin(t, Terms{Format: Knockout}, 2)
	e.withdraw("b")
	e.do(nil)
	e.expectTable("1a1 2b0")
}

func TestACorrectionReachesTheBracketUntilTheNextMatchBegins(t *testing.T) {
	e := begin(t, Terms{Format: Knockout}, 4)
	e.play(0, First)
	e.play(1, First)
	e.refused(ErrKnockoutDraw, e.correct(&e.Pairings[0], Draw))
	e.do(e.correct(&e.Pairings[0], Second))
	e.play(0, First)
	e.expectTable("1d2* 2b1* 3a0 3c0")
	e.refused(ErrTooLate, e.clone().replayRound(1))
	stale := e.clone()
	e.refused(ErrTooLate, stale.correct(&stale.Pairings[0], First))

	e.do(e.replayRound(2))
	e.expectTable("2b1 2d1 3a0 3c0")
	e.do(e.replay(1, &e.Pairings[1]))
	e.play(1, Second)
	e.playOut(nil)
	e.do(e.remove("d"))
	e.expectTable("1c2* 3a0 3b0 4d1")
}

func TestATeamThatWithdrawsForfeitsEvenAMatchThatItWins(t *testing.T) {
	for result, reason := range map[Result]Reason{First: ByForfeit, Draw: ByForfeit, Second: ByPlay} {
		e := begin(t, Terms{Format: Swiss}, 2)
		p := &e.Pairings[0]
		e.launch(p)
		e.withdraw("a")
		p.live().Result = result
		e.do(nil)
		if p.Result != Second || p.Reason != reason {
			t.Errorf("a match that ended as %s gave %+v", result, p)
		}
	}
}

func TestAnEndDropsARoundThatWasOnlyPaired(t *testing.T) {
	e := begin(t, Terms{Format: Swiss}, 5)
	e.play(0, First)
	e.play(1, First)
	e.launch(&e.pairingsOf(2)[0])
	e.do(e.end(e.now))
	e.expectTable("1e1* 2a1* 2b1* 4c0 4d0")
}

// Pairing each round for the best would leave some Swisses of five or six with two triangles of strangers.
func TestASmallSwissIsNotPairedIntoARematch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players, rounds := rapid.IntRange(3, 10).Draw(t, "players"), 0
		if players <= 6 {
			rounds = rapid.IntRange(0, 5).Draw(t, "rounds")
		}
		e := begin(t, Terms{Format: Swiss, SwissRounds: rounds}, players)
		for e.Status == Running {
			slot := slices.IndexFunc(e.pairingsOf(e.Round), func(p Pairing) bool { return p.waiting() })
			e.play(slot, rapid.SampledFrom([]Result{First, Second, Draw}).Draw(t, "result"))
		}
		met := map[[2]int]bool{}
		for m := range e.meetings() {
			if met[[2]int{m.entrant, m.opponent}] || e.Round != e.Rounds {
				t.Fatalf("a rematch or an early end: %+v", e.Pairings)
			}
			met[[2]int{m.entrant, m.opponent}] = true
		}
	})
}

func TestTheStartSeedsByRatingAndDropsTheMissing(t *testing.T) {
	now := time.Unix(1e9, 0)
	e := &evening{TB: t, Tournament: &Tournament{Terms: Terms{Format: Swiss, TeamSize: 2}, Status: Open}, now: now}
	e.do(errors.Join(e.complete(), e.setDetails(Details{Name: "Cup", Starts: now.Add(time.Hour), CheckInMinutes: 10}, now)))
	for number, team := range []string{"Weak", "Strong", "Late", "Short"} {
		e.do(e.enter(account.User{ID: named(number)}, Entry{Team: team}, now))
	}
	for number := range 3 {
		e.do(e.enter(account.User{ID: named(4 + number)}, Entry{Code: e.Entrants[number].Code}, now))
	}
	e.refused(ErrTeamFull, e.enter(account.User{ID: "z"}, Entry{Code: e.Entrants[0].Code}, now))
	e.refused(ErrTeamName, e.enter(account.User{ID: "z"}, Entry{Team: " sTRONG"}, now))
	e.refused(ErrOtherTeam, e.enter(account.User{ID: "a"}, Entry{Team: "New"}, now))
	e.do(e.enter(account.User{ID: "a"}, Entry{Team: "Weak "}, now))
	e.refused(ErrNoCheckIn, e.checkIn("a", now))
	now = now.Add(50 * time.Minute)
	e.refused(ErrTooFew, e.start(nil, now))
	for _, player := range "abcdef" {
		e.do(e.checkIn(account.ID(player), now))
	}
	e.do(e.start(map[account.ID]rating.Points{"a": 1300, "e": 1000, "b": 1200, "f": 1200}, now))
	if len(e.Entrants) != 2 || e.Entrants[0].Team != "Strong" {
		t.Errorf("got %+v", e.Entrants)
	}
}

// Whatever players and the organiser do, the pairings stay sound, and time alone then ends the tournament.
func TestAnyEveningStaysSoundAndEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		terms := Terms{Format: rapid.SampledFrom([]Format{Swiss, Knockout, RoundRobin}).Draw(t, "format"), Series: 1 + 2*rapid.IntRange(0, 1).Draw(t, "series")}
		e := begin(t, terms, rapid.IntRange(2, 9).Draw(t, "players"))
		for range 80 {
			before := e.clone()
			if e.anything(t) != nil {
				e.Tournament = before
			}
			e.do(nil)
			e.checkSound()
		}
		for steps := 0; e.Status == Running; steps++ {
			if steps > 100 {
				t.Fatalf("it never ends: %+v", e.Tournament)
			}
			for i := range e.Pairings {
				if game := e.Pairings[i].live(); game != nil {
					game.Result = First
				}
			}
			for number := range e.Entrants {
				e.Entrants[number].clearReady()
			}
			e.do(nil)
			e.wait(24 * time.Hour)
			e.checkSound()
		}
	})
}

func (e *evening) anything(t *rapid.T) error {
	player := named(rapid.IntRange(0, len(e.Entrants)-1).Draw(t, "player"))
	result := rapid.SampledFrom([]Result{First, Second, Draw, Neither}).Draw(t, "result")
	round := max(1, e.Round-rapid.IntRange(0, 2).Draw(t, "rounds ago"))
	p, err := e.pairingAt(round, rapid.IntRange(0, 3).Draw(t, "slot"))
	switch action := rapid.IntRange(0, 15).Draw(t, "action"); {
	case action == 15:
		return e.end(e.now)
	case action == 14:
		return e.remove(player)
	case action == 13:
		e.erase(player)
	case action == 12:
		e.withdraw(player)
	case action == 11:
		return e.enter(account.User{ID: player}, Entry{}, e.now)
	case action == 10:
		return e.replayRound(round)
	case action == 9:
		e.wait(6 * time.Minute)
	case action == 8:
		return e.setReady(player, true)
	case err != nil:
		return err
	case action == 7:
		return e.replay(round, p)
	case action == 6:
		return e.correct(p, result)
	case p.waiting():
		e.launch(p)
	case p.live() != nil:
		p.live().Result = result
	}
	return nil
}

func (e *evening) checkSound() {
	byes, seen := map[int]bool{}, map[[2]int]bool{}
	for _, p := range e.Pairings {
		switch {
		case p.Result == "" && (p.Round != e.Round || e.Status != Running), p.Result != "" && p.live() != nil:
			e.Fatalf("%+v in round %d of a tournament that is %s", p, e.Round, e.Status)
		case p.waiting() != !p.ReadyBy.IsZero(), p.waiting() && (e.Due.IsZero() || e.Due.After(p.ReadyBy) && e.Due.After(e.now)):
			e.Fatalf("%+v with the tournament due at %v", p, e.Due)
		case e.Format == Swiss && p.bye() && byes[p.Entrants[0]]:
			e.Fatalf("%+v is a second bye", p)
		}
		byes[p.Entrants[0]] = byes[p.Entrants[0]] || p.bye()
		for side, number := range p.Entrants {
			switch {
			case number != nobody && seen[[2]int{p.Round, number}]:
				e.Fatalf("%d is paired twice in round %d", number, p.Round)
			case p.waiting() && (!e.active(number) || len(e.Entrants[number].Players) == 0):
				e.Fatalf("%+v waits for someone who cannot come", p)
			case e.Format == Knockout && p.Round > 1 && e.pairingsOf(p.Round - 1)[2*p.Slot+side].winner() != number:
				e.Fatalf("%+v does not follow from %+v", p, e.pairingsOf(p.Round-1))
			}
			seen[[2]int{p.Round, number}] = true
		}
	}
	if e.Status == Running && !slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.Result == "" }) {
		e.Fatal("it runs with nothing left to play")
	}
}
