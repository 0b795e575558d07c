package hub

import (
	"context"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
)

// PersonalData is what the directory and the archive keep about accounts.
func (h *Hub) PersonalData() account.PersonalData {
	return account.PersonalData{Name: "matches", Export: h.export, Erase: h.erase}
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

// heldSeat is a seat of an account that is being deleted.
type heldSeat struct {
	Match   string
	Seat    int
	Name    string
	Outcome store.JSON[*game.Outcome]
	Saved   bool
}

// erase deletes an account's saved solo matches, resigns its other seats, and takes its name off all that is kept.
func (h *Hub) erase(ctx context.Context, tx *store.Tx, id account.ID) error {
	if err := ResignEverywhere(ctx, tx, id); err != nil {
		return err
	}
	seats, err := store.All[heldSeat](ctx, tx, `SELECT match_id, seat, name, outcome, status = $2 AND policy = $3 AS saved
		FROM match_seats JOIN matches ON id = match_id WHERE account_id = $1`, id, Live, table.Solo)
	if err != nil {
		return err
	}
	byName := map[string][]heldSeat{}
	for _, seat := range seats {
		if seat.Saved {
			err = h.Abandon(ctx, tx, seat.Match)
		} else {
			byName[seat.Name] = append(byName[seat.Name], seat)
			h.Changed(tx, seat.Match)
			err = archive.EraseName(ctx, tx, seat.Match, seat.Seat)
		}
		if err != nil {
			return err
		}
	}
	for name, named := range byName {
		if err := h.eraseFromUploads(ctx, tx, name, named); err != nil {
			return err
		}
	}
	naming, err := h.config.SetupNames.Naming(ctx, tx, id)
	if err != nil {
		return err
	}
	for _, match := range naming {
		h.Changed(tx, match)
	}
	return tx.Exec(ctx, `UPDATE match_seats SET name = '' WHERE account_id = $1`, id)
}

// eraseFromUploads takes a name off the uploaded copies of the matches played under it. A copy is
// known by its seat and its outcome, so that a namesake from another server keeps their name.
func (h *Hub) eraseFromUploads(ctx context.Context, tx *store.Tx, name string, seats []heldSeat) error {
	uploads, err := archive.UploadsNaming(ctx, tx, name)
	for _, upload := range uploads {
		for _, seat := range seats {
			if seat.Seat >= len(upload.Participants) || upload.Participants[seat.Seat].Name != name || !sameEnd(upload.Outcome, seat.Outcome.Value) {
				continue
			}
			h.Changed(tx, upload.ID)
			if err := archive.EraseName(ctx, tx, upload.ID, seat.Seat); err != nil {
				return err
			}
		}
	}
	return err
}

func sameEnd(a, b *game.Outcome) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Tick == b.Tick && a.Reason == b.Reason
}
