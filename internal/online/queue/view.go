package queue

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// Search is a player's place in a queue.
type Search struct {
	Mode     rating.Mode   `json:"mode"`
	Since    time.Time     `json:"since"`
	Strength rating.Points `json:"strength" doc:"What the player or the party counts as, surcharge included."`
	Proposal *Proposal     `json:"proposal,omitempty"`
}

// Proposal is a match awaiting confirmation. It names nobody, so that nobody can pick their opponents.
type Proposal struct {
	ID        string    `json:"id"`
	ConfirmBy time.Time `json:"confirmBy"`
	Players   int       `json:"players"`
	Confirmed int       `json:"confirmed"`
	Accepted  bool      `json:"accepted" doc:"Whether the caller has confirmed."`
}

// SearchOf gives a player's search, or nil.
func SearchOf(ctx context.Context, q store.Querier, id account.ID) (*Search, error) {
	seats, err := seatsWith(ctx, q, id)
	own := seats.of(id)
	if own.Ticket == "" {
		return nil, err
	}
	search := &Search{Mode: own.Mode, Since: own.Since, Strength: own.Strength}
	if own.Proposal != "" {
		search.Proposal = &Proposal{
			ID: own.Proposal, ConfirmBy: own.ConfirmBy, Players: len(seats), Confirmed: seats.confirmed(), Accepted: own.Confirmed,
		}
	}
	return search, nil
}

// Count is how many players wait in one queue.
type Count struct {
	Mode    rating.Mode `json:"mode"`
	Waiting int         `json:"waiting"`
}

// Counts counts those who wait in each mode of a game.
func Counts(ctx context.Context, q store.Querier, game string) ([]Count, error) {
	counted, err := store.All[Count](ctx, q, `SELECT mode, CAST(SUM(size) AS BIGINT) AS waiting FROM tickets WHERE proposal = '' GROUP BY mode`)
	counts := make([]Count, len(rating.Modes))
	for i, mode := range rating.ModesOf(game) {
		counts[i].Mode = mode
	}
	for _, count := range counted {
		if count.Mode.Game() == game {
			counts[count.Mode.TeamSize()-1] = count
		}
	}
	return counts, err
}
