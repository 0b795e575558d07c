package hub

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/store"
)

// PrunePeriod is how often to call Prune.
const PrunePeriod = 10 * time.Minute

// free deletes the journal of a settled match. That of a deleted one is first ended, which also
// fences out any node that still plays it.
func (h *Hub) free(ctx context.Context, claimed claim) error {
	book := h.config.Journals.Of(claimed.ID)
	last, err := book.LastStored(ctx)
	for errors.Is(err, journal.ErrUnopened) || errors.Is(err, journal.ErrDamaged) || err == nil && !last.Status.Final() {
		last, err = book.Append(ctx, journal.Entry{Sequence: last.Sequence, Status: journal.Ended, Epoch: last.Epoch + 1})
		if errors.Is(err, journal.ErrFenced) {
			last, err = book.LastStored(ctx)
		}
	}
	if err != nil {
		return err
	}
	if claimed.Status == abandoned {
		link.News{Match: claimed.ID, Epoch: last.Epoch}.Send(h.config.Bus.Conn())
	}
	if claimed.Status != SetAside {
		if err := book.Free(ctx, last); err != nil {
			return err
		}
	}
	statement := `UPDATE matches SET due_at = NULL WHERE id = $1`
	if claimed.Status == abandoned {
		statement = `DELETE FROM matches WHERE id = $1`
	}
	_, err = h.config.DB.Exec(ctx, statement, claimed.ID)
	return err
}

// Prune deletes the final entries that freed journals have left. It keeps, and reports, the journals
// of unfinished matches that the database has lost.
func (h *Hub) Prune(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, PrunePeriod)
	defer cancel()
	stored, err := h.config.Journals.Matches(ctx)
	if err != nil {
		return err
	}
	needed, err := store.All[string](ctx, h.config.DB, `SELECT id FROM matches WHERE status IN ($1, $2, $3)`, Live, SetAside, abandoned)
	if err != nil {
		return err
	}
	slices.Sort(needed)
	var strays []string
	for _, id := range stored {
		if _, isNeeded := slices.BinarySearch(needed, id); isNeeded {
			continue
		}
		switch err := h.config.Journals.Of(id).Prune(ctx); {
		case errors.Is(err, journal.ErrUnfinished):
			strays = append(strays, id)
		case err != nil:
			return fmt.Errorf("match %s: %w", id, err)
		}
	}
	if len(strays) > 0 {
		const named = 20
		h.config.Log.Error("the bus has unfinished matches that the database lacks: it is damaged, or is not this bus's",
			"count", len(strays), "matches", strays[:min(len(strays), named)])
	}
	return nil
}
