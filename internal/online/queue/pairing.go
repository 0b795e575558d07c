package queue

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/matchmaking"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// claimsPerCommit spreads the cost of a commit when a crowd is paired at once.
const claimsPerCommit = 50

// Pair proposes matches to those who wait. It reads the queues outside any transaction; each
// pairing then claims all its tickets, or none if one has gone meanwhile.
func (s *Service) Pair(ctx context.Context) error {
	rows, err := store.All[struct {
		ID   string
		Mode rating.Mode
		matchmaking.Ticket
	}](ctx, s.DB, `SELECT id, mode, size, strength, since FROM tickets WHERE proposal = '' ORDER BY since, id`)
	if err != nil {
		return err
	}
	ids, tickets := map[rating.Mode][]string{}, map[rating.Mode][]matchmaking.Ticket{}
	for _, row := range rows {
		ids[row.Mode], tickets[row.Mode] = append(ids[row.Mode], row.ID), append(tickets[row.Mode], row.Ticket)
	}
	var matches [][2][]string
	for _, mode := range slices.Sorted(maps.Keys(tickets)) {
		for _, pairing := range matchmaking.Pair(tickets[mode], mode.TeamSize(), s.Clock.Now()) {
			var teams [2][]string
			for team, indexes := range pairing {
				for _, i := range indexes {
					teams[team] = append(teams[team], ids[mode][i])
				}
			}
			matches = append(matches, teams)
		}
	}
	for batch := range slices.Chunk(matches, claimsPerCommit) {
		err = errors.Join(err, s.DB.Tx(ctx, func(tx *store.Tx) error {
			for _, teams := range batch {
				if err := s.claim(ctx, tx, teams); err != nil {
					return err
				}
			}
			return nil
		}))
	}
	return err
}

func (s *Service) claim(ctx context.Context, tx *store.Tx, teams [2][]string) error {
	list, tickets := store.In(1, slices.Concat(teams[0], teams[1]))
	// Comparing the length keeps the planner on the primary key, away from the index of all who wait.
	free, err := store.One[int](ctx, tx, `SELECT COUNT(*) FROM tickets WHERE id IN (`+list+`) AND LENGTH(proposal) = 0`, tickets...)
	if err != nil || free < len(tickets) {
		return err
	}
	players, err := store.All[account.ID](ctx, tx, `SELECT account_id FROM ticket_members WHERE ticket_id IN (`+list+`)`, tickets...)
	if err != nil {
		return err
	}
	s.Notifier.Changed(tx, players...)
	proposal, deadline := store.NewID(), s.Clock.Now().Add(s.ConfirmTime)
	for team, ids := range teams {
		list, args := store.In(4, ids)
		if err := tx.Exec(ctx, `UPDATE tickets SET proposal = $1, team = $2, confirm_by = $3 WHERE id IN (`+list+`)`,
			append([]any{proposal, team, deadline}, args...)...); err != nil {
			return err
		}
	}
	return nil
}

// Sweep takes out those who have been silent, and starts or drops the proposed matches that are due.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(s.sweepParties(ctx), s.sweepTickets(ctx))
}

func (s *Service) sweepTickets(ctx context.Context) error {
	offline, err := store.All[account.ID](ctx, s.DB,
		`SELECT account_id FROM ticket_members m WHERE NOT (SELECT online FROM presence WHERE account_id = m.account_id)`)
	if err != nil {
		return err
	}
	for _, id := range offline {
		err = errors.Join(err, s.DB.Tx(ctx, func(tx *store.Tx) error {
			if err := s.Stop(ctx, tx, id, notify.SearchStopped); err != nil {
				return err
			}
			return s.Notifier.Tell(ctx, tx, notify.OfflineInQueue, id)
		}))
	}
	due, failure := store.All[string](ctx, s.DB, `
		SELECT proposal FROM tickets JOIN ticket_members ON ticket_id = id WHERE proposal > ''
		GROUP BY proposal HAVING MIN(confirm_by) <= $1 OR COUNT(*) FILTER (WHERE NOT confirmed) = 0`, s.Clock.Now())
	for _, proposal := range due {
		err = errors.Join(err, s.startOrExpire(ctx, proposal))
	}
	return errors.Join(err, failure)
}
