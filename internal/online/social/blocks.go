package social

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// MaxBlocks bounds the players that one player blocks.
const MaxBlocks = 1000

// Refusals about blocks.
var (
	// ErrUnreachable does not say whether the cause is a block, a ban or a full list of requests.
	ErrUnreachable   = fault.Forbidden("playerUnreachable", "{name} cannot be reached")
	ErrTooManyBlocks = fault.Conflict("tooManyBlocks", "a player blocks at most {limit} others").With("limit", MaxBlocks)
)

// Block ends every tie with another player and stops their requests, challenges and messages.
func (s *Service) Block(ctx context.Context, me, other account.ID) error {
	if me == other {
		return ErrSelf
	}
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		if _, err := account.Find(ctx, tx, other); err != nil {
			return err
		}
		count, err := store.One[int](ctx, tx, `SELECT COUNT(*) FROM blocks WHERE from_id = $1 AND to_id <> $2`, me, other)
		if err != nil {
			return err
		}
		if count >= MaxBlocks {
			return ErrTooManyBlocks
		}
		if err := tx.Exec(ctx, `INSERT INTO blocks VALUES ($1, $2) ON CONFLICT DO NOTHING`, me, other); err != nil {
			return err
		}
		s.Notifier.Changed(tx, me)
		return s.endTies(ctx, tx, me, other)
	})
}

// Unblock lifts a block. It restores no friendship.
func (s *Service) Unblock(ctx context.Context, me, other account.ID) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		s.Notifier.Changed(tx, me)
		return tx.Exec(ctx, `DELETE FROM blocks WHERE from_id = $1 AND to_id = $2`, me, other)
	})
}

// Blocked reports whether either player blocks the other.
func Blocked(ctx context.Context, q store.Querier, a, b account.ID) (bool, error) {
	return store.One[bool](ctx, q,
		`SELECT EXISTS (SELECT 1 FROM blocks WHERE (from_id = $1 AND to_id = $2) OR (from_id = $2 AND to_id = $1))`, a, b)
}

// BlockedBy lists those whom a player blocks.
func BlockedBy(ctx context.Context, q store.Querier, me account.ID) ([]account.ID, error) {
	return store.All[account.ID](ctx, q, `SELECT to_id FROM blocks WHERE from_id = $1`, me)
}

// Reachable gives the account that a player addresses, if they may.
func Reachable(ctx context.Context, q store.Querier, me, other account.ID) (account.User, error) {
	if me == other {
		return account.User{}, ErrSelf
	}
	user, err := account.Find(ctx, q, other)
	if err != nil {
		return user, err
	}
	if user.Guest {
		return user, ErrGuest.With("name", user.Name)
	}
	blocked, err := Blocked(ctx, q, me, other)
	if err == nil && (blocked || user.Banned) {
		err = ErrUnreachable.With("name", user.Name)
	}
	return user, err
}
