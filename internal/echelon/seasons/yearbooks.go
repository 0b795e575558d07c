package seasons

import (
	"context"

	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/store"
)

// yearbook is what is kept of a season that is over. It is stored apart, so that a career's age costs only its history pages.
type yearbook struct {
	year int
	book []byte
}

func (y yearbook) insert(ctx context.Context, tx *store.Tx, id string) error {
	return tx.Exec(ctx, `INSERT INTO echelon_yearbooks (draft_id, year, book) VALUES ($1, $2, $3)`, id, y.year, y.book)
}

// yearbooks leaves out any year that has closed since the season was read.
func (s *Service) yearbooks(ctx context.Context, o *openSeason) ([][]byte, error) {
	return store.All[[]byte](ctx, s.db, `SELECT book FROM echelon_yearbooks WHERE draft_id = $1 AND year < $2 ORDER BY year`, o.ID, o.pack().Season)
}

func (s *Service) history(ctx context.Context, o *openSeason) (*circuit.History, error) {
	books, err := s.yearbooks(ctx, o)
	if err != nil {
		return nil, err
	}
	return onSpare(ctx, s, func() (*circuit.History, error) { return o.circuit.History(books) })
}
