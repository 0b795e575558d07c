package rating

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// ErrNotRated refuses to annul a match that changed no rating.
var ErrNotRated = fault.Conflict("notRated", "this match changed no rating")

// Annul takes a match out of its players' histories, and counts their later matches again. Each of
// those keeps the opponent that it was staked against, so nobody else's points move.
func Annul(ctx context.Context, tx *store.Tx, matchID string) error {
	changes, err := Changes(ctx, tx, matchID)
	if err != nil {
		return err
	}
	if len(changes) == 0 {
		return ErrNotRated
	}
	for _, annulled := range changes {
		if err := annulled.undo(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

func (c Change) undo(ctx context.Context, tx *store.Tx) error {
	history, err := store.All[Change](ctx, tx, selectChanges+` WHERE account_id = $1 AND mode = $2 ORDER BY game`, c.Account, c.Mode)
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, `DELETE FROM rating_changes WHERE account_id = $1 AND mode = $2 AND game >= $3`, c.Account, c.Mode, c.Game); err != nil {
		return err
	}
	// A change does not hold the uncertainty before it, so the count starts from the first.
	r := record{Rating: New()}
	for _, change := range slices.DeleteFunc(history, func(other Change) bool { return other.Game == c.Game }) {
		before := r.Points
		r = r.at(change.At).after(change.Opponent, change.Score, change.At)
		if change.Game < c.Game {
			continue
		}
		change.Game, change.Before, change.After = r.Games, before, r.Points
		if err := change.save(ctx, tx); err != nil {
			return err
		}
	}
	if r.Games == 0 {
		return tx.Exec(ctx, `DELETE FROM ratings WHERE account_id = $1 AND mode = $2`, c.Account, c.Mode)
	}
	return r.save(ctx, tx, c.Account, c.Mode)
}
