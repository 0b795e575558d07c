package hub

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/store"
)

// DetachOldNames takes the names out of the openings and the replay files that an earlier release
// stored. Each is done once, by whichever hub comes to it first.
func (h *Hub) DetachOldNames(ctx context.Context) error {
	ids, err := store.All[string](ctx, h.config.DB, `SELECT id FROM names_to_detach`)
	const perTransaction = 50
	for batch := range slices.Chunk(ids, perTransaction) {
		if err := h.config.DB.Tx(ctx, func(tx *store.Tx) error { return h.detachNames(ctx, tx, batch) }); err != nil {
			return fmt.Errorf("taking names out of stored matches: %w", err)
		}
	}
	return err
}

func (h *Hub) detachNames(ctx context.Context, tx *store.Tx, ids []string) error {
	for _, id := range ids {
		taken, err := store.Change(ctx, tx, `DELETE FROM names_to_detach WHERE id = $1`, id)
		if err == nil && taken > 0 {
			err = errors.Join(h.detachFromOpening(ctx, tx, id), archive.DetachOldName(ctx, tx, h.config.SetupNames, id))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// detachFromOpening leaves a damaged opening as it is, so that one match cannot keep a server from starting.
func (h *Hub) detachFromOpening(ctx context.Context, tx *store.Tx, id string) error {
	rows, err := store.All[struct{ Setup, Snapshot []byte }](ctx, tx, `SELECT setup, snapshot FROM match_openings WHERE match_id = $1`, id)
	if len(rows) == 0 {
		return err
	}
	setup, snapshot, readable := readOldOpening(rows[0].Setup, rows[0].Snapshot)
	if !readable {
		return nil
	}
	nameless := h.config.SetupNames.Named(setup, "")
	if err := tx.Exec(ctx, `UPDATE match_openings SET setup = $2, snapshot = $3 WHERE match_id = $1`,
		id, compress.Quick(nameless), compress.Quick(snapshot)); err != nil {
		return err
	}
	return h.config.SetupNames.SaveOld(ctx, tx, id, setup)
}

// readOldOpening gives the setup as it is, and the snapshot without its names.
func readOldOpening(packedSetup, packedSnapshot []byte) (setup, snapshot []byte, readable bool) {
	setup, err := compress.Expand(packedSetup, maxOpeningBytes)
	if err == nil {
		snapshot, err = compress.Expand(packedSnapshot, maxOpeningBytes)
	}
	if err == nil {
		snapshot, err = hosted.Nameless(snapshot)
	}
	return setup, snapshot, err == nil
}
