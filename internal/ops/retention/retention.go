// Package retention deletes what a server has kept for long enough.
package retention

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
)

// batch keeps each statement short, since SQLite has one writer.
const batch = 200

// Policy is how long things are kept. Zero is for ever.
type Policy struct {
	Clock clock.Clock
	// Replays count from their making, Guests from their last visit, and Unfinished matches from the
	// last visit of any of their players.
	Replays, Guests, Unfinished time.Duration
}

// GuestKeptUntil is when a user who is here now would be deleted, or the zero time if never.
func (p Policy) GuestKeptUntil(user account.User) time.Time {
	if !user.Guest || p.Guests == 0 {
		return time.Time{}
	}
	return p.Clock.Now().Add(p.Guests)
}

// UnfinishedKeptUntil is when the unfinished matches of a user who is here now would be deleted, or
// the zero time if never, or not before the user is.
func (p Policy) UnfinishedKeptUntil(user account.User) time.Time {
	if p.Unfinished == 0 || user.Guest && p.Guests != 0 && p.Guests <= p.Unfinished {
		return time.Time{}
	}
	return p.Clock.Now().Add(p.Unfinished)
}

// Sweeper applies a policy.
type Sweeper struct {
	Policy
	DB       *store.DB
	Accounts *account.Service
	Hub      *hub.Hub
}

// Sweep deletes all that is due. What cannot be deleted holds back nothing else.
func (s Sweeper) Sweep(ctx context.Context) error {
	return errors.Join(
		s.each(ctx, s.Unfinished, `SELECT id FROM matches WHERE status = '`+string(hub.Live)+`' AND created_at < $1 AND NOT EXISTS (
			SELECT 1 FROM match_seats JOIN users ON users.id = account_id WHERE match_id = matches.id AND seen_at >= $1)`,
			func(id string) error { return s.Hub.Abandon(ctx, s.DB, id) }),
		s.each(ctx, s.Guests, `SELECT id FROM users WHERE guest AND seen_at < $1`,
			func(id string) error {
				return s.Accounts.DeleteAbsentGuest(ctx, account.ID(id), s.Clock.Now().Add(-s.Guests))
			}),
		s.each(ctx, s.Replays, `SELECT id FROM replays WHERE created_at < $1`, func(id string) error { return archive.Delete(ctx, s.DB, id) }))
}

// each removes what a query finds to be older than $1.
func (s Sweeper) each(ctx context.Context, kept time.Duration, query string, remove func(id string) error) (failure error) {
	for after := ""; kept > 0; {
		due, err := store.All[string](ctx, s.DB, query+` AND id > $2 ORDER BY id LIMIT $3`, s.Clock.Now().Add(-kept), after, batch)
		if len(due) == 0 {
			return errors.Join(failure, err)
		}
		for _, after = range due {
			if err := remove(after); failure == nil {
				failure = err
			}
		}
	}
	return nil
}
