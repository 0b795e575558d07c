package queue

import (
	"context"
	"errors"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/matchmaking"
	"github.com/rejeu/rejeu/internal/online/presence"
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
	}](ctx, s.Presence.DB, `SELECT id, mode, size, strength, since FROM tickets WHERE proposal = '' ORDER BY since, id`)
	if err != nil {
		return err
	}
	var matches [][2][]string
	for _, mode := range rating.Modes {
		var ids []string
		var tickets []matchmaking.Ticket
		for _, row := range rows {
			if row.Mode == mode {
				ids, tickets = append(ids, row.ID), append(tickets, row.Ticket)
			}
		}
		for _, pairing := range matchmaking.Pair(tickets, mode.TeamSize(), s.Presence.Clock.Now()) {
			var teams [2][]string
			for team, indexes := range pairing {
				for _, i := range indexes {
					teams[team] = append(teams[team], ids[i])
				}
			}
			matches = append(matches, teams)
		}
	}
	for batch := range slices.Chunk(matches, claimsPerCommit) {
		err = errors.Join(err, s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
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
	players, err := store.All[presence.Topic](ctx, tx, `SELECT account_id FROM ticket_members WHERE ticket_id IN (`+list+`)`, tickets...)
	if err != nil {
		return err
	}
	s.Presence.Changed(tx, players...)
	proposal, deadline := store.NewID(), s.Presence.Clock.Now().Add(s.ConfirmTime)
	for team, ids := range teams {
		list, args := store.In(4, ids)
		if _, err := tx.Exec(ctx, `UPDATE tickets SET proposal = $1, team = $2, confirm_by = $3 WHERE id IN (`+list+`)`,
			append([]any{proposal, team, deadline}, args...)...); err != nil {
			return err
		}
	}
	return nil
}

// Sweep stops the searches of those who went offline, and sees proposed matches to their end.
func (s *Service) Sweep(ctx context.Context) error {
	db := s.Presence.DB
	offline, err := store.All[account.ID](ctx, db,
		`SELECT account_id FROM ticket_members m WHERE NOT (SELECT online FROM presence WHERE account_id = m.account_id)`)
	if err != nil {
		return err
	}
	for _, id := range offline {
		err = errors.Join(err, db.Tx(ctx, func(tx *store.Tx) error { return s.Stop(ctx, tx, id, presence.SearchStopped) }))
	}
	due, failure := store.All[string](ctx, db, `
		SELECT proposal FROM tickets JOIN ticket_members ON ticket_id = id WHERE proposal > ''
		GROUP BY proposal HAVING MIN(confirm_by) <= $1 OR COUNT(*) FILTER (WHERE NOT confirmed) = 0`, s.Presence.Clock.Now())
	for _, proposal := range due {
		err = errors.Join(err, s.conclude(ctx, proposal))
	}
	return errors.Join(err, failure)
}
