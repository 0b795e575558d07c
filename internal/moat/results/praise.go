package results

import (
	"context"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

// Praises is all that one player can say of another. Nothing unkind belongs here: nobody moderates it.
var Praises = []string{"goodTeammate", "fairPlay", "friendly", "cleverPlan", "neverGaveUp", "worthyOpponent"}

// Refusals of a praise.
var (
	ErrUnknownPraise  = fault.Invalid("unknownPraise", "unknown praise: choose from {choices}").With("choices", strings.Join(Praises, ", "))
	ErrNotInMatch     = fault.Forbidden("praiseOutsider", "praise goes from one player of a match to another")
	ErrAlreadyPraised = fault.Conflict("alreadyPraised", "you have already praised someone for this match")
)

// Praise records the one praise that a player may give for a match.
func (s *Service) Praise(ctx context.Context, matchID string, from, to account.ID, name string) error {
	if !slices.Contains(Praises, name) {
		return ErrUnknownPraise
	}
	if from == to {
		return social.ErrSelf
	}
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		match, err := s.finished(ctx, tx, matchID)
		if err != nil {
			return err
		}
		giver, receiver := match.SeatOf(from), match.SeatOf(to)
		if giver < 0 || receiver < 0 {
			return ErrNotInMatch
		}
		if blocked, err := social.Blocked(ctx, tx, from, to); err != nil {
			return err
		} else if blocked {
			return social.ErrUnreachable.With("name", match.Seats[receiver].Name)
		}
		return store.ChangeOr(ctx, tx, ErrAlreadyPraised, `INSERT INTO praises (match_id, from_seat, to_seat, name) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			matchID, giver, receiver, name)
	})
}

type praise struct {
	From, To int
	Name     string
}

func receivedBy(seat int, all []praise) []Tally {
	var received []Tally
	for _, p := range all {
		if p.To == seat {
			received = append(received, Tally{p.Name, 1})
		}
	}
	return slices.DeleteFunc(tallies(Praises, received), func(t Tally) bool { return t.Count == 0 })
}
