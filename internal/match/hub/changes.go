package hub

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

func changeTopic(id string) string { return "changed." + id }

// Changed tells the sockets of a match or a replay, on every hub, that its names or its labels
// will be different once tx commits.
func (h *Hub) Changed(tx *store.Tx, id string) {
	tx.AfterCommit(func() { h.config.Bus.Notify(changeTopic(id), nil) })
}

// Renamed tells the sockets of a person's live matches that their name has changed.
func (h *Hub) Renamed(ctx context.Context, tx *store.Tx, person account.ID) error {
	live, err := store.All[string](ctx, tx, `SELECT id FROM match_seats JOIN matches ON id = match_id WHERE account_id = $1 AND status = $2`, person, Live)
	for _, id := range live {
		h.Changed(tx, id)
	}
	return err
}

// OnChange calls handle after each Changed of an id, until stop is called. A call can be lost.
func (h *Hub) OnChange(id string, handle func()) (stop func(), err error) {
	return h.config.Bus.Listen(changeTopic(id), func(string, []byte) { handle() })
}

// Label adds a label to a match in the directory. Its journal and its replay keep those that it began with.
func (h *Hub) Label(ctx context.Context, tx *store.Tx, id, name, value string) error {
	labels, err := store.One[store.JSON[map[string]string]](ctx, tx, `SELECT labels FROM matches WHERE id = $1`, id)
	if err != nil {
		return err
	}
	labels.Value[name] = value
	h.Changed(tx, id)
	return tx.Exec(ctx, `UPDATE matches SET labels = $2 WHERE id = $1`, id, labels)
}
