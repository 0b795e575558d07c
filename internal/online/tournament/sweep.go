package tournament

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// outageAfter is the time without a sweep that counts as an outage.
	outageAfter = time.Minute
	// outageGrace is how long players have after an outage, unless their wait or their check-in is shorter.
	outageGrace = 5 * time.Minute
)

// uptime knows since when this hub has been running and in touch with its database.
type uptime struct {
	mutex       sync.Mutex
	since, last time.Time
}

func (u *uptime) renew(now time.Time) (since time.Time) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if now.Sub(u.last) > outageAfter {
		u.since = now
	}
	u.last = now
	return u.since
}

// Sweep does what time has made due. Every hub runs it about once a second.
func (s *Service) Sweep(ctx context.Context) error {
	ids, err := store.All[string](ctx, s.db, `SELECT id FROM tournaments WHERE due_at <= $1 ORDER BY due_at`, s.clock.Now())
	if err != nil {
		return err
	}
	upSince := s.uptime.renew(s.clock.Now())
	err = s.sweepBanned(ctx)
	for _, id := range ids {
		failure := s.change(ctx, id, func(tx *store.Tx, t *Tournament) error { return s.expire(ctx, tx, t, upSince) })
		if failure == nil || errors.Is(failure, errNothingToDo) {
			failure = s.launchAll(ctx, id)
		}
		if !errors.Is(failure, ErrUnknown) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (s *Service) expire(ctx context.Context, tx *store.Tx, t *Tournament, upSince time.Time) error {
	now := s.clock.Now()
	graceEnds := func(allowed time.Duration) time.Time { return upSince.Add(min(allowed, outageGrace)) }
	switch {
	case t.Due.IsZero() || now.Before(t.Due):
		return errNothingToDo
	case t.Status == Running:
		t.countAbsences(now, graceEnds(t.wait()))
		return nil
	}
	t.schedule(now)
	if now.Before(t.Starts) {
		return nil
	}
	if earliest := graceEnds(t.Starts.Sub(t.checkInOpens())); now.Before(earliest) {
		t.Due = earliest
		return nil
	}
	if err := s.start(ctx, tx, t); !errors.Is(err, ErrTooFew) {
		return err
	}
	return nil
}

func (s *Service) start(ctx context.Context, tx *store.Tx, t *Tournament) error {
	var players []account.ID
	for i := range t.Entrants {
		players = append(players, t.Entrants[i].accounts()...)
	}
	points, err := rating.PointsOf(ctx, tx, t.mode(), players)
	if err != nil {
		return err
	}
	byPlayer := map[account.ID]rating.Points{}
	for i, id := range players {
		byPlayer[id] = points[i]
	}
	return t.start(byPlayer, s.clock.Now())
}

const bannedEntries = activeEntries + ` AND EXISTS (SELECT 1 FROM users WHERE id = p.account_id AND banned)`

// sweepBanned withdraws banned players. It is no hook, since a ban from the command line tells no hub.
func (s *Service) sweepBanned(ctx context.Context) error {
	entries, err := store.All[struct {
		Tournament string
		Account    account.ID
	}](ctx, s.db, `SELECT p.tournament_id, p.account_id FROM `+bannedEntries)
	for _, entry := range entries {
		err = errors.Join(err, s.change(ctx, entry.Tournament, func(_ *store.Tx, t *Tournament) error {
			t.withdraw(entry.Account)
			return nil
		}))
	}
	return err
}
