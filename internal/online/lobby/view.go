package lobby

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/online/chat"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// MaxListed bounds the list of public lobbies.
const MaxListed = 100

// Room is a lobby as players see it.
type Room struct {
	ID       string            `json:"id"`
	Public   bool              `json:"public"`
	FreeText bool              `json:"freeText" doc:"Whether members may write more than set phrases."`
	Options  Options           `json:"options"`
	Sides    []Side            `json:"sides"`
	Members  []Member          `json:"members" doc:"The host comes first."`
	Open     bool              `json:"open" doc:"Whether the caller could take a seat."`
	Ratable  rating.Mode       `json:"ratable,omitempty" doc:"The mode that would be rated if all agreed."`
	Rated    bool              `json:"rated"`
	Watching protocol.Watching `json:"watching" enum:"closed,delayed,live" doc:"What spectators would see if the match started now."`
	Obstacle *fault.Error      `json:"obstacle,omitempty" doc:"Why the host cannot start yet."`
	FillBy   time.Time         `json:"fillBy,omitzero" doc:"When a public lobby is cancelled if a side is still empty."`
	Playing  bool              `json:"playing"`
	Match    string            `json:"match,omitempty" doc:"The match under way; for members only."`
	Messages []chat.Message    `json:"messages,omitempty" doc:"For members only."`
}

func (l *Lobby) room(viewer account.ID) Room {
	room := Room{
		ID: l.ID, Public: l.Public, FreeText: l.FreeText, Options: l.Options, Sides: l.Sides, Members: l.Members,
		Open: l.admits(viewer) == nil, Rated: l.rated(), Watching: l.watching(), Obstacle: l.obstacle(), FillBy: l.FillBy, Playing: l.Match != "",
	}
	if mode, _, ok := l.ratable(); ok {
		room.Ratable = mode
	}
	return room
}

// Find shows a lobby to someone who has its link.
func Find(ctx context.Context, q store.Querier, id string, viewer account.ID) (Room, error) {
	l, err := load(ctx, q, id)
	if err != nil {
		return Room{}, err
	}
	room := l.room(viewer)
	if l.member(viewer) != nil {
		room.Match = l.Match
		room.Messages, err = chat.Read(ctx, q, id, viewer)
	}
	return room, err
}

// List shows the public lobbies that are between matches, oldest first. Those that still have an
// empty side are the last to be left out.
func List(ctx context.Context, q store.Querier, viewer account.ID) ([]Room, error) {
	lobbies, err := loadAll(ctx, q,
		`l.id IN (SELECT id FROM lobbies WHERE public AND match_id = '' ORDER BY fill_by IS NULL, opened_at LIMIT $1)`, MaxListed)
	rooms := make([]Room, len(lobbies))
	for i, l := range lobbies {
		rooms[i] = l.room(viewer)
	}
	return rooms, err
}
