package tournament

import (
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/presence"
)

const maxObservers = 16

// Refusals of the organiser.
var (
	ErrNoPairing        = fault.NotFound("noSuchPairing", "this tournament has no such round or pairing")
	ErrNoEntrant        = fault.NotFound("noSuchEntrant", "that player has not entered this tournament")
	ErrBye              = fault.Conflict("pairingIsBye", "a bye has no result to change")
	ErrKnockoutDraw     = fault.Invalid("knockoutHasNoDraw", "a pairing of a knockout cannot be drawn")
	ErrTooLate          = fault.Conflict("laterRoundBegun", "a later match rests on that result, and has begun")
	ErrRatedGoesOn      = fault.Conflict("ratedMatchGoesOn", "a rated match is played to its end: have it played again afterwards")
	ErrNobodyWaits      = fault.Conflict("nobodyAwaited", "no pairing of that round is waiting for its players")
	ErrNotPlaying       = fault.Conflict("pairingNotPlaying", "that pairing has no match under way")
	ErrTooManyObservers = fault.Conflict("tooManyNamedObservers", "a tournament has at most {limit} observers").With("limit", maxObservers)
)

func (t *Tournament) pairingAt(round, slot int) (*Pairing, error) {
	pairings := t.pairingsOf(round)
	switch {
	case slot < 0 || slot >= len(pairings):
		return nil, ErrNoPairing
	case pairings[slot].bye():
		return nil, ErrBye
	}
	return &pairings[slot], nil
}

// stop makes the match under way, if any, count for nothing in the tournament. The service then ends it, unless it is rated.
func (p *Pairing) stop() {
	if game := p.live(); game != nil {
		game.Result, game.Paused = Neither, false
	}
}

// begun reports whether the pairing has a match that counts or is being played, or points from the organiser.
func (p *Pairing) begun() bool {
	return p.Reason == ByOrganiser && p.Result != Neither || slices.ContainsFunc(p.Games, func(game Game) bool { return game.Result != Neither })
}

// excuse takes back an absence.
func (t *Tournament) excuse(number int) {
	if entrant := &t.Entrants[number]; entrant.State == Absent && len(entrant.Players) == t.TeamSize {
		entrant.State = Active
	}
}

// correct sets a pairing's result. Later rounds keep their pairings, but for the one of a knockout that it feeds.
func (t *Tournament) correct(p *Pairing, result Result) error {
	if t.Format == Knockout && result == Draw {
		return ErrKnockoutDraw
	}
	winner := p.winner()
	p.stop()
	t.decide(p, result, ByOrganiser)
	for side, number := range p.Entrants {
		if result.points()[side] > 0 {
			t.excuse(number)
		}
	}
	if t.Format != Knockout || p.Round == t.Round || p.winner() == winner {
		return nil
	}
	next := &t.pairingsOf(p.Round + 1)[p.Slot/2]
	if next.Round != t.Round || next.begun() {
		return ErrTooLate
	}
	next.Entrants[p.Slot%2], next.Games = p.winner(), nil
	t.reopen(next)
	return nil
}

// replay has pairings of one round played again from nothing. Later rounds are paired again afterwards.
func (t *Tournament) replay(round int, pairings ...*Pairing) error {
	switch {
	case slices.ContainsFunc(t.Pairings[countBefore(t.Pairings, round+1):], func(p Pairing) bool { return p.begun() }):
		return ErrTooLate
	case t.Rated && slices.ContainsFunc(pairings, func(p *Pairing) bool { return p.live() != nil }):
		return ErrRatedGoesOn
	}
	t.backTo(round)
	for _, p := range pairings {
		for i := range p.Games {
			p.Games[i].Result, p.Games[i].Paused = Neither, false
		}
		t.excuse(p.Entrants[0])
		t.excuse(p.Entrants[1])
		t.reopen(p)
	}
	return nil
}

// backTo drops the rounds after one.
func (t *Tournament) backTo(round int) {
	t.Round, t.Pairings = round, t.Pairings[:countBefore(t.Pairings, round+1)]
	t.RoundOptions = t.RoundOptions[:min(round, len(t.RoundOptions))]
}

func (t *Tournament) replayRound(round int) error {
	var played []*Pairing
	pairings := t.pairingsOf(round)
	for i := range pairings {
		if !pairings[i].bye() {
			played = append(played, &pairings[i])
		}
	}
	if len(played) == 0 {
		return ErrNoPairing
	}
	return t.replay(round, played...)
}

func (t *Tournament) reopen(p *Pairing) {
	t.clearReady(p)
	p.Result, p.Reason, p.ReadyBy = "", "", time.Time{}
	t.Status, t.Ended = Running, time.Time{}
}

// extend gives more time to each pairing of a round that waits for its players.
func (t *Tournament) extend(round int, by time.Duration) error {
	var err error = ErrNobodyWaits
	pairings := t.pairingsOf(round)
	for i := range pairings {
		if p := &pairings[i]; p.waiting() {
			p.ReadyBy, err = p.ReadyBy.Add(by), nil
		}
	}
	return err
}

// remove puts a player's entrant out for good.
func (t *Tournament) remove(id account.ID) error {
	number, player := t.find(id)
	if player == nil {
		return ErrNoEntrant
	}
	t.putOut(number, Removed)
	if p := t.pairingOf(number); p != nil {
		p.stop()
	}
	return nil
}

// end finishes the tournament as it stands. A table drops a round that was only paired, since its bye and its
// opponents would otherwise move the standings.
func (t *Tournament) end(now time.Time) error {
	if t.Status != Running {
		return ErrNotRunning
	}
	round := t.pairingsOf(t.Round)
	for i := range round {
		if p := &round[i]; p.Result == "" {
			p.stop()
			t.decide(p, Neither, ByOrganiser)
		}
	}
	if t.Format != Knockout && t.Round > 1 && !slices.ContainsFunc(round, func(p Pairing) bool { return p.begun() }) {
		t.backTo(t.Round - 1)
	}
	t.finish(now)
	return nil
}

func (t *Tournament) addObserver(user account.User) error {
	switch number, _ := t.find(user.ID); {
	case number != nobody:
		return ErrOverseer
	case t.oversees(user.ID):
		return nil
	case len(t.Observers) >= maxObservers:
		return ErrTooManyObservers
	}
	t.Observers = append(t.Observers, presence.Player{ID: user.ID, Name: user.Name})
	return nil
}

func (t *Tournament) removeObserver(id account.ID) error {
	at := slices.IndexFunc(t.Observers, func(observer presence.Player) bool { return observer.ID == id })
	if at < 0 {
		return account.ErrUnknown
	}
	t.Observers = slices.Delete(t.Observers, at, at+1)
	return nil
}

// mayObserve lets in an entrant whom no match can help any more: one who has lost in a knockout.
func (t *Tournament) mayObserve(number int) bool {
	return t.eliminated(number) && t.Entrants[number].State != Removed
}
