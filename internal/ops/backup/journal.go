package backup

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/store"
)

// readTimeout covers an election of the bus.
const readTimeout = 20 * time.Second

const maxAttempts = 10

var (
	errFreed   = errors.New("the match was settled meanwhile")
	errPresent = errors.New("the bus already has its journal: restore into a new data folder")
)

// copyJournal reads a journal that its node may be writing and trimming.
func copyJournal(ctx context.Context, book *journal.Journal) (journal.Contents, error) {
	var failure error
	for tried, attempt := journal.Sequence(0), 0; ; attempt++ {
		limited, cancel := context.WithTimeout(ctx, readTimeout)
		last, err := book.Last(limited)
		if err != nil || last.Sequence == tried || attempt == maxAttempts {
			cancel()
			if err == nil && last.Status == journal.Ended && errors.Is(failure, journal.ErrDamaged) {
				failure = errFreed
			}
			return journal.Contents{}, cmp.Or(err, failure)
		}
		var copied journal.Contents
		copied, failure = book.Read(limited, last)
		cancel()
		if failure == nil {
			return copied, nil
		}
		tried = last.Sequence // if the journal has moved on, what was missing had only been trimmed
	}
}

// salvageJournal gives what is left of a damaged journal, once its bus has mended what it can.
func salvageJournal(ctx context.Context, db *store.DB, book *journal.Journal, match string) (journal.Remains, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout*3)
	defer cancel()
	for {
		remains, err := hub.Salvage(ctx, db, book, match)
		if len(remains.Entries) == 0 {
			remains.Entries = []journal.Entry{{Status: journal.Offered, Epoch: remains.Next.Epoch}}
		}
		if err == nil || errors.Is(err, hub.ErrNotFound) || journal.Permanent(err) || ctx.Err() != nil {
			return remains, err
		}
		time.Sleep(time.Second)
	}
}

// restoreJournal starts a journal afresh. Entries name their blobs and one another by their place in a
// stream, and those places are all new.
func restoreJournal(ctx context.Context, book *journal.Journal, c journal.Contents) error {
	if _, err := book.LastStored(ctx); !errors.Is(err, journal.ErrUnopened) {
		return cmp.Or(err, errPresent)
	}
	if err := book.ForgetReceipt(ctx); err != nil {
		return err
	}
	setup, setupErr := book.Put(ctx, journal.SetupBlob, c.Setup)
	snapshot, snapshotErr := book.Put(ctx, journal.RestartBlob, c.Snapshot)
	err := errors.Join(setupErr, snapshotErr)
	var last journal.Entry
	for i := 0; err == nil && i < len(c.Entries); i++ {
		entry := c.Entries[i]
		entry.Sequence, entry.Base, entry.Setup, entry.Snapshot = last.Sequence, 0, setup, snapshot
		last, err = book.Append(ctx, entry)
	}
	return err
}
