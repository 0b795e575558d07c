// Package social keeps friendships, blocks and chat.
package social

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// MaxFriends bounds a player's friends and the requests they have sent, together.
	MaxFriends = 500
	// MaxRequests bounds the requests that wait for one player's answer.
	MaxRequests = 200
)

// Refusals about friends.
var (
	ErrSelf           = fault.Invalid("notYourself", "choose someone other than yourself")
	ErrGuest          = fault.Conflict("friendIsGuest", "{name} is a guest, and needs an account first")
	ErrNotFriends     = fault.Forbidden("notFriends", "only friends can be invited: send others the lobby's link")
	ErrTooManyFriends = fault.Conflict("tooManyFriends", "a player has at most {limit} friends and sent requests").With("limit", MaxFriends)
)

// Service changes friendships and blocks.
type Service struct {
	DB       *store.DB
	Notifier *notify.Notifier
}

// Befriend sends a request, or accepts the one that the other player sent.
func (s *Service) Befriend(ctx context.Context, me, other account.ID) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		user, err := Reachable(ctx, tx, me, other)
		if err != nil {
			return err
		}
		counts, err := store.One[struct {
			Sent, Waiting int
			Accepting     bool
		}](ctx, tx, `SELECT
			(SELECT COUNT(*) FROM friend_offers WHERE from_id = $1 AND to_id <> $2) AS sent,
			(SELECT COUNT(*) FROM friend_offers o WHERE to_id = $2
				AND NOT EXISTS (SELECT 1 FROM friend_offers WHERE from_id = $2 AND to_id = o.from_id)) AS waiting,
			EXISTS (SELECT 1 FROM friend_offers WHERE from_id = $2 AND to_id = $1) AS accepting`, me, other)
		switch {
		case err != nil:
			return err
		case counts.Sent >= MaxFriends:
			return ErrTooManyFriends
		case counts.Waiting >= MaxRequests && !counts.Accepting:
			return ErrUnreachable.With("name", user.Name)
		}
		s.Notifier.Changed(tx, me, other)
		return tx.Exec(ctx, `INSERT INTO friend_offers VALUES ($1, $2) ON CONFLICT DO NOTHING`, me, other)
	})
}

// Unfriend ends a friendship, or declines or withdraws a request.
func (s *Service) Unfriend(ctx context.Context, me, other account.ID) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error { return s.endTies(ctx, tx, me, other) })
}

func (s *Service) endTies(ctx context.Context, tx *store.Tx, me, other account.ID) error {
	for _, table := range []string{"friend_offers", "invitations"} {
		deleted, err := store.Change(ctx, tx, `DELETE FROM `+table+` WHERE (from_id = $1 AND to_id = $2) OR (from_id = $2 AND to_id = $1)`, me, other)
		if err != nil {
			return err
		}
		if deleted > 0 {
			s.Notifier.Changed(tx, me, other)
		}
	}
	return nil
}

// RequireFriends refuses two players who are not friends.
func RequireFriends(ctx context.Context, q store.Querier, me, other account.ID) error {
	offers, err := store.One[int](ctx, q,
		`SELECT COUNT(*) FROM friend_offers WHERE (from_id = $1 AND to_id = $2) OR (from_id = $2 AND to_id = $1)`, me, other)
	if err == nil && offers < 2 {
		return ErrNotFriends
	}
	return err
}

// Friend is a player whose status can be seen.
type Friend struct {
	presence.Player
	Status presence.Status `json:"status" enum:"offline,menu,party,lobby,queue,match"`
}

// Contacts are everyone that a player has a tie with, each list by name.
type Contacts struct {
	Friends  []Friend          `json:"friends"`
	Incoming []presence.Player `json:"incoming" doc:"Requests to answer."`
	Outgoing []presence.Player `json:"outgoing" doc:"Requests sent."`
	Blocked  []presence.Player `json:"blocked"`
}

// ContactsOf gives a player's contacts.
func ContactsOf(ctx context.Context, q store.Querier, me account.ID) (Contacts, error) {
	const sent, received, blocked = 1, 2, 4
	type tie struct {
		presence.Player
		Kinds int
	}
	ties, err := store.All[tie](ctx, q, `
		SELECT u.id, u.name, SUM(t.kind) AS kinds FROM (
			SELECT to_id AS id, 1 AS kind FROM friend_offers WHERE from_id = $1
			UNION ALL SELECT from_id, 2 FROM friend_offers WHERE to_id = $1
			UNION ALL SELECT to_id, 4 FROM blocks WHERE from_id = $1
		) t JOIN users u ON u.id = t.id GROUP BY u.id, u.name`, me)
	if err != nil {
		return Contacts{}, err
	}
	slices.SortFunc(ties, func(a, b tie) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	contacts := Contacts{Friends: []Friend{}, Incoming: []presence.Player{}, Outgoing: []presence.Player{}, Blocked: []presence.Player{}}
	var friends []account.ID
	for _, tie := range ties {
		switch tie.Kinds {
		case sent + received:
			friends = append(friends, tie.ID)
			contacts.Friends = append(contacts.Friends, Friend{Player: tie.Player})
		case sent:
			contacts.Outgoing = append(contacts.Outgoing, tie.Player)
		case received:
			contacts.Incoming = append(contacts.Incoming, tie.Player)
		case blocked:
			contacts.Blocked = append(contacts.Blocked, tie.Player)
		}
	}
	found, err := presence.Locate(ctx, q, friends...)
	for i, id := range friends {
		contacts.Friends[i].Status = found[id].Status()
	}
	return contacts, err
}
