package presence

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// Status is what a player is doing, as their friends see it.
type Status string

// Statuses.
const (
	Offline Status = "offline"
	InMenu  Status = "menu"
	InParty Status = "party"
	InLobby Status = "lobby"
	InQueue Status = "queue"
	InMatch Status = "match"
)

// Refusals of a second engagement.
var (
	ErrInLobby = fault.Conflict("inLobby", "{name} is already in a lobby")
	ErrInQueue = fault.Conflict("inQueue", "{name} is already in a queue")
	ErrInMatch = fault.Conflict("inMatch", "{name} is still in a match with other people")
	ErrOffline = fault.Conflict("playerOffline", "{name} is offline")
)

// Player is how one player appears to another.
type Player struct {
	ID   account.ID `json:"id"`
	Name string     `json:"name"`
}

// Location is where a player is. An identifier is empty if the player is in no such thing.
type Location struct {
	Player
	Online, Playing bool
	// Match is a live match with other people. One that plays on without the player, as a draft does, does not count.
	Match                string
	Ticket, Lobby, Party string
}

// Locate finds those of the players who exist.
func Locate(ctx context.Context, q store.Querier, ids ...account.ID) (map[account.ID]Location, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	list, args := store.In(1, ids)
	rows, err := store.All[Location](ctx, q, `
		SELECT u.id, u.name, COALESCE(p.online, FALSE) AS online, COALESCE(p.playing, FALSE) AS playing,
			COALESCE((
				SELECT m.id FROM match_seats s JOIN matches m ON m.id = s.match_id
				WHERE s.account_id = u.id AND NOT s.is_out AND m.status = 'live' AND m.policy <> 'playOn'
					AND EXISTS (SELECT 1 FROM match_seats o WHERE o.match_id = m.id AND o.seat <> s.seat AND o.bot = '')
				LIMIT 1), '') AS match,
			COALESCE(t.ticket_id, '') AS ticket, COALESCE(l.lobby_id, '') AS lobby, COALESCE(g.party_id, '') AS party
		FROM users u
		LEFT JOIN presence p ON p.account_id = u.id
		LEFT JOIN ticket_members t ON t.account_id = u.id
		LEFT JOIN lobby_members l ON l.account_id = u.id
		LEFT JOIN party_members g ON g.account_id = u.id
		WHERE u.id IN (`+list+`)`, args...)
	found := make(map[account.ID]Location, len(rows))
	for _, row := range rows {
		found[row.ID] = row
	}
	return found, err
}

// LocateOne finds a player, or gives account.ErrUnknown.
func LocateOne(ctx context.Context, q store.Querier, id account.ID) (Location, error) {
	found, err := Locate(ctx, q, id)
	if err == nil && len(found) == 0 {
		err = account.ErrUnknown
	}
	return found[id], err
}

// Status sums up the location in a word.
func (l Location) Status() Status {
	switch {
	case !l.Online:
		return Offline
	case l.Match != "":
		return InMatch
	case l.Ticket != "":
		return InQueue
	case l.Playing:
		return InMatch
	case l.Lobby != "":
		return InLobby
	case l.Party != "":
		return InParty
	}
	return InMenu
}

// CheckFree refuses a player who is in a queue, a lobby or a live match with other people. Checked in the
// transaction that engages them, it keeps everyone to one at a time.
func (l Location) CheckFree() error {
	switch {
	case l.Match != "":
		return ErrInMatch.With("name", l.Name, "id", l.ID)
	case l.Ticket != "":
		return ErrInQueue.With("name", l.Name, "id", l.ID)
	case l.Lobby != "":
		return ErrInLobby.With("name", l.Name, "id", l.ID)
	}
	return nil
}
