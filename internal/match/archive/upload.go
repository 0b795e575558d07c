package archive

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/store"
)

// What one account may keep uploaded.
const (
	maxUploads     = 100
	maxUploadBytes = 64 << 20
)

// Refusals of a file.
var (
	ErrNotReplay = fault.Invalid("replayNotReplay", "this file is not a Rejeu replay")
	ErrTruncated = fault.Invalid("replayTruncated", "this replay is truncated")
	ErrCorrupt   = fault.Invalid("replayCorrupt", "this replay is corrupt")
	ErrOversized = fault.TooLarge("replayOversized", "this replay is larger or longer than a server takes")
	ErrNewer     = fault.Invalid("replayNewer", "this replay comes from a newer version of Rejeu")
	ErrMismatch  = fault.Invalid("replayMismatch", "this replay does not play out as it was recorded")
	ErrUnplayed  = fault.Invalid("replayUnplayable", "this replay cannot be played here: {reason}")
	ErrQuota     = fault.Conflict("replayQuota", "an account keeps at most {uploads} uploads and {megabytes} MB: delete one first")
)

// Refusal names, for its user, why a replay could not be read or played.
func Refusal(err error) error {
	for cause, refusal := range map[error]*fault.Error{
		replay.ErrNotReplay: ErrNotReplay, replay.ErrTruncated: ErrTruncated, replay.ErrCorrupt: ErrCorrupt,
		replay.ErrOversized: ErrOversized, replay.ErrNewer: ErrNewer, replay.ErrMismatch: ErrMismatch,
		game.ErrNewer: ErrNewer,
	} {
		if errors.Is(err, cause) {
			return refusal
		}
	}
	if _, named := errors.AsType[*fault.Error](err); named || errors.Is(err, context.Canceled) {
		return err
	}
	return ErrUnplayed.With("reason", err.Error())
}

// Upload stores a verified replay for an account. Only its link leads others to it.
func Upload(ctx context.Context, db *store.DB, owner account.ID, record Record, now time.Time) (Summary, error) {
	id := store.NewID()
	err := db.Tx(ctx, func(tx *store.Tx) error {
		kept, err := store.One[struct{ Count, Bytes int64 }](ctx, tx,
			`SELECT COUNT(*) AS count, CAST(COALESCE(SUM(bytes), 0) AS BIGINT) AS bytes FROM replays WHERE uploader_id = $1`, owner)
		if err != nil {
			return err
		}
		if kept.Count >= maxUploads || kept.Bytes+int64(len(record.file)) > maxUploadBytes {
			return ErrQuota.With("uploads", maxUploads, "megabytes", maxUploadBytes>>20)
		}
		return Save(ctx, tx, id, record, Listing{Uploader: owner, Participants: record.header.Participants}, now)
	})
	if err != nil {
		return Summary{}, err
	}
	return Describe(ctx, db, id)
}

// DeleteUpload removes a replay that this account uploaded.
func DeleteUpload(ctx context.Context, q store.Querier, owner account.ID, id string) error {
	return store.ChangeOr(ctx, q, ErrNotFound, `DELETE FROM replays WHERE id = $1 AND uploader_id = $2`, id, owner)
}
