package archive

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/store"
)

// SetupNames is a game's way to keep a person's name out of its stored setups, where the deletion of
// an account could not reach it. A setup holds at most one such name, and no hash covers it. An id is
// that of a match or of a replay.
type SetupNames interface {
	// Named gives a setup or a full view with that name, if it has a place for one. "" takes the name out.
	Named(text []byte, name string) []byte
	// Save records the name that a setup holds, if any, unless the id already has one.
	Save(ctx context.Context, q store.Querier, id string, setup []byte) error
	// SaveOld is Save for a setup that an earlier release stored, whose person may since have been renamed or deleted.
	SaveOld(ctx context.Context, q store.Querier, id string, setup []byte) error
	// NameIn gives the present name of the person recorded. It is empty if there is none, or once their account is deleted.
	NameIn(ctx context.Context, q store.Querier, id string) (string, error)
	// Naming lists the ids for which an account is recorded.
	Naming(ctx context.Context, q store.Querier, person account.ID) ([]string, error)
}

// LoadNamed is Load with the name put back in the setup.
func LoadNamed(ctx context.Context, q store.Querier, names SetupNames, id string) (*replay.Replay, error) {
	recorded, err := Load(ctx, q, id)
	if err != nil {
		return nil, err
	}
	name, err := names.NameIn(ctx, q, id)
	recorded.Setup = names.Named(recorded.Setup, name)
	return recorded, err
}
