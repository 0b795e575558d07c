// Package queue keeps the ranked queues in SQL: searching, pairing, confirming and starting the match.
package queue

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/online/matchmaking"
	"github.com/rejeu/rejeu/internal/online/party"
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
	Presence *presence.Service
	Launcher *moat.Launcher
	// ConfirmTime is how long everyone has to accept a match.
	ConfirmTime time.Duration
}

// Search puts a player in a queue, with the party that they lead.
func (s *Service) Search(ctx context.Context, leader account.ID, mode rating.Mode) error {
	if mode.TeamSize() == 0 {
		return rating.ErrUnknownMode
	}
	return s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		group, err := party.Of(ctx, tx, leader)
		switch {
		case err != nil:
			return err
		case group.Leader() != leader:
			return party.ErrNotLeader
		case len(group.Members) > mode.TeamSize():
			return ErrPartyTooLarge.With("size", len(group.Members), "mode", mode)
		}
		for _, id := range group.Members {
			if err := checkAvailable(ctx, tx, id); err != nil {
				return err
			}
		}
		return s.enqueue(ctx, tx, mode, group.Members)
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
	return where.Free()
}

func (s *Service) enqueue(ctx context.Context, tx *store.Tx, mode rating.Mode, members []account.ID) error {
	points, err := rating.PointsOf(ctx, tx, mode, members)
	if err != nil {
		return err
	}
	id, ticket := store.NewID(), matchmaking.NewTicket(points, s.Presence.Clock.Now())
	if _, err := tx.Exec(ctx, `INSERT INTO tickets (id, mode, size, strength, since) VALUES ($1, $2, $3, $4, $5)`,
		id, mode, ticket.Size, ticket.Strength, ticket.Since); err != nil {
		return err
	}
	for _, member := range members {
		if _, err := tx.Exec(ctx, `INSERT INTO ticket_members (account_id, ticket_id) VALUES ($1, $2)`, member, id); err != nil {
			return err
		}
	}
	s.Presence.Changed(tx, presence.Topics(members...)...)
	return nil
}

// Stop ends the search that a player is part of, if any, for their whole party. It declines a
// proposed match, whose other tickets keep their place.
func (s *Service) Stop(ctx context.Context, tx *store.Tx, id account.ID, reason presence.Reason) error {
	seats, err := seatsAround(ctx, tx, id)
	if err != nil || len(seats) == 0 {
		return err
	}
	own := seats.of(id).Ticket
	s.Presence.Changed(tx, presence.Topic(id))
	return s.dissolve(ctx, tx, seats, func(seat seat) (dropped bool, told presence.Reason) {
		switch {
		case seat.Ticket != own:
			return false, presence.BackInQueue
		case seat.Account == id && reason == presence.SearchStopped:
			return true, ""
		}
		return true, reason
	})
}

// ChooseRace sets the race that a player takes into ranked matches.
func (s *Service) ChooseRace(ctx context.Context, id account.ID, race string) error {
	if err := moat.CheckRace(race); err != nil {
		return err
	}
	return s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		s.Presence.Changed(tx, presence.Topic(id))
		_, err := tx.Exec(ctx, `INSERT INTO ranked_races VALUES ($1, $2) ON CONFLICT (account_id) DO UPDATE SET race = $2`, id, race)
		return err
	})
}

// RaceOf gives the race that a player takes into ranked matches.
func RaceOf(ctx context.Context, q store.Querier, id account.ID) (string, error) {
	return store.One[string](ctx, q, `SELECT COALESCE((SELECT race FROM ranked_races WHERE account_id = $1), $2)`, id, moat.RandomRace)
}
