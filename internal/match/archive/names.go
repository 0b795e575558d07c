package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/store"
)

// usePresentNames renames the players of the matches played here. A replay's file keeps the names that they had at its end.
func usePresentNames(ctx context.Context, q store.Querier, replays []Summary) error {
	participants := map[string][]replay.Participant{}
	for _, summary := range replays {
		participants[summary.ID] = summary.Participants
	}
	ids, args := store.In(1, slices.Collect(maps.Keys(participants)))
	seats, err := store.All[struct {
		Match, Name string
		Seat        int
	}](ctx, q, `SELECT match_id, u.name, seat FROM match_seats JOIN users u ON u.id = account_id WHERE match_id IN (`+ids+`)`, args...)
	for _, seat := range seats {
		participants[seat.Match][seat.Seat].Name = seat.Name
	}
	return err
}

// EraseName blanks one participant of a replay, if the replay exists.
func EraseName(ctx context.Context, q store.Querier, id string, participant int) error {
	found, err := summaries(ctx, q, `WHERE id = $1`, id)
	if len(found) == 0 {
		return err
	}
	summary := found[0]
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

// DetachOldName moves the name in a setup out of a file that an earlier release stored.
// A file that cannot be read is never served, and stays as it is.
func DetachOldName(ctx context.Context, tx *store.Tx, names SetupNames, id string) error {
	files, err := store.All[[]byte](ctx, tx, `SELECT file FROM replays WHERE id = $1`, id)
	if len(files) == 0 {
		return err
	}
	recorded, unreadable := replay.DecodeStored(files[0])
	var named, nameless []byte
	if unreadable == nil {
		named, nameless = recorded.Setup, names.Named(recorded.Setup, "")
	}
	if bytes.Equal(named, nameless) {
		return nil
	}
	recorded.Setup = nameless
	file, err := recorded.Encode()
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, `UPDATE replays SET file = $2, bytes = $3 WHERE id = $1`, id, file, len(file)); err != nil {
		return err
	}
	return names.SaveOld(ctx, tx, id, named)
}
