// Package presence knows who is online and what they are doing.
//
// A player is online for as long as some hub keeps sending their heartbeat. Nothing is written when
// a socket closes, so a change of page, a second tab and a dead hub all need no special case.
package presence

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/store"
)

const heartbeatBatch = 500

// Service records heartbeats.
type Service struct {
	DB       *store.DB
	Clock    clock.Clock
	Notifier *notify.Notifier
	// Timeout is the silence after which a player is offline.
	Timeout time.Duration
}

// Heartbeat records that these players are here.
func (s *Service) Heartbeat(ctx context.Context, ids ...account.ID) error {
	now := s.Clock.Now()
	for batch := range slices.Chunk(ids, heartbeatBatch) {
		list, args := store.In(2, batch)
		args = append([]any{now}, args...)
		renewed, err := store.Change(ctx, s.DB, `UPDATE presence SET seen_at = $1 WHERE online AND account_id IN (`+list+`)`, args...)
		if err != nil {
			return err
		}
		if int(renewed) == len(batch) {
			continue
		}
		arrived, err := store.All[account.ID](ctx, s.DB, `
			INSERT INTO presence SELECT id, CAST($1 AS BIGINT), TRUE, FALSE FROM users WHERE id IN (`+list+`)
			ON CONFLICT (account_id) DO UPDATE SET seen_at = excluded.seen_at, online = TRUE WHERE NOT presence.online
			RETURNING account_id`, args...)
		if err != nil {
			return err
		}
		s.Notifier.Announce(arrived...)
	}
	return nil
}

// Touch is Heartbeat for one request. It writes only if the last heartbeat is getting old.
func (s *Service) Touch(ctx context.Context, id account.ID) error {
	fresh, err := store.One[bool](ctx, s.DB, `SELECT EXISTS (SELECT 1 FROM presence WHERE account_id = $1 AND online AND seen_at > $2)`,
		id, s.Clock.Now().Add(-s.Timeout/4))
	if fresh || err != nil {
		return err
	}
	return s.Heartbeat(ctx, id)
}

// SetPlaying records whether a player has a match on screen, which covers those against bots.
func (s *Service) SetPlaying(ctx context.Context, id account.ID, playing bool) error {
	changed, err := store.Change(ctx, s.DB, `UPDATE presence SET playing = $2 WHERE account_id = $1 AND playing <> $2`, id, playing)
	if changed > 0 {
		s.Notifier.Announce(id)
	}
	return err
}

// End puts a player offline at once.
func (s *Service) End(ctx context.Context, tx *store.Tx, id account.ID) error {
	s.Notifier.Changed(tx, id)
	return tx.Exec(ctx, `UPDATE presence SET online = FALSE WHERE account_id = $1`, id)
}

// Sweep marks offline those whose heartbeat has stopped.
func (s *Service) Sweep(ctx context.Context) error {
	gone, err := store.All[account.ID](ctx, s.DB,
		`UPDATE presence SET online = FALSE WHERE online = TRUE AND seen_at <= $1 RETURNING account_id`, s.Clock.Now().Add(-s.Timeout))
	s.Notifier.Announce(gone...)
	return err
}

// Online counts the players who are here.
func Online(ctx context.Context, q store.Querier) (int, error) {
	return store.One[int](ctx, q, `SELECT COUNT(*) FROM presence WHERE online = TRUE`)
}
