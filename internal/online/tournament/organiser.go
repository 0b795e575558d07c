package tournament

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
)

// correctionDays is how long after its end an organiser can still change a tournament.
const correctionDays = 7

// Refusals of a caller.
var (
	ErrNotOrganiser = fault.Forbidden("notOrganiser", "only the tournament's organiser can do that")
	ErrClosed       = fault.Conflict("tournamentClosed", "the results are final {days} days after the end").With("days", correctionDays)
)

// organisedBy is true of the organiser, and of any admin who does not play in it.
func (t *Tournament) organisedBy(user account.User) bool {
	_, player := t.find(user.ID)
	return user.ID != "" && (user.ID == t.Organiser || user.Admin && player == nil)
}

// Start lets the organiser begin, before the announced time or without one.
func (s *Service) Start(ctx context.Context, id string, user account.User) error {
	return s.change(ctx, id, func(tx *store.Tx, t *Tournament) error {
		if !t.organisedBy(user) {
			return ErrNotOrganiser
		}
		return s.start(ctx, tx, t)
	})
}

// SetDetails changes the name, the start or the check-in of a tournament that has not started.
func (s *Service) SetDetails(ctx context.Context, id string, user account.User, details Details) error {
	return s.organise(ctx, id, user, Act{Kind: Edited}, func(t *Tournament, _ *Act) error {
		if t.Status != Open {
			return ErrStarted
		}
		return t.setDetails(details, s.clock.Now())
	})
}

// Correct sets a pairing's result, in place of that of any match under way.
func (s *Service) Correct(ctx context.Context, id string, user account.User, round, slot int, result Result) error {
	return s.organisePairing(ctx, id, user, Act{Kind: Corrected, Round: round, Result: result}, slot,
		func(t *Tournament, p *Pairing) error { return t.correct(p, result) })
}

// Replay has a pairing played again.
func (s *Service) Replay(ctx context.Context, id string, user account.User, round, slot int) error {
	return s.organisePairing(ctx, id, user, Act{Kind: Replayed, Round: round}, slot,
		func(t *Tournament, p *Pairing) error { return t.replay(round, p) })
}

// Pause stops a pairing's match, or lets it go on.
func (s *Service) Pause(ctx context.Context, id string, user account.User, round, slot int, paused bool) error {
	kind := Resumed
	if paused {
		kind = Paused
	}
	return s.organisePairing(ctx, id, user, Act{Kind: kind, Round: round}, slot, func(_ *Tournament, p *Pairing) error {
		if p.live() == nil {
			return ErrNotPlaying
		}
		p.live().Paused = paused
		return nil
	})
}

// ReplayRound has every pairing of a round played again.
func (s *Service) ReplayRound(ctx context.Context, id string, user account.User, round int) error {
	return s.organise(ctx, id, user, Act{Kind: ReplayedRound, Round: round}, func(t *Tournament, _ *Act) error { return t.replayRound(round) })
}

// Extend gives the players that a round is waiting for more time.
func (s *Service) Extend(ctx context.Context, id string, user account.User, round, minutes int) error {
	return s.organise(ctx, id, user, Act{Kind: Extended, Round: round, Minutes: minutes}, func(t *Tournament, _ *Act) error {
		return t.extend(round, time.Duration(minutes)*time.Minute)
	})
}

// Remove puts a player, or their team, out for good.
func (s *Service) Remove(ctx context.Context, id string, user account.User, player account.ID) error {
	return s.organise(ctx, id, user, Act{Kind: RemovedEntrant, subject: player}, func(t *Tournament, _ *Act) error { return t.remove(player) })
}

// End finishes a tournament with the results that it has.
func (s *Service) End(ctx context.Context, id string, user account.User) error {
	return s.organise(ctx, id, user, Act{Kind: EndedEarly}, func(t *Tournament, _ *Act) error { return t.end(s.clock.Now()) })
}

// AddObserver lets someone who has not entered see every match.
func (s *Service) AddObserver(ctx context.Context, id string, user account.User, observer account.ID) error {
	found, err := account.Find(ctx, s.db, observer)
	if err != nil {
		return err
	}
	return s.organise(ctx, id, user, Act{Kind: AddedObserver, subject: observer}, func(t *Tournament, _ *Act) error { return t.addObserver(found) })
}

// RemoveObserver takes back AddObserver.
func (s *Service) RemoveObserver(ctx context.Context, id string, user account.User, observer account.ID) error {
	return s.organise(ctx, id, user, Act{Kind: RemovedObserver, subject: observer}, func(t *Tournament, _ *Act) error { return t.removeObserver(observer) })
}

// Delete lets the organiser cancel a tournament that has not started, and an admin erase any.
func (s *Service) Delete(ctx context.Context, id string, user account.User) error {
	return s.inTurn(ctx, func(tx *store.Tx) error {
		t, err := load(ctx, tx, id, inPlay)
		switch {
		case err != nil:
			return err
		case !t.organisedBy(user):
			return ErrNotOrganiser
		case t.Status != Open && !user.Admin:
			return ErrStarted
		}
		return s.delete(ctx, tx, t, user)
	})
}

func (s *Service) delete(ctx context.Context, tx *store.Tx, t *Tournament, user account.User) error {
	if err := tx.Exec(ctx, `DELETE FROM tournaments WHERE id = $1`, t.ID); err != nil {
		return err
	}
	s.notifier.Changed(tx, concerned(t, &Tournament{})...)
	return s.referee(ctx, tx, user, t, &Tournament{})
}

func (s *Service) organisePairing(ctx context.Context, id string, user account.User, act Act, slot int, apply func(*Tournament, *Pairing) error) error {
	return s.organise(ctx, id, user, act, func(t *Tournament, act *Act) error {
		p, err := t.pairingAt(act.Round, slot)
		if err != nil {
			return err
		}
		act.Entrants = slices.Clone(p.Entrants[:])
		return apply(t, p)
	})
}

// organise makes a change that only the organiser may, and writes it where everyone reads it.
func (s *Service) organise(ctx context.Context, id string, user account.User, act Act, apply func(*Tournament, *Act) error) error {
	return s.inTurn(ctx, func(tx *store.Tx) error {
		var before, after *Tournament
		if err := s.edit(ctx, tx, id, everyRound, func(t *Tournament) error {
			switch {
			case !t.organisedBy(user):
				return ErrNotOrganiser
			case t.Status == Finished && !user.Admin && s.clock.Now().After(t.Ended.AddDate(0, 0, correctionDays)):
				return ErrClosed
			}
			before, after = t.clone(), t
			return apply(t, &act)
		}); err != nil {
			return err
		}
		act.At = s.clock.Now().Truncate(time.Millisecond).UTC()
		if err := logAct(ctx, tx, id, user.ID, act); err != nil {
			return err
		}
		return s.referee(ctx, tx, user, before, after)
	})
}

// referee ends, pauses and resumes matches to agree with a saved change, and has their observers checked again.
func (s *Service) referee(ctx context.Context, tx *store.Tx, user account.User, before, after *Tournament) error {
	for _, was := range before.pairingsOf(before.Round) {
		game := was.live()
		if game == nil {
			continue
		}
		s.hub.Changed(tx, game.Match)
		var ruling hub.RulingKind
		switch p := after.pairingWith(game.Match); {
		case p == nil && after.Rated:
			// Anyone can organise, and could otherwise spare a friend a loss on the ladder.
			ruling = hub.Resume
		case p == nil:
			ruling = hub.End
		case p.live().Paused == game.Paused:
			continue
		case game.Paused:
			ruling = hub.Resume
		default:
			ruling = hub.Pause
		}
		if err := s.hub.Rule(ctx, tx, game.Match, ruling, user); err != nil && !errors.Is(err, hub.ErrOver) {
			return err
		}
	}
	return nil
}
