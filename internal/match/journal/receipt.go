package journal

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/match/bus"
)

func (j *Journal) receipt(ctx context.Context) (promised bus.Position, err error) {
	err = retry(ctx, func(ctx context.Context) (err error) {
		promised, err = j.bus.Receipts().Highest(ctx, j.match)
		return err
	})
	return promised, err
}

func (j *Journal) note(ctx context.Context, position bus.Position) error {
	return retry(ctx, func(ctx context.Context) error { return j.bus.Receipts().Note(ctx, j.match, position) })
}

// EnsureReceipt gives one to a journal that has none: it is older than receipts, or they were lost.
func (j *Journal) EnsureReceipt(ctx context.Context) error {
	promised, err := j.receipt(ctx)
	if err != nil || promised != (bus.Position{}) {
		return err
	}
	last, err := j.LastStored(ctx)
	if Permanent(err) {
		return nil // Whoever loads the match deals with it.
	} else if err != nil {
		return err
	}
	return j.note(ctx, last.position())
}

// MarkCut has a journal count as having lost its end.
func (j *Journal) MarkCut(ctx context.Context) error {
	last, err := j.LastStored(ctx)
	if err != nil && !errors.Is(err, ErrUnopened) {
		return err
	}
	last.Sequence++
	return j.note(ctx, last.position())
}

// ForgetReceipt lets a journal start again from less than it had, as from a backup.
func (j *Journal) ForgetReceipt(ctx context.Context) error { return j.note(ctx, bus.Position{}) }
