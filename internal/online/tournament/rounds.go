package tournament

import (
	"cmp"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/online/tournament/pairing"
)

// ErrTooFew refuses a start.
var ErrTooFew = fault.Conflict("tooFewEntrants", "a tournament needs two entrants: whole teams, who have checked in if the check-in is open")

// start drops those who are not all there, and seeds the others by rating, then by order of entry.
func (t *Tournament) start(points map[account.ID]rating.Points, now time.Time) error {
	if t.Status != Open {
		return ErrStarted
	}
	missing := func(p Player) bool { return t.checkingIn(now) && !p.CheckedIn }
	present := slices.DeleteFunc(slices.Clone(t.Entrants), func(e Entrant) bool {
		return e.State != Active || len(e.Players) < t.TeamSize || slices.ContainsFunc(e.Players, missing)
	})
	if len(present) < 2 {
		return ErrTooFew
	}
	strength := func(e Entrant) (sum rating.Points) {
		for _, player := range e.Players {
			sum += points[player.ID]
		}
		return sum
	}
	slices.SortStableFunc(present, func(a, b Entrant) int { return cmp.Compare(strength(b), strength(a)) })
	t.Entrants, t.Status, t.Rounds = present, Running, t.roundsFor(len(present))
	return nil
}

func (t Terms) roundsFor(entrants int) int {
	switch t.Format {
	case Knockout:
		return pairing.KnockoutRounds(entrants)
	case Swiss:
		return min(cmp.Or(t.SwissRounds, pairing.KnockoutRounds(entrants)+1), pairing.RobinRounds(entrants))
	default:
		return pairing.RobinRounds(entrants)
	}
}

// advance draws the consequences of any change: it decides pairings, pairs rounds, and ends the tournament.
func (t *Tournament) advance(now time.Time) {
	for t.Status == Running {
		round, decided := t.pairingsOf(t.Round), true
		t.Due = time.Time{}
		for i := range round {
			t.resolve(&round[i], now)
			decided = decided && round[i].Result != ""
		}
		if !decided {
			return
		}
		t.nextRound(now)
	}
}

// resolve decides a pairing that needs no further match, and otherwise keeps its wait running.
func (t *Tournament) resolve(p *Pairing, now time.Time) {
	if !p.waiting() {
		return
	}
	result, reason := t.seriesResult(p)
	// A team can withdraw and still win its match, which its other players go on with.
	if forfeit, why := t.walkover(p); forfeit != "" && forfeit != result {
		result, reason = forfeit, why
	}
	if result != "" {
		t.decide(p, result, reason)
		return
	}
	if p.ReadyBy.IsZero() {
		p.ReadyBy = now.Add(t.wait()).Truncate(time.Millisecond).UTC()
	}
	due := p.ReadyBy
	if t.allReady(p) {
		due = now
	}
	if t.Due.IsZero() || due.Before(t.Due) {
		t.Due = due
	}
}

// walkover is empty if both sides can play.
func (t *Tournament) walkover(p *Pairing) (Result, Reason) {
	reason := ByForfeit
	if p.bye() {
		reason = ByBye
	}
	switch first, second := t.active(p.Entrants[0]), t.active(p.Entrants[1]); {
	case first && second:
		return "", ""
	case first:
		return First, reason
	case second:
		return Second, reason
	}
	return Neither, ByForfeit
}

func (t *Tournament) decide(p *Pairing, result Result, reason Reason) {
	if p.Result == "" {
		t.clearReady(p)
	}
	p.Result, p.Reason, p.ReadyBy = result, reason, time.Time{}
}

func (t *Tournament) allReady(p *Pairing) bool {
	return p.waiting() && t.Entrants[p.Entrants[0]].ready() && t.Entrants[p.Entrants[1]].ready()
}

// clearReady makes a pairing's players say again that they are ready. A bye uses up nobody's word.
func (t *Tournament) clearReady(p *Pairing) {
	if !p.bye() {
		t.Entrants[p.Entrants[0]].clearReady()
		t.Entrants[p.Entrants[1]].clearReady()
	}
}

func (t *Tournament) nextRound(now time.Time) {
	if t.Round == t.Rounds {
		t.finish(now)
		return
	}
	pairs := t.pairNext()
	if t.Format == Swiss && len(pairs) == 0 {
		t.finish(now)
		return
	}
	t.Round++
	for slot, pair := range pairs {
		t.Pairings = append(t.Pairings, Pairing{Round: t.Round, Slot: slot, Entrants: pair})
	}
}

func (t *Tournament) pairNext() (pairs []pairing.Pair) {
	switch {
	case t.Format == Swiss && t.Round+1 < t.Rounds:
		return pairing.SwissBeforeAnother(t.swissPlayers())
	case t.Format == Swiss:
		return pairing.Swiss(t.swissPlayers())
	case t.Format == RoundRobin:
		return slices.DeleteFunc(pairing.Robin(len(t.Entrants), t.Round+1), func(pair pairing.Pair) bool { return !t.active(pair[0]) && !t.active(pair[1]) })
	case t.Round == 0:
		return pairing.Bracket(len(t.Entrants))
	}
	for feeders := range slices.Chunk(t.pairingsOf(t.Round), 2) {
		pairs = append(pairs, pairing.Pair{feeders[0].winner(), feeders[1].winner()})
	}
	return pairs
}

func (t *Tournament) swissPlayers() []pairing.Player {
	players := make([]pairing.Player, len(t.Entrants))
	for number := range players {
		players[number].Number = number
	}
	for meeting := range t.meetings() {
		players[meeting.entrant].Points += meeting.points
		players[meeting.entrant].Met = append(players[meeting.entrant].Met, meeting.opponent)
	}
	return slices.DeleteFunc(players, func(p pairing.Player) bool { return !t.active(p.Number) })
}

func (t *Tournament) finish(now time.Time) {
	t.Status, t.Ended, t.Due = Finished, now, time.Time{}
	for i := range t.Entrants {
		t.Entrants[i].clearReady()
	}
}

// countAbsences withdraws each entrant who was not ready in time. No wait ends before earliest.
func (t *Tournament) countAbsences(now, earliest time.Time) {
	round := t.pairingsOf(t.Round)
	for i := range round {
		switch p := &round[i]; {
		case !p.waiting() || now.Before(p.ReadyBy):
		case now.Before(earliest):
			p.ReadyBy = earliest
		default:
			for _, number := range p.Entrants {
				if !t.Entrants[number].ready() {
					t.putOut(number, Absent)
				}
			}
		}
	}
}

// pairingWith gives the pairing whose match is being played, or nil. A result counts once because it ends that.
func (t *Tournament) pairingWith(match string) *Pairing {
	round := t.pairingsOf(t.Round)
	for i := range round {
		if game := round[i].live(); game != nil && game.Match == match {
			return &round[i]
		}
	}
	return nil
}
