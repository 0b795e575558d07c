package online

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/store"
)

// Renamed has all who are shown a player read their state again.
func (s *Service) Renamed(ctx context.Context, tx *store.Tx, id account.ID) error {
	// Friends, the members of a group and both ends of an invitation already follow the player.
	others, err := store.All[account.ID](ctx, tx, `
		SELECT to_id FROM friend_offers WHERE from_id = $1
		UNION SELECT from_id FROM friend_offers WHERE to_id = $1
		UNION SELECT from_id FROM blocks WHERE to_id = $1`, id)
	if err != nil {
		return err
	}
	s.Notifier.Changed(tx, append(others, id)...)
	rooms, err := store.All[string](ctx, tx, `SELECT DISTINCT room FROM chat_messages WHERE account_id = $1`, id)
	for _, room := range rooms {
		s.Notifier.GroupChanged(tx, room)
	}
	return err
}

// Withdraw takes a player who is banned or deleted offline, and out of every queue, party, lobby and invitation.
func (s *Service) Withdraw(ctx context.Context, tx *store.Tx, id account.ID) error {
	if err := s.Renamed(ctx, tx, id); err != nil {
		return err
	}
	if err := s.Presence.End(ctx, tx, id); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `DELETE FROM invitations WHERE from_id = $1 OR to_id = $1`, id); err != nil {
		return err
	}
	if err := s.Queue.Stop(ctx, tx, id, notify.PartyChanged); err != nil {
		return err
	}
	if err := s.Queue.LeaveParty(ctx, tx, id); err != nil {
		return err
	}
	return s.Lobbies.Leave(ctx, tx, id)
}

// sweepBanned withdraws those who were banned from the command line, which tells no hub.
func (s *Service) sweepBanned(ctx context.Context) error {
	ids, err := store.All[account.ID](ctx, s.DB, `
		SELECT id FROM users WHERE banned AND id IN (
			SELECT account_id FROM presence WHERE online = TRUE UNION ALL SELECT account_id FROM ticket_members
			UNION ALL SELECT account_id FROM party_members UNION ALL SELECT account_id FROM lobby_members)`)
	for _, id := range ids {
		err = errors.Join(err, s.DB.Tx(ctx, func(tx *store.Tx) error { return s.Withdraw(ctx, tx, id) }))
	}
	return err
}
