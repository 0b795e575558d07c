package hub

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/store"
)

// Setup gives what a live match or a replay started from. That of a live match holds its seed:
// keep it from the players.
func (*Hub) Setup(ctx context.Context, q store.Querier, id string) ([]byte, error) {
	setup, _, err := opening(ctx, q, id)
	if !errors.Is(err, ErrNotFound) {
		return setup, err
	}
	recorded, err := archive.Load(ctx, q, id)
	if errors.Is(err, archive.ErrNotFound) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return recorded.Setup, nil
}
