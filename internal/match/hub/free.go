package hub

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
)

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
		h.config.Roster.Post.News(link.News{Match: claimed.ID, Epoch: last.Epoch})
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
	return h.config.DB.Exec(ctx, statement, claimed.ID)
}
