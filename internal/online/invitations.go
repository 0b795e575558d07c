package online

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/queue"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// invitationLife is how long an invitation can be accepted.
	invitationLife = 5 * time.Minute
	// maxInvitationsShown bounds the invitations that one player is shown.
	maxInvitationsShown = 50
)

// Refusals about invitations.
var (
	ErrUnknownInvitation = fault.NotFound("unknownInvitation", "this invitation has expired or was withdrawn")
	ErrAlreadyWith       = fault.Conflict("alreadyTogether", "{name} is already with you")
)

// InvitationKind is what an invitation is to.
type InvitationKind string

// Kinds.
const (
	ToLobby   InvitationKind = "lobby"
	ToParty   InvitationKind = "party"
	Challenge InvitationKind = "challenge"
)

// Invitation waits for an answer.
type Invitation struct {
	ID      string          `json:"id"`
	Kind    InvitationKind  `json:"kind" enum:"lobby,party,challenge"`
	From    presence.Player `json:"from"`
	To      presence.Player `json:"to"`
	Lobby   string          `json:"lobby,omitempty"`
	Sent    time.Time       `json:"sent"`
	Offline bool            `json:"offline,omitempty" doc:"The player invited is offline, and will see it if they come back in time."`
}

// Invite asks a friend into the sender's lobby or party.
func (s *Service) Invite(ctx context.Context, kind InvitationKind, from, to account.ID) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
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
			return s.sendInvitation(ctx, tx, ToLobby, from, to, id)
		}
	})
}

func (s *Service) inviteToParty(ctx context.Context, tx *store.Tx, from account.ID, to presence.Player) error {
	party, err := queue.PartyOf(ctx, tx, from)
	switch {
	case err != nil:
		return err
	case slices.Contains(party.Members, to.ID):
		return ErrAlreadyWith.With("name", to.Name)
	case len(party.Members) >= queue.MaxPartySize:
		return queue.ErrPartyFull
	}
	return s.sendInvitation(ctx, tx, ToParty, from, to.ID, "")
}

// Challenge opens a lobby for two and asks any account into it. It gives the lobby's ID.
func (s *Service) Challenge(ctx context.Context, game string, from account.User, to account.ID) (id string, err error) {
	err = s.DB.Tx(ctx, func(tx *store.Tx) error {
		if _, err := social.Reachable(ctx, tx, from.ID, to); err != nil {
			return err
		}
		audience := lobby.Friends
		if err := social.RequireFriends(ctx, tx, from.ID, to); errors.Is(err, social.ErrNotFriends) {
			audience = lobby.Strangers
		} else if err != nil {
			return err
		}
		id, err = s.Lobbies.Open(ctx, tx, game, from, audience, launch.Layout{Sides: 2, Teams: 2})
		if err != nil {
			return err
		}
		return s.sendInvitation(ctx, tx, Challenge, from.ID, to, id)
	})
	return id, err
}

func (s *Service) sendInvitation(ctx context.Context, tx *store.Tx, kind InvitationKind, from, to account.ID, lobbyID string) error {
	s.Notifier.Changed(tx, from, to)
	return tx.Exec(ctx, `
		INSERT INTO invitations VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (from_id, to_id, kind) DO UPDATE SET id = $1, lobby_id = $5, sent_at = $6`,
		store.NewID(), kind, from, to, lobbyID, s.Clock.Now())
}

// Accept joins what an invitation is to. After a refusal, the invitation still stands.
func (s *Service) Accept(ctx context.Context, id string, user account.User) (accepted Invitation, err error) {
	err = s.DB.Tx(ctx, func(tx *store.Tx) error {
		accepted, err = s.takeInvitation(ctx, tx, `i.id = $2 AND i.to_id = $3`, id, user.ID)
		if err != nil {
			return err
		}
		if accepted.Kind == ToParty {
			return s.Queue.JoinParty(ctx, tx, user.ID, accepted.From.ID)
		}
		return s.Lobbies.Join(ctx, tx, accepted.Lobby, user)
	})
	return accepted, err
}

// Dismiss declines an invitation, or withdraws it if the player sent it.
func (s *Service) Dismiss(ctx context.Context, id string, player account.ID) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		dismissed, err := s.takeInvitation(ctx, tx, `i.id = $2 AND (i.to_id = $3 OR i.from_id = $3)`, id, player)
		if err != nil || dismissed.From.ID == player {
			return err
		}
		return s.Notifier.Tell(ctx, tx, notify.InvitationDeclined, dismissed.From.ID)
	})
}

func (s *Service) takeInvitation(ctx context.Context, tx *store.Tx, condition string, args ...any) (Invitation, error) {
	found, err := s.findInvitations(ctx, tx, condition, args...)
	if err != nil {
		return Invitation{}, err
	}
	if len(found) == 0 {
		return Invitation{}, ErrUnknownInvitation
	}
	s.Notifier.Changed(tx, found[0].From.ID, found[0].To.ID)
	return found[0], tx.Exec(ctx, `DELETE FROM invitations WHERE id = $1`, found[0].ID)
}

// invitationsOf gives the invitations that a player has sent or received, newest first.
func (s *Service) invitationsOf(ctx context.Context, id account.ID) ([]Invitation, error) {
	return s.findInvitations(ctx, s.DB, `(i.to_id = $2 OR i.from_id = $2) ORDER BY i.sent_at DESC, i.id LIMIT $3`, id, maxInvitationsShown)
}

// findInvitations reads the invitations still alive that a condition selects. Its arguments start at $2.
func (s *Service) findInvitations(ctx context.Context, q store.Querier, condition string, args ...any) ([]Invitation, error) {
	return store.All[Invitation](ctx, q, `
		SELECT i.id, i.kind, i.from_id, sender.name AS from_name, i.to_id, recipient.name AS to_name, i.lobby_id, i.sent_at,
			NOT EXISTS (SELECT 1 FROM presence WHERE account_id = i.to_id AND online) AS offline
		FROM invitations i JOIN users sender ON sender.id = i.from_id JOIN users recipient ON recipient.id = i.to_id
		WHERE i.sent_at > $1 AND NOT sender.banned AND `+condition, append([]any{s.Clock.Now().Add(-invitationLife)}, args...)...)
}

// sweepInvitations forgets the invitations that have expired, and tells those who sent them.
func (s *Service) sweepInvitations(ctx context.Context) error {
	cutoff := s.Clock.Now().Add(-invitationLife)
	isDue, err := store.One[bool](ctx, s.DB, `SELECT EXISTS (SELECT 1 FROM invitations WHERE sent_at <= $1)`, cutoff)
	if !isDue {
		return err
	}
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		senders, err := store.All[account.ID](ctx, tx, `DELETE FROM invitations WHERE sent_at <= $1 RETURNING from_id`, cutoff)
		if err != nil {
			return err
		}
		return s.Notifier.Tell(ctx, tx, notify.InvitationExpired, senders...)
	})
}
