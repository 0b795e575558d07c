package hub

import (
	"context"

	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/store"
)

// Watchable lists the live public matches that take spectators, newest first.
func (h *Hub) Watchable(ctx context.Context, q store.Querier) ([]Match, error) {
	ids, err := store.All[string](ctx, q, `SELECT id FROM matches WHERE status = $1 AND public AND watchable ORDER BY created_at DESC, id LIMIT $2`,
		Live, pageLength)
	matches := []Match{}
	for _, id := range ids {
		found, err := h.Matches(ctx, q, Filter{id: id})
		if err != nil {
			return nil, err
		}
		matches = append(matches, found...)
	}
	return matches, err
}

// FollowWatchable records what nodes say of spectators, until ctx ends.
func (h *Hub) FollowWatchable(ctx context.Context) error {
	stop, err := link.OnWatchable(h.config.Bus, func(report link.Watchable) {
		if err := markWatchable(ctx, h.config.DB, report.Match, report.Open); err != nil && ctx.Err() == nil {
			h.config.Log.Warn("news of a match was not recorded", "match", report.Match, "error", err)
		}
	})
	if err != nil {
		return err
	}
	defer stop()
	<-ctx.Done()
	return nil
}

func markWatchable(ctx context.Context, q store.Querier, id string, open bool) error {
	// Most reports are repeats, and reading first spares them a write.
	if stale, err := store.All[string](ctx, q, `SELECT id FROM matches WHERE id = $1 AND watchable <> $2`, id, open); len(stale) == 0 {
		return err
	}
	return q.Exec(ctx, `UPDATE matches SET watchable = $2 WHERE id = $1`, id, open)
}
