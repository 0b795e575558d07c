// Package archive keeps replays in SQL: those of finished matches, and those that people upload.
package archive

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	pageLength     = 50
	maxReportBytes = 64 << 20
)

// ErrNotFound is also given for the replay of a match that is not over.
var ErrNotFound = fault.NotFound("replayNotFound", "there is no such replay")

// Summary describes a replay.
type Summary struct {
	ID string `json:"id"`
	replay.Header
	Created  time.Time `json:"created"`
	Uploaded bool      `json:"uploaded"`
	Bytes    int       `json:"bytes"`
}

// Record is a replay that is ready to be stored, so that a transaction has no slow work to do.
type Record struct {
	header       replay.Header
	file, report []byte
	// setup still holds the name that the file lacks, for names to save.
	setup []byte
	names SetupNames
}

// Prepare encodes a replay and its game's report.
func Prepare(names SetupNames, recorded *replay.Replay, report any) (Record, error) {
	nameless := *recorded
	nameless.Participants = nil
	nameless.Setup = names.Named(recorded.Setup, "")
	file, err := nameless.Encode()
	if err != nil {
		return Record{}, err
	}
	text, err := json.Marshal(report)
	return Record{header: recorded.Header, file: file, report: compress.Quick(text), setup: recorded.Setup, names: names}, err
}

// Listing says who finds a replay without its link.
type Listing struct {
	Public bool
	// Uploader is empty for the replay of a match played here.
	Uploader     account.ID
	Participants []replay.Participant
}

// Save stores a replay.
func Save(ctx context.Context, q store.Querier, id string, record Record, listing Listing, now time.Time) error {
	record.header.Participants = listing.Participants
	err := q.Exec(ctx, `INSERT INTO replays (id, game, public, uploader_id, created_at, bytes, header, report, file)
		VALUES ($1, $2, $3, NULLIF($4, ''), $5, $6, $7, $8, $9)`,
		id, record.header.Game, listing.Public, listing.Uploader, now, len(record.file),
		store.JSON[replay.Header]{Value: record.header}, record.report, record.file)
	if err != nil {
		return err
	}
	return record.names.Save(ctx, q, id, record.setup)
}

const selectSummary = `SELECT id, header, created_at, uploader_id IS NOT NULL AS uploaded, bytes FROM replays `

func summaries(ctx context.Context, q store.Querier, clauses string, args ...any) ([]Summary, error) {
	rows, err := store.All[struct {
		ID       string
		Header   store.JSON[replay.Header]
		Created  time.Time
		Uploaded bool
		Bytes    int
	}](ctx, q, selectSummary+clauses, args...)
	found := make([]Summary, len(rows))
	for i, row := range rows {
		found[i] = Summary{ID: row.ID, Header: row.Header.Value, Created: row.Created, Uploaded: row.Uploaded, Bytes: row.Bytes}
	}
	return found, err
}

// Describe gives one replay's summary, with its players' present names.
func Describe(ctx context.Context, q store.Querier, id string) (Summary, error) {
	found, err := summaries(ctx, q, `WHERE id = $1`, id)
	if err == nil {
		err = usePresentNames(ctx, q, found)
	}
	return store.First(found, err, ErrNotFound)
}

const playedOrUploadedBy = `id IN (SELECT match_id FROM match_seats WHERE account_id = $1 UNION SELECT id FROM replays WHERE uploader_id = $1)`

// List gives a page of some games' replays from before a time, newest first: those that an
// account played in or uploaded or, without one, the public ones.
func List(ctx context.Context, q store.Querier, games []string, owner account.ID, before time.Time) ([]Summary, error) {
	whose, first := playedOrUploadedBy, any(owner)
	if owner == "" {
		whose, first = `public = $1`, true
	}
	names, args := store.In(3, games)
	found, err := summaries(ctx, q, fmt.Sprintf(`WHERE %s AND created_at < $2 AND game IN (%s) ORDER BY created_at DESC, id LIMIT %d`, whose, names, pageLength),
		append([]any{first, before}, args...)...)
	if err != nil {
		return nil, err
	}
	return found, usePresentNames(ctx, q, found)
}

// Load gives a whole replay, with the names of its participants. Its setup holds no name.
func Load(ctx context.Context, q store.Querier, id string) (*replay.Replay, error) {
	row, err := store.OneOr[struct {
		Header store.JSON[replay.Header]
		File   []byte
	}](ctx, q, ErrNotFound, `SELECT header, file FROM replays WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	recorded, err := replay.DecodeStored(row.File)
	if err != nil {
		return nil, Refusal(err)
	}
	recorded.Participants = row.Header.Value.Participants
	return recorded, nil
}

// Report gives the game's statistics at the end of a replay.
func Report(ctx context.Context, q store.Querier, id string) (json.RawMessage, error) {
	packed, err := store.OneOr[[]byte](ctx, q, ErrNotFound, `SELECT report FROM replays WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	return compress.Expand(packed, maxReportBytes)
}

// Export lists all that an account played in or uploaded.
func Export(ctx context.Context, q store.Querier, owner account.ID) (any, error) {
	return summaries(ctx, q, `WHERE `+playedOrUploadedBy+` ORDER BY created_at`, owner)
}

// Delete removes a replay, if there is one. It does not check who asks.
func Delete(ctx context.Context, q store.Querier, id string) error {
	return q.Exec(ctx, `DELETE FROM replays WHERE id = $1`, id)
}
