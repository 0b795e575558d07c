package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// seat is one player's part in a ticket.
type seat struct {
	Account   account.ID
	Confirmed bool
	Ticket    string
	Mode      rating.Mode
	Strength  rating.Points
	Since     time.Time
	Proposal  string
	Team      int
	ConfirmBy time.Time
}

// seats are the players of one waiting ticket, or of one proposed match.
type seats []seat

const selectSeats = `
	SELECT account_id, confirmed, ticket_id, mode, strength, since, proposal, team, confirm_by
	FROM tickets JOIN ticket_members ON ticket_id = id WHERE `

func seatsOfProposal(ctx context.Context, q store.Querier, proposal string) (seats, error) {
	return store.All[seat](ctx, q, selectSeats+`proposal = $1 ORDER BY team, id, account_id`, proposal)
}

// seatsWith gives a player's ticket, with the others of its proposal if it has one.
func seatsWith(ctx context.Context, q store.Querier, id account.ID) (seats, error) {
	own, err := store.All[seat](ctx, q, selectSeats+`id = (SELECT ticket_id FROM ticket_members WHERE account_id = $1)`, id)
	if len(own) == 0 || own[0].Proposal == "" {
		return own, err
	}
	return seatsOfProposal(ctx, q, own[0].Proposal)
}

func (all seats) of(id account.ID) seat {
	for _, seat := range all {
		if seat.Account == id {
			return seat
		}
	}
	return seat{}
}

func (all seats) confirmed() (count int) {
	for _, seat := range all {
		if seat.Confirmed {
			count++
		}
	}
	return count
}

// Confirm accepts the match proposed to a player. The last to do so starts it.
func (s *Service) Confirm(ctx context.Context, id account.ID) error {
	var own seat
	err := s.DB.Tx(ctx, func(tx *store.Tx) error {
		seats, err := seatsWith(ctx, tx, id)
		if err != nil {
			return err
		}
		own = seats.of(id)
		if !s.Clock.Now().Before(own.ConfirmBy) {
			return ErrNoProposal
		}
		if err := checkEligible(ctx, tx, id); err != nil {
			return err
		}
		s.Notifier.GroupChanged(tx, own.Proposal)
		return tx.Exec(ctx, `UPDATE ticket_members SET confirmed = TRUE WHERE account_id = $1`, id)
	})
	if err != nil {
		return err
	}
	return s.startOrExpire(ctx, own.Proposal)
}

// startOrExpire starts a match that all have confirmed, or gives up one whose time has run out. It is
// apart from Confirm so that a match that cannot start costs nobody their confirmation.
func (s *Service) startOrExpire(ctx context.Context, proposal string) error {
	failure := s.DB.Tx(ctx, func(tx *store.Tx) error {
		seats, err := seatsOfProposal(ctx, tx, proposal)
		if err != nil || len(seats) == 0 || seats.confirmed() < len(seats) {
			return err
		}
		return s.start(ctx, tx, seats)
	})
	if errors.Is(failure, hub.ErrFull) || errors.Is(failure, hub.ErrNoNode) {
		failure = nil // sweeps try again until the deadline
	}
	return errors.Join(failure, s.DB.Tx(ctx, func(tx *store.Tx) error {
		seats, err := seatsOfProposal(ctx, tx, proposal)
		if err != nil || len(seats) == 0 || s.Clock.Now().Before(seats[0].ConfirmBy) {
			return err
		}
		return s.dropOrRequeue(ctx, tx, seats, seats.afterDeadline)
	}))
}

// afterDeadline keeps the tickets whose every player confirmed.
func (all seats) afterDeadline(own seat) (dropped bool, told notify.Reason) {
	switch {
	case all.confirmed() == len(all):
		return false, notify.NoRoom
	case slices.ContainsFunc(all, func(other seat) bool { return other.Ticket == own.Ticket && !other.Confirmed }):
		return true, notify.NotConfirmed
	}
	return false, notify.BackInQueue
}

// dropOrRequeue drops some tickets and puts the others back in the queue, as old as they were.
func (s *Service) dropOrRequeue(ctx context.Context, tx *store.Tx, all seats, decide func(seat) (dropped bool, told notify.Reason)) error {
	for _, seat := range all {
		dropped, told := decide(seat)
		statement := `UPDATE tickets SET proposal = '', confirm_by = NULL WHERE id = $1`
		if dropped {
			statement = `DELETE FROM tickets WHERE id = $1`
		}
		if err := tx.Exec(ctx, statement, seat.Ticket); err != nil {
			return err
		}
		if err := tx.Exec(ctx, `UPDATE ticket_members SET confirmed = FALSE WHERE account_id = $1`, seat.Account); err != nil {
			return err
		}
		if told != "" {
			if err := s.Notifier.Tell(ctx, tx, told, seat.Account); err != nil {
				return err
			}
		}
	}
	return nil
}

// start replaces the tickets by a match.
func (s *Service) start(ctx context.Context, tx *store.Tx, all seats) error {
	mode := all[0].Mode
	game, known := s.Games[mode.Game()]
	if !known {
		return rating.ErrUnknownMode
	}
	plan := launch.Plan{Options: game.NewOptions(), Labels: map[string]string{"mode": "ranked", "rated": string(mode)}}
	var teams [2][]account.ID
	for _, seat := range all {
		race, err := RaceOf(ctx, tx, seat.Account)
		if err != nil {
			return err
		}
		if s.Games.Check(mode.Game(), &race, nil) != nil {
			race = launch.RandomRace
		}
		plan.Sides = append(plan.Sides, launch.Side{Race: race, Team: seat.Team, Players: []account.ID{seat.Account}})
		teams[seat.Team] = append(teams[seat.Team], seat.Account)
		s.Notifier.Changed(tx, seat.Account)
	}
	if err := tx.Exec(ctx, `DELETE FROM tickets WHERE proposal = $1`, all[0].Proposal); err != nil {
		return err
	}
	match, err := plan.Start(ctx, tx, s.Hub, game)
	if err != nil {
		return err
	}
	return rating.Stake(ctx, tx, match, mode, teams)
}
