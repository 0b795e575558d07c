package archive

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/rejeu/rejeu/internal/match/landmark"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/store"
)

// EraseName blanks one participant of a replay, if the replay exists.
func EraseName(ctx context.Context, q store.Querier, id string, participant int) error {
	summary, err := Describe(ctx, q, id)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	summary.Participants[participant].Name = ""
	return q.Exec(ctx, `UPDATE replays SET header = $2 WHERE id = $1`, id, store.JSON[replay.Header]{Value: summary.Header})
}

// UploadsNaming lists the uploaded replays whose header may hold a name.
func UploadsNaming(ctx context.Context, q store.Querier, name string) ([]Summary, error) {
	quoted, err := json.Marshal(name)
	if err != nil {
		return nil, err
	}
	return summaries(ctx, q, `WHERE uploader_id IS NOT NULL AND REPLACE(header, $1, '') <> header`, string(quoted))
}

// DetachBuilder moves the name of a landmark's builder out of a file that an earlier release stored.
// A file that cannot be read is never served, and stays as it is.
func DetachBuilder(ctx context.Context, tx *store.Tx, id string) error {
	files, err := store.All[[]byte](ctx, tx, `SELECT file FROM replays WHERE id = $1`, id)
	if len(files) == 0 {
		return err
	}
	recorded, unreadable := replay.DecodeStored(files[0])
	var builder landmark.Builder
	if unreadable == nil {
		recorded.Setup, builder = landmark.Detach(recorded.Setup)
	}
	if builder == (landmark.Builder{}) {
		return nil
	}
	file, err := recorded.Encode()
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, `UPDATE replays SET file = $2, bytes = $3 WHERE id = $1`, id, file, len(file)); err != nil {
		return err
	}
	return builder.SaveOld(ctx, tx, id)
}
