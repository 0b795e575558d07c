// Package queue keeps ranked play in SQL: parties, searching, pairing, confirming and starting the match.
package queue

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/matchmaking"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// Refusals about searches.
var (
	ErrPartyTooLarge = fault.Conflict("partyTooLarge", "a party of {size} does not fit in a {mode} team")
	ErrNoProposal    = fault.Conflict("nothingToConfirm", "no match is waiting for your confirmation")
)

// Service runs the queues. Any number of hubs may run it on one database.
type Service struct {
	DB       *store.DB
	Clock    clock.Clock
	Notifier *notify.Notifier
	Hub      *hub.Hub
	Games    launch.Games
	// AbsentAfter is the silence after which a player leaves their party.
	AbsentAfter time.Duration
	// ConfirmTime is how long everyone has to accept a match.
	ConfirmTime time.Duration
}

// Search puts a player in a queue, with the party that they lead.
func (s *Service) Search(ctx context.Context, leader account.ID, mode rating.Mode) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		party, err := PartyOf(ctx, tx, leader)
		switch {
		case err != nil:
			return err
		case party.Leader() != leader:
			return ErrNotLeader
		case len(party.Members) > mode.TeamSize():
			return ErrPartyTooLarge.With("size", len(party.Members), "mode", mode)
		}
		for _, id := range party.Members {
			if err := checkAvailable(ctx, tx, id); err != nil {
				return err
			}
		}
		return s.enqueue(ctx, tx, mode, party.Members)
	})
}

func checkEligible(ctx context.Context, tx *store.Tx, id account.ID) error {
	user, err := account.Find(ctx, tx, id)
	if err != nil {
		return err
	}
	return rating.Eligible(user)
}

func checkAvailable(ctx context.Context, tx *store.Tx, id account.ID) error {
	if err := checkEligible(ctx, tx, id); err != nil {
		return err
	}
	where, err := presence.LocateOne(ctx, tx, id)
	switch {
	case err != nil:
		return err
	case !where.Online:
		return presence.ErrOffline.With("name", where.Name)
	}
	return where.CheckFree()
}

func (s *Service) enqueue(ctx context.Context, tx *store.Tx, mode rating.Mode, members []account.ID) error {
	points, err := rating.PointsOf(ctx, tx, mode, members)
	if err != nil {
		return err
	}
	id, ticket := store.NewID(), matchmaking.NewTicket(points, s.Clock.Now())
	if err := tx.Exec(ctx, `INSERT INTO tickets (id, mode, size, strength, since) VALUES ($1, $2, $3, $4, $5)`,
		id, mode, ticket.Size, ticket.Strength, ticket.Since); err != nil {
		return err
	}
	for _, member := range members {
		if err := tx.Exec(ctx, `INSERT INTO ticket_members (account_id, ticket_id) VALUES ($1, $2)`, member, id); err != nil {
			return err
		}
	}
	s.Notifier.Changed(tx, members...)
	return nil
}

// Stop ends the search that a player is part of, if any, for their whole party. It declines a
// proposed match, whose other tickets keep their place.
func (s *Service) Stop(ctx context.Context, tx *store.Tx, id account.ID, reason notify.Reason) error {
	seats, err := seatsWith(ctx, tx, id)
	if err != nil || len(seats) == 0 {
		return err
	}
	own := seats.of(id).Ticket
	s.Notifier.Changed(tx, id)
	return s.dropOrRequeue(ctx, tx, seats, func(seat seat) (dropped bool, told notify.Reason) {
		switch {
		case seat.Ticket != own:
			return false, notify.BackInQueue
		case seat.Account == id && reason == notify.SearchStopped:
			return true, ""
		}
		return true, reason
	})
}

// ChooseRace sets the race that a player takes into ranked matches. A player has one, for all the games that know it.
func (s *Service) ChooseRace(ctx context.Context, game string, id account.ID, race string) error {
	if err := s.Games.Check(game, &race, nil); err != nil {
		return err
	}
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		s.Notifier.Changed(tx, id)
		return tx.Exec(ctx, `INSERT INTO ranked_races VALUES ($1, $2) ON CONFLICT (account_id) DO UPDATE SET race = $2`, id, race)
	})
}

// RaceOf gives the race that a player takes into ranked matches.
func RaceOf(ctx context.Context, q store.Querier, id account.ID) (string, error) {
	return store.One[string](ctx, q, `SELECT COALESCE((SELECT race FROM ranked_races WHERE account_id = $1), $2)`, id, launch.RandomRace)
}
