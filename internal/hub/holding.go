package hub

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/archive"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/table"
)

// Holding is what the directory and the archive keep about accounts.
func (h *Hub) Holding() account.Holding {
	return account.Holding{Name: "matches", Export: h.export, Erase: h.erase}
}

func (h *Hub) export(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	const all = 1 << 30
	matches, err := h.Matches(ctx, q, Filter{Account: id, Limit: all})
	if err != nil {
		return nil, err
	}
	replays, err := archive.Export(ctx, q, id)
	return map[string]any{"played": matches, "replays": replays}, err
}

// erase deletes an account's saved solo matches, and takes its name off the others.
func (h *Hub) erase(ctx context.Context, tx *store.Tx, id account.ID) error {
	seats, err := store.All[struct {
		Match string
		Seat  int
		Saved bool
	}](ctx, tx, `SELECT id, seat, status = $2 AND policy = $3 FROM match_seats JOIN matches ON id = match_id WHERE account_id = $1`,
		id, Live, table.Solo)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		if seat.Saved {
			err = h.Abandon(ctx, tx, seat.Match)
		} else {
			err = archive.EraseName(ctx, tx, seat.Match, seat.Seat)
		}
		if err != nil {
			return err
		}
	}
	_, err = tx.Exec(ctx, `UPDATE match_seats SET name = '' WHERE account_id = $1`, id)
	return err
}
