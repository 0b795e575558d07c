package online

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// Settle is the service's share of a match's settlement: ratings, and the return to the lobby.
func (s *Service) Settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	scores := map[account.ID]rating.Score{}
	for _, seat := range result.Seats {
		if seat.Account == "" {
			continue
		}
		s.Notifier.Changed(tx, seat.Account)
		if result.Status == hub.Finished {
			scores[seat.Account] = score(result, seat)
		}
	}
	if err := rating.Settle(ctx, tx, result.ID, scores, s.Clock.Now()); err != nil {
		return err
	}
	return s.Lobbies.Reopen(ctx, tx, result.ID)
}

// score moves teammates together, the eliminated among them. Only leaving sets one apart.
func score(result hub.Result, seat hub.Seat) rating.Score {
	switch {
	case seat.Left:
		return rating.Loss
	case result.Draw():
		return rating.Draw
	case result.Won(seat):
		return rating.Win
	}
	return rating.Loss
}

// Ruled puts the ratings right when a referee annuls a result.
func (s *Service) Ruled(ctx context.Context, tx *store.Tx, match hub.Match, kind hub.RulingKind, _ account.User) error {
	if kind != hub.Annul {
		return nil
	}
	for _, seat := range match.Seats {
		if seat.Account != "" {
			s.Notifier.Changed(tx, seat.Account)
		}
	}
	return rating.Annul(ctx, tx, match.ID)
}

// Released announces that a player is out of a match that goes on.
func (s *Service) Released(_ context.Context, tx *store.Tx, _ hub.Match, seat hub.Seat) error {
	s.Notifier.Changed(tx, seat.Account)
	return nil
}
