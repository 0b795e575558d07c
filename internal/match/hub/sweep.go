package hub

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	sweepPeriod = time.Second
	// lease is how long a match that one hub has claimed is left alone by the others. If that hub
	// fails or dies, the match is simply due again.
	lease       = 10 * time.Second
	sweepBatch  = 256
	tendsAtOnce = 16
	nodeRetry   = 250 * time.Millisecond
)

// The sweep looks after the matches that no socket does: it starts new ones, wakes those whose
// deadline has come, moves those whose node died, settles and frees.
func (h *Hub) sweepOften(ctx context.Context) error {
	ticker := time.NewTicker(sweepPeriod)
	defer ticker.Stop()
	slots := make(chan struct{}, tendsAtOnce)
	_ = h.repeatRulings(ctx) // The first sweep reports a database that does not answer.
	for failing := false; ; {
		err := errors.Join(h.sendResignations(ctx), h.sendRulings(ctx), h.sweep(ctx, slots))
		if err != nil && !failing && ctx.Err() == nil {
			h.config.Log.Error("the database does not answer: matches play on, and will be settled when it is back", "error", err)
		}
		failing = err != nil
		h.config.Roster.SetTroubled(failing)
		select {
		case <-ticker.C:
		case <-h.sweepNow:
		case <-ctx.Done():
			return nil
		}
	}
}

func (h *Hub) sweepSoon() { parallel.Offer(h.sweepNow, struct{}{}) }

func (h *Hub) markDue(ctx context.Context, q store.Querier, id string) error {
	defer h.sweepSoon()
	return q.Exec(ctx, `UPDATE matches SET due_at = $2 WHERE id = $1 AND status = $3`, id, h.config.Clock.Now(), Live)
}

type claim struct {
	ID     string
	Status Status
	Until  time.Time
}

func (h *Hub) sweep(ctx context.Context, slots chan struct{}) error {
	now := h.config.Clock.Now()
	// Reading first keeps an idle server from writing.
	if due, err := store.All[string](ctx, h.config.DB, `SELECT id FROM matches WHERE due_at <= $1 LIMIT 1`, now); len(due) == 0 {
		return err
	}
	claims, err := store.All[claim](ctx, h.config.DB, `UPDATE matches SET due_at = $2
		WHERE due_at <= $1 AND id IN (SELECT id FROM matches WHERE due_at <= $1 ORDER BY due_at LIMIT $3)
		RETURNING id, status, due_at AS until`, now, now.Add(lease), sweepBatch)
	if len(claims) == sweepBatch {
		h.sweepSoon()
	}
	for _, claimed := range claims {
		if claimed.Status == Live && h.Relay.Playing(claimed.ID) {
			continue
		}
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return nil
		}
		h.tending.Go(func() {
			defer func() { <-slots }()
			if err := h.tend(ctx, claimed); err != nil && ctx.Err() == nil {
				h.config.Log.Warn("a match will be looked at again", "match", claimed.ID, "error", err)
			}
		})
	}
	return err
}

func (h *Hub) tend(ctx context.Context, claimed claim) error {
	limited, cancel := context.WithTimeout(ctx, locateTimeout)
	defer cancel()
	if claimed.Status != Live {
		return h.free(limited, claimed)
	}
	last, err := h.config.Journals.Of(claimed.ID).Last(limited)
	if err != nil && !errors.Is(err, journal.ErrUnopened) && !errors.Is(err, journal.ErrDamaged) {
		return err
	}
	if err == nil && last.Status == journal.Resting && last.Epoch > 0 && (last.WakeAt.IsZero() || last.WakeAt.After(h.config.Clock.Now())) {
		return h.config.DB.Exec(limited, `UPDATE matches SET due_at = $3 WHERE id = $1 AND due_at = $2`, claimed.ID, claimed.Until, last.WakeAt)
	}
	for {
		// After a crash, the first sweep comes before the roster suspects the dead owner.
		if _, err = h.locate(ctx, claimed.ID); !errors.Is(err, errNodeGone) || clock.Sleep(limited, nodeRetry) != nil {
			return err
		}
	}
}
