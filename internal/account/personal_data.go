package account

import (
	"context"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/internal/store"
)

const exportVersion = 1

// PersonalData is what another service keeps about users. Either function may be nil.
type PersonalData struct {
	// Name is its key in an export.
	Name string
	// Export gives a user's share of it, as a value that encodes to JSON.
	Export func(ctx context.Context, q store.Querier, id ID) (any, error)
	// Erase runs just before the user's row is deleted, for what foreign keys do not see to.
	// An error stops the whole deletion.
	Erase func(ctx context.Context, tx *store.Tx, id ID) error
}

// AddPersonalData adds another service's data to exports and deletions.
func (s *Service) AddPersonalData(data PersonalData) { s.personalData = append(s.personalData, data) }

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
	for _, data := range s.personalData {
		if data.Export == nil {
			continue
		}
		if export[data.Name], err = data.Export(ctx, s.db, id); err != nil {
			return nil, fmt.Errorf("export %s: %w", data.Name, err)
		}
	}
	return export, nil
}

// Delete erases a user and all their personal data, or nothing.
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
	for _, data := range s.personalData {
		if data.Erase == nil {
			continue
		}
		if err := data.Erase(ctx, tx, id); err != nil {
			return fmt.Errorf("erase %s: %w", data.Name, err)
		}
	}
	return tx.Exec(ctx, `DELETE FROM users WHERE id = $1`, id)
}
