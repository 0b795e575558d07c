// Package invitation carries invitations to a lobby or a party, and challenges.
package invitation

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/party"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// Life is how long an invitation can be accepted.
	Life = 5 * time.Minute
	// maxShown bounds the invitations that one player is shown.
	maxShown = 50
)

// Refusals about invitations.
var (
	ErrUnknown     = fault.NotFound("unknownInvitation", "this invitation has expired or was withdrawn")
	ErrAlreadyWith = fault.Conflict("alreadyTogether", "{name} is already with you")
)

// Kind is what an invitation is to.
type Kind string

// Kinds.
const (
	ToLobby   Kind = "lobby"
	ToParty   Kind = "party"
	Challenge Kind = "challenge"
)

// Invitation waits for an answer.
type Invitation struct {
	ID    string          `json:"id"`
	Kind  Kind            `json:"kind" enum:"lobby,party,challenge"`
	From  presence.Player `json:"from"`
	To    presence.Player `json:"to"`
	Lobby string          `json:"lobby,omitempty"`
	Sent  time.Time       `json:"sent"`
}

// Service sends and answers invitations.
type Service struct {
	Presence *presence.Service
	Lobbies  *lobby.Service
	Parties  *party.Service
}

// Invite asks a friend into the sender's lobby or party.
func (s *Service) Invite(ctx context.Context, kind Kind, from, to account.ID) error {
	return s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		if err := social.RequireFriends(ctx, tx, from, to); err != nil {
			return err
		}
		where, err := presence.Locate(ctx, tx, from, to)
		if err != nil {
			return err
		}
		if kind == ToParty {
			return s.inviteToParty(ctx, tx, from, where[to].Player)
		}
		switch id := where[from].Lobby; id {
		case "":
			return lobby.ErrNotMember
		case where[to].Lobby:
			return ErrAlreadyWith.With("name", where[to].Name)
		default:
			return s.send(ctx, tx, ToLobby, from, to, id)
		}
	})
}

func (s *Service) inviteToParty(ctx context.Context, tx *store.Tx, from account.ID, to presence.Player) error {
	group, err := party.Of(ctx, tx, from)
	switch {
	case err != nil:
		return err
	case slices.Contains(group.Members, to.ID):
		return ErrAlreadyWith.With("name", to.Name)
	case len(group.Members) >= party.MaxSize:
		return party.ErrFull
	}
	return s.send(ctx, tx, ToParty, from, to.ID, "")
}

// Challenge opens a lobby for two and asks any account into it. It gives the lobby's ID.
func (s *Service) Challenge(ctx context.Context, from account.User, to account.ID) (id string, err error) {
	err = s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		if _, err := social.Reach(ctx, tx, from.ID, to); err != nil {
			return err
		}
		audience := lobby.Friends
		if err := social.RequireFriends(ctx, tx, from.ID, to); errors.Is(err, social.ErrNotFriends) {
			audience = lobby.Strangers
		} else if err != nil {
			return err
		}
		if id, err = s.Lobbies.Open(ctx, tx, from, audience, lobby.Options{Sides: 2, Teams: 2}); err != nil {
			return err
		}
		return s.send(ctx, tx, Challenge, from.ID, to, id)
	})
	return id, err
}

func (s *Service) send(ctx context.Context, tx *store.Tx, kind Kind, from, to account.ID, lobbyID string) error {
	s.Presence.Changed(tx, presence.Topics(from, to)...)
	_, err := tx.Exec(ctx, `
		INSERT INTO invitations VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (from_id, to_id, kind) DO UPDATE SET id = $1, lobby_id = $5, sent_at = $6`,
		store.NewID(), kind, from, to, lobbyID, s.Presence.Clock.Now())
	return err
}

// Accept joins what an invitation is to. After a refusal, the invitation still stands.
func (s *Service) Accept(ctx context.Context, id string, user account.User) (accepted Invitation, err error) {
	err = s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		if accepted, err = s.take(ctx, tx, `i.id = $2 AND i.to_id = $3`, id, user.ID); err != nil {
			return err
		}
		if accepted.Kind == ToParty {
			return s.Parties.Join(ctx, tx, user.ID, accepted.From.ID)
		}
		return s.Lobbies.Join(ctx, tx, accepted.Lobby, user)
	})
	return accepted, err
}

// Dismiss declines an invitation, or withdraws it if the player sent it.
func (s *Service) Dismiss(ctx context.Context, id string, player account.ID) error {
	return s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		dismissed, err := s.take(ctx, tx, `i.id = $2 AND (i.to_id = $3 OR i.from_id = $3)`, id, player)
		if err != nil || dismissed.From.ID == player {
			return err
		}
		return s.Presence.Tell(ctx, tx, presence.InvitationDeclined, dismissed.From.ID)
	})
}

func (s *Service) take(ctx context.Context, tx *store.Tx, condition string, args ...any) (Invitation, error) {
	found, err := s.find(ctx, tx, condition, args...)
	if err != nil {
		return Invitation{}, err
	}
	if len(found) == 0 {
		return Invitation{}, ErrUnknown
	}
	s.Presence.Changed(tx, presence.Topics(found[0].From.ID, found[0].To.ID)...)
	_, err = tx.Exec(ctx, `DELETE FROM invitations WHERE id = $1`, found[0].ID)
	return found[0], err
}

// Of gives the invitations that a player has sent or received, newest first.
func (s *Service) Of(ctx context.Context, id account.ID) ([]Invitation, error) {
	return s.find(ctx, s.Presence.DB, `(i.to_id = $2 OR i.from_id = $2) ORDER BY i.sent_at DESC, i.id LIMIT $3`, id, maxShown)
}

// find reads the invitations still alive that a condition selects. Its arguments start at $2.
func (s *Service) find(ctx context.Context, q store.Querier, condition string, args ...any) ([]Invitation, error) {
	return store.All[Invitation](ctx, q, `
		SELECT i.id, i.kind, i.from_id, sender.name AS from_name, i.to_id, recipient.name AS to_name, i.lobby_id, i.sent_at
		FROM invitations i JOIN users sender ON sender.id = i.from_id JOIN users recipient ON recipient.id = i.to_id
		WHERE i.sent_at > $1 AND NOT sender.banned AND `+condition, append([]any{s.Presence.Clock.Now().Add(-Life)}, args...)...)
}

// Sweep forgets the invitations that have expired.
func (s *Service) Sweep(ctx context.Context) error {
	recipients, err := store.All[presence.Topic](ctx, s.Presence.DB,
		`DELETE FROM invitations WHERE sent_at <= $1 RETURNING to_id`, s.Presence.Clock.Now().Add(-Life))
	if len(recipients) > 0 {
		s.Presence.Announce(recipients)
	}
	return err
}
