package landmark

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

// builder is the name that a setup had on its landmark. The zero value is none.
type builder struct {
	name string
	tile int
}

// Save records the builder for a stored match or replay, unless it has one. A name under which an
// account won that tile with a Monument is kept as that account, and any other as it is.
func (Builders) Save(ctx context.Context, q store.Querier, id string, setup []byte) error {
	b := builderOf(setup)
	if b.name == "" {
		return nil
	}
	if inherited, err := inherit(ctx, q, id); inherited || err != nil {
		return err
	}
	owner, err := b.account(ctx, q)
	if err != nil {
		return err
	}
	return b.insert(ctx, q, id, owner)
}

// inherit gives a takeover the builder of its replay. The name in its setup is not to be trusted: it
// came from a copy in memory, which may be older than the account's deletion.
func inherit(ctx context.Context, q store.Querier, id string) (inherited bool, err error) {
	matches, err := store.All[origin](ctx, q, selectOrigin, id)
	if len(matches) == 0 {
		return false, err
	}
	copied, err := store.Change(ctx, q, `INSERT INTO landmark_builders (id, match_id, account_id, name)
		SELECT $1, $1, account_id, name FROM landmark_builders WHERE id = $2 ON CONFLICT DO NOTHING`, id, matches[0].Labels.Value.From)
	return copied > 0, err
}

// SaveOld is Save for what an earlier release stored, which may name an account that has since been
// renamed or deleted.
func (all Builders) SaveOld(ctx context.Context, q store.Querier, id string, setup []byte) error {
	b := builderOf(setup)
	if b.name == "" {
		return nil
	}
	origin, err := originOf(ctx, q, id)
	if errors.Is(err, store.ErrNotFound) {
		return all.Save(ctx, q, id, setup)
	} else if err != nil {
		return err
	}
	standing, err := store.One[struct {
		Winner account.ID
		Bot    string
	}](ctx, q, `SELECT COALESCE(winner_id, '') AS winner, bot FROM tile_battles
		WHERE tile = $1 AND monument AND ended_at <= $2 AND match_id <> $3 ORDER BY position DESC LIMIT 1`, b.tile, origin.Created, origin.ID)
	if errors.Is(err, store.ErrNotFound) {
		return all.Save(ctx, q, id, setup)
	} else if err != nil {
		return err
	}
	return builder{name: standing.Bot}.insert(ctx, q, id, standing.Winner)
}

const selectOrigin = `SELECT id, created_at, labels FROM matches WHERE id = $1`

type origin struct {
	ID      string
	Created time.Time
	// From is the replay that the match was taken over from, if any.
	Labels store.JSON[struct{ From string }]
}

// originOf follows takeovers back to the match that a setup was made for. An upload has none.
func originOf(ctx context.Context, q store.Querier, id string) (origin, error) {
	for {
		match, err := store.One[origin](ctx, q, selectOrigin, id)
		if err != nil || match.Labels.Value.From == "" {
			return match, err
		}
		id = match.Labels.Value.From
	}
}

func (b builder) account(ctx context.Context, q store.Querier) (account.ID, error) {
	return store.OneOr[account.ID](ctx, q, nil, `SELECT u.id FROM tile_battles b JOIN users u ON u.id = b.winner_id
		WHERE b.tile = $1 AND b.monument AND (u.name = $2 OR EXISTS (SELECT 1 FROM match_seats s WHERE s.account_id = u.id AND s.name = $2))
		ORDER BY b.position DESC LIMIT 1`, b.tile, b.name)
}

func (b builder) insert(ctx context.Context, q store.Querier, id string, owner account.ID) error {
	if owner != "" {
		b.name = ""
	}
	return q.Exec(ctx, `INSERT INTO landmark_builders (id, match_id, upload_id, account_id, name)
		VALUES ($1, (SELECT id FROM matches WHERE id = $1), (SELECT id FROM replays WHERE id = $1 AND uploader_id IS NOT NULL), NULLIF($2, ''), $3)
		ON CONFLICT DO NOTHING`, id, owner, b.name)
}

// NameIn gives the name on the landmark of a match or a replay. It is empty without one, and once
// its builder's account is deleted.
func (Builders) NameIn(ctx context.Context, q store.Querier, id string) (string, error) {
	return store.OneOr[string](ctx, q, nil, `SELECT COALESCE(u.name, b.name) FROM landmark_builders b
		LEFT JOIN users u ON u.id = b.account_id WHERE b.id = $1`, id)
}

// Naming lists the matches and replays whose landmark is an account's.
func (Builders) Naming(ctx context.Context, q store.Querier, person account.ID) ([]string, error) {
	return store.All[string](ctx, q, `SELECT id FROM landmark_builders WHERE account_id = $1`, person)
}
