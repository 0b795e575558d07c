// Package party keeps the groups of friends who search for ranked matches together. A party exists
// while it has two members or more.
package party

import (
	"context"
	"errors"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/chat"
	"github.com/rejeu/rejeu/internal/online/matchmaking"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/store"
)

// MaxSize is the number of players in a full party.
const MaxSize = matchmaking.MaxTeamSize

// Refusals about parties.
var (
	ErrNoParty   = fault.Conflict("noParty", "you are not in a party")
	ErrFull      = fault.Conflict("partyFull", "a party holds at most {limit} players").With("limit", MaxSize)
	ErrNotLeader = fault.Forbidden("notLeader", "only the party's leader can do that")
	ErrNotMember = fault.NotFound("notInParty", "that player is not in your party")
)

// Party is a group, its leader first. A player alone is a party of one, with no ID.
type Party struct {
	ID      string
	Members []account.ID
}

// Of gives the party of a player.
func Of(ctx context.Context, q store.Querier, id account.ID) (Party, error) {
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

// Service changes parties.
type Service struct {
	Presence *presence.Service
	// StopSearch ends the search that a player is part of, if any.
	StopSearch func(ctx context.Context, tx *store.Tx, id account.ID, reason presence.Reason) error
}

// Join brings a player, out of any other party, into a friend's, which it founds if need be.
func (s *Service) Join(ctx context.Context, tx *store.Tx, newcomer, friend account.ID) error {
	party, err := Of(ctx, tx, friend)
	switch {
	case err != nil || slices.Contains(party.Members, newcomer):
		return err
	case len(party.Members) >= MaxSize:
		return ErrFull
	case party.ID == "":
		party.ID = store.NewID()
	}
	if err := s.Leave(ctx, tx, newcomer); err != nil {
		return err
	}
	for _, id := range []account.ID{newcomer, friend} {
		if err := s.StopSearch(ctx, tx, id, presence.PartyChanged); err != nil {
			return err
		}
	}
	party.Members = append(party.Members, newcomer)
	return s.save(ctx, tx, party)
}

// Leave takes a player out of their party, if any. The longest-standing member then leads.
func (s *Service) Leave(ctx context.Context, tx *store.Tx, id account.ID) error {
	party, err := Of(ctx, tx, id)
	if err != nil || party.ID == "" {
		return err
	}
	if err := s.StopSearch(ctx, tx, id, presence.PartyChanged); err != nil {
		return err
	}
	s.Presence.Changed(tx, presence.Topic(id))
	party.Members = without(party.Members, id)
	return s.save(ctx, tx, party)
}

// Remove lets the leader put a member out.
func (s *Service) Remove(ctx context.Context, leader, member account.ID) error {
	return s.lead(ctx, leader, member, func(tx *store.Tx, _ Party) error {
		if err := s.Leave(ctx, tx, member); err != nil {
			return err
		}
		return s.Presence.Tell(ctx, tx, presence.RemovedFromParty, member)
	})
}

// Promote lets the leader hand over to a member.
func (s *Service) Promote(ctx context.Context, leader, member account.ID) error {
	return s.lead(ctx, leader, member, func(tx *store.Tx, party Party) error {
		party.Members = slices.Insert(without(party.Members, member), 0, member)
		return s.save(ctx, tx, party)
	})
}

func (s *Service) lead(ctx context.Context, leader, member account.ID, act func(*store.Tx, Party) error) error {
	return s.within(ctx, leader, func(tx *store.Tx, party Party) error {
		switch {
		case party.Leader() != leader:
			return ErrNotLeader
		case !slices.Contains(party.Members, member):
			return ErrNotMember
		}
		return act(tx, party)
	})
}

// Say speaks to a player's party.
func (s *Service) Say(ctx context.Context, id account.ID, speech chat.Speech) error {
	return s.within(ctx, id, func(tx *store.Tx, party Party) error {
		s.Presence.Changed(tx, presence.Topic(party.ID))
		return chat.Say(ctx, tx, party.ID, id, speech, true, s.Presence.Clock.Now())
	})
}

func (s *Service) within(ctx context.Context, id account.ID, act func(*store.Tx, Party) error) error {
	return s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		party, err := Of(ctx, tx, id)
		if err != nil {
			return err
		}
		if party.ID == "" {
			return ErrNoParty
		}
		return act(tx, party)
	})
}

// Sweep takes out the members who have been silent for too long.
func (s *Service) Sweep(ctx context.Context) error {
	absent, err := store.All[account.ID](ctx, s.Presence.DB,
		`SELECT account_id FROM party_members m WHERE (SELECT NOT online AND seen_at <= $1 FROM presence WHERE account_id = m.account_id)`,
		s.Presence.Clock.Now().Add(-s.Presence.Grace))
	for _, id := range absent {
		err = errors.Join(err, s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
			where, err := presence.LocateOne(ctx, tx, id)
			if err != nil || where.Online || where.Match != "" {
				return err
			}
			return s.Leave(ctx, tx, id)
		}))
	}
	return err
}

func (s *Service) save(ctx context.Context, tx *store.Tx, party Party) error {
	s.Presence.Changed(tx, presence.Topics(party.Members...)...)
	if _, err := tx.Exec(ctx, `DELETE FROM party_members WHERE party_id = $1`, party.ID); err != nil {
		return err
	}
	if len(party.Members) < 2 {
		return chat.Close(ctx, tx, party.ID)
	}
	for rank, id := range party.Members {
		if _, err := tx.Exec(ctx, `INSERT INTO party_members VALUES ($1, $2, $3)`, id, party.ID, rank); err != nil {
			return err
		}
	}
	return nil
}

func without(ids []account.ID, id account.ID) []account.ID {
	return slices.DeleteFunc(ids, func(other account.ID) bool { return other == id })
}
