package account

import (
	"context"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/internal/store"
)

const exportVersion = 1

// Holding is what another service keeps about users. Either function may be nil.
type Holding struct {
	// Name is the holding's key in an export.
	Name string
	// Export gives a user's share of it, as a value that encodes to JSON.
	Export func(ctx context.Context, q store.Querier, id ID) (any, error)
	// Erase runs just before the user's row is deleted, for what foreign keys do not see to.
	// An error stops the whole deletion.
	Erase func(ctx context.Context, tx *store.Tx, id ID) error
}

// Keep adds a holding to exports and deletions.
func (s *Service) Keep(holding Holding) { s.holdings = append(s.holdings, holding) }

// Export gathers all that the server keeps about a user, secrets apart.
func (s *Service) Export(ctx context.Context, id ID) (map[string]any, error) {
	user, err := Find(ctx, s.db, id)
	if err != nil {
		return nil, err
	}
	tokens, err := s.Tokens(ctx, id)
	if err != nil {
		return nil, err
	}
	export := map[string]any{"version": exportVersion, "account": user, "tokens": tokens}
	for _, holding := range s.holdings {
		if holding.Export == nil {
			continue
		}
		if export[holding.Name], err = holding.Export(ctx, s.db, id); err != nil {
			return nil, fmt.Errorf("export %s: %w", holding.Name, err)
		}
	}
	return export, nil
}

// Delete erases a user and every holding of theirs, or nothing.
func (s *Service) Delete(ctx context.Context, id ID) error {
	return s.db.Tx(ctx, func(tx *store.Tx) error { return s.erase(ctx, tx, id) })
}

// DeleteAbsentGuest is Delete, unless the user has an account or has visited since that time.
func (s *Service) DeleteAbsentGuest(ctx context.Context, id ID, since time.Time) error {
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		absent, err := store.One[bool](ctx, tx, `SELECT EXISTS (SELECT 1 FROM users WHERE id = $1 AND guest AND seen_at < $2)`, id, since)
		if err != nil || !absent {
			return err
		}
		return s.erase(ctx, tx, id)
	})
}

func (s *Service) erase(ctx context.Context, tx *store.Tx, id ID) error {
	for _, holding := range s.holdings {
		if holding.Erase == nil {
			continue
		}
		if err := holding.Erase(ctx, tx, id); err != nil {
			return fmt.Errorf("erase %s: %w", holding.Name, err)
		}
	}
	_, err := tx.Exec(ctx, `DELETE FROM users WHERE id = $1`, id)
	return err
}
