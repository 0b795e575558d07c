package tournament

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

const maxActs = 1000

// ErrTooManyActs refuses anything but an end.
var ErrTooManyActs = fault.Conflict("tooManyActs", "a tournament takes at most {limit} decisions of its organiser").With("limit", maxActs)

// ActKind is what an organiser did.
type ActKind string

// Kinds of act.
const (
	Edited          ActKind = "edited"
	Corrected       ActKind = "corrected"
	Replayed        ActKind = "replayed"
	Paused          ActKind = "paused"
	Resumed         ActKind = "resumed"
	ReplayedRound   ActKind = "replayedRound"
	Extended        ActKind = "extended"
	RemovedEntrant  ActKind = "removed"
	AddedObserver   ActKind = "addedObserver"
	RemovedObserver ActKind = "removedObserver"
	EndedEarly      ActKind = "ended"
)

// Act is a decision of the organiser, or of an admin in their place.
type Act struct {
	Kind     ActKind   `json:"kind" enum:"edited,corrected,replayed,paused,resumed,replayedRound,extended,removed,addedObserver,removedObserver,ended"`
	At       time.Time `json:"at"`
	Round    int       `json:"round,omitempty"`
	Entrants []int     `json:"entrants,omitempty" doc:"Those of the pairing concerned."`
	Result   Result    `json:"result,omitempty" enum:"first,second,draw,neither"`
	Minutes  int       `json:"minutes,omitempty"`
	// Names are not stored with the rest, so that the deletion of an account reaches them.
	By      string `json:"by,omitempty" doc:"A name; absent once the account is deleted."`
	Subject string `json:"subject,omitempty" doc:"The name of the player or the observer concerned."`

	subject account.ID
}

func logAct(ctx context.Context, tx *store.Tx, id string, by account.ID, act Act) error {
	count, err := store.One[int](ctx, tx, `SELECT COUNT(*) FROM tournament_acts WHERE tournament_id = $1`, id)
	if err != nil {
		return err
	}
	if count >= maxActs && act.Kind != EndedEarly {
		return ErrTooManyActs
	}
	return tx.Exec(ctx, `INSERT INTO tournament_acts VALUES ($1, $2, $3, NULLIF($4, ''), $5)`, id, count, by, act.subject, store.JSON[Act]{Value: act})
}

func loadActs(ctx context.Context, q store.Querier, id string) ([]Act, error) {
	rows, err := store.All[struct {
		Author, Subject string
		Details         store.JSON[Act]
	}](ctx, q, `SELECT COALESCE(author.name, '') AS author, COALESCE(subject.name, '') AS subject, details FROM tournament_acts
		LEFT JOIN users author ON author.id = by_id LEFT JOIN users subject ON subject.id = subject_id
		WHERE tournament_id = $1 ORDER BY number`, id)
	acts := make([]Act, len(rows))
	for i, row := range rows {
		acts[i] = row.Details.Value
		acts[i].By, acts[i].Subject = row.Author, row.Subject
	}
	return acts, err
}
