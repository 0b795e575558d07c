package hub

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/store"
)

// ReviewPeriod is how often to call ReviewJournals.
const ReviewPeriod = 10 * time.Minute

// ReviewJournals gives a receipt to each journal that needs one, and deletes the final entries that
// freed journals have left. It keeps, and reports, those of unfinished matches that the database has lost.
func (h *Hub) ReviewJournals(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, ReviewPeriod)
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
		book := h.config.Journals.Of(id)
		review := book.Prune
		if _, isNeeded := slices.BinarySearch(needed, id); isNeeded {
			review = book.EnsureReceipt
		}
		switch err := review(ctx); {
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
