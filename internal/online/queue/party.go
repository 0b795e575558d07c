package queue

import (
	"context"
	"errors"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/matchmaking"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

// MaxPartySize is the number of players in a full party.
const MaxPartySize = matchmaking.MaxTeamSize

// Refusals about parties.
var (
	ErrNoParty    = fault.Conflict("noParty", "you are not in a party")
	ErrPartyFull  = fault.Conflict("partyFull", "a party holds at most {limit} players").With("limit", MaxPartySize)
	ErrNotLeader  = fault.Forbidden("notLeader", "only the party's leader can do that")
	ErrNotInParty = fault.NotFound("notInParty", "that player is not in your party")
)

// Party is a group of friends who search together, its leader first. A player alone is a party of one, with no ID.
type Party struct {
	ID      string
	Members []account.ID
}

// PartyOf gives the party of a player.
func PartyOf(ctx context.Context, q store.Querier, id account.ID) (Party, error) {
	rows, err := store.All[struct {
		Party  string
		Member account.ID
	}](ctx, q, `SELECT party_id, account_id AS member FROM party_members
		WHERE party_id = (SELECT party_id FROM party_members WHERE account_id = $1) ORDER BY rank`, id)
	if len(rows) == 0 {
		return Party{Members: []account.ID{id}}, err
	}
	party := Party{ID: rows[0].Party}
	for _, row := range rows {
		party.Members = append(party.Members, row.Member)
	}
	return party, nil
}

// Leader is the member who starts searches.
func (p Party) Leader() account.ID { return p.Members[0] }

// JoinParty brings a player, out of any other party, into a friend's, which it founds if need be.
func (s *Service) JoinParty(ctx context.Context, tx *store.Tx, newcomer, friend account.ID) error {
	party, err := PartyOf(ctx, tx, friend)
	switch {
	case err != nil || slices.Contains(party.Members, newcomer):
		return err
	case len(party.Members) >= MaxPartySize:
		return ErrPartyFull
	case party.ID == "":
		party.ID = store.NewID()
	}
	if err := s.LeaveParty(ctx, tx, newcomer); err != nil {
		return err
	}
	for _, id := range []account.ID{newcomer, friend} {
		if err := s.Stop(ctx, tx, id, notify.PartyChanged); err != nil {
			return err
		}
	}
	party.Members = append(party.Members, newcomer)
	return s.saveParty(ctx, tx, party)
}

// LeaveParty takes a player out of their party, if any. The longest-standing member then leads.
func (s *Service) LeaveParty(ctx context.Context, tx *store.Tx, id account.ID) error {
	party, err := PartyOf(ctx, tx, id)
	if err != nil || party.ID == "" {
		return err
	}
	if err := s.Stop(ctx, tx, id, notify.PartyChanged); err != nil {
		return err
	}
	s.Notifier.Changed(tx, id)
	party.Members = without(party.Members, id)
	return s.saveParty(ctx, tx, party)
}

// RemoveFromParty lets the leader put a member out.
func (s *Service) RemoveFromParty(ctx context.Context, leader, member account.ID) error {
	return s.asLeader(ctx, leader, member, func(tx *store.Tx, _ Party) error {
		if err := s.LeaveParty(ctx, tx, member); err != nil {
			return err
		}
		return s.Notifier.Tell(ctx, tx, notify.RemovedFromParty, member)
	})
}

// PromoteInParty lets the leader hand over to a member.
func (s *Service) PromoteInParty(ctx context.Context, leader, member account.ID) error {
	return s.asLeader(ctx, leader, member, func(tx *store.Tx, party Party) error {
		party.Members = slices.Insert(without(party.Members, member), 0, member)
		return s.saveParty(ctx, tx, party)
	})
}

func (s *Service) asLeader(ctx context.Context, leader, member account.ID, act func(*store.Tx, Party) error) error {
	return s.inParty(ctx, leader, func(tx *store.Tx, party Party) error {
		switch {
		case party.Leader() != leader:
			return ErrNotLeader
		case !slices.Contains(party.Members, member):
			return ErrNotInParty
		}
		return act(tx, party)
	})
}

// SayToParty speaks to a player's party.
func (s *Service) SayToParty(ctx context.Context, id account.ID, speech social.Speech) error {
	return s.inParty(ctx, id, func(tx *store.Tx, party Party) error {
		s.Notifier.GroupChanged(tx, party.ID)
		return social.Say(ctx, tx, party.ID, id, speech, true, s.Clock.Now())
	})
}

func (s *Service) inParty(ctx context.Context, id account.ID, act func(*store.Tx, Party) error) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		party, err := PartyOf(ctx, tx, id)
		if err != nil {
			return err
		}
		if party.ID == "" {
			return ErrNoParty
		}
		return act(tx, party)
	})
}

// sweepParties takes out the members who have been silent for too long.
func (s *Service) sweepParties(ctx context.Context) error {
	absent, err := store.All[account.ID](ctx, s.DB,
		`SELECT account_id FROM party_members m WHERE (SELECT NOT online AND seen_at <= $1 FROM presence WHERE account_id = m.account_id)`,
		s.Clock.Now().Add(-s.AbsentAfter))
	for _, id := range absent {
		err = errors.Join(err, s.DB.Tx(ctx, func(tx *store.Tx) error {
			where, err := presence.LocateOne(ctx, tx, id)
			if err != nil || where.Online || where.Match != "" {
				return err
			}
			if err := s.LeaveParty(ctx, tx, id); err != nil {
				return err
			}
			return s.Notifier.Tell(ctx, tx, notify.OfflineInParty, id)
		}))
	}
	return err
}

func (s *Service) saveParty(ctx context.Context, tx *store.Tx, party Party) error {
	s.Notifier.Changed(tx, party.Members...)
	if err := tx.Exec(ctx, `DELETE FROM party_members WHERE party_id = $1`, party.ID); err != nil {
		return err
	}
	if len(party.Members) < 2 {
		return social.DeleteMessages(ctx, tx, party.ID)
	}
	for rank, id := range party.Members {
		if err := tx.Exec(ctx, `INSERT INTO party_members VALUES ($1, $2, $3)`, id, party.ID, rank); err != nil {
			return err
		}
	}
	return nil
}

func without(ids []account.ID, id account.ID) []account.ID {
	return slices.DeleteFunc(ids, func(other account.ID) bool { return other == id })
}
