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

// Whereabouts is all that is known of where a player is. Identifiers are empty where they are not.
type Whereabouts struct {
	Player
	Online, Playing bool
	// Match is a live match with other people. Drafts and matches against bots hold nobody back.
	Match                string
	Ticket, Lobby, Party string
}

// Locate finds those of the players who exist.
func Locate(ctx context.Context, q store.Querier, ids ...account.ID) (map[account.ID]Whereabouts, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	list, args := store.In(1, ids)
	rows, err := store.All[Whereabouts](ctx, q, `
		SELECT u.id, u.name, COALESCE(p.online, FALSE) AS online, COALESCE(p.playing, FALSE) AS playing,
			COALESCE((
				SELECT m.id FROM match_seats s JOIN matches m ON m.id = s.match_id
				WHERE s.account_id = u.id AND NOT s.is_out AND m.status = 'live' AND m.game = 'moat'
					AND EXISTS (SELECT 1 FROM match_seats o WHERE o.match_id = m.id AND o.seat <> s.seat AND o.bot = '')
				LIMIT 1), '') AS match,
			COALESCE(t.ticket_id, '') AS ticket, COALESCE(l.lobby_id, '') AS lobby, COALESCE(g.party_id, '') AS party
		FROM users u
		LEFT JOIN presence p ON p.account_id = u.id
		LEFT JOIN ticket_members t ON t.account_id = u.id
		LEFT JOIN lobby_members l ON l.account_id = u.id
		LEFT JOIN party_members g ON g.account_id = u.id
		WHERE u.id IN (`+list+`)`, args...)
	found := make(map[account.ID]Whereabouts, len(rows))
	for _, row := range rows {
		found[row.ID] = row
	}
	return found, err
}

// LocateOne finds a player, or gives account.ErrUnknown.
func LocateOne(ctx context.Context, q store.Querier, id account.ID) (Whereabouts, error) {
	found, err := Locate(ctx, q, id)
	if err == nil && len(found) == 0 {
		err = account.ErrUnknown
	}
	return found[id], err
}

// Status sums up the whereabouts in a word.
func (w Whereabouts) Status() Status {
	switch {
	case !w.Online:
		return Offline
	case w.Match != "":
		return InMatch
	case w.Ticket != "":
		return InQueue
	case w.Playing:
		return InMatch
	case w.Lobby != "":
		return InLobby
	case w.Party != "":
		return InParty
	}
	return InMenu
}

// Free refuses a player who is in a queue, a lobby or a live match with other people. Checked in the
// transaction that engages them, it keeps everyone to one at a time.
func (w Whereabouts) Free() error {
	switch {
	case w.Match != "":
		return ErrInMatch.With("name", w.Name, "id", w.ID)
	case w.Ticket != "":
		return ErrInQueue.With("name", w.Name, "id", w.ID)
	case w.Lobby != "":
		return ErrInLobby.With("name", w.Name, "id", w.ID)
	}
	return nil
}
