package lobby

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/online/social"
)

// MaxListed bounds the list of public lobbies.
const MaxListed = 100

// Options is any value that encodes to the JSON of a game's options.
type Options any

// View is a lobby as players see it.
type View struct {
	ID       string            `json:"id"`
	Game     string            `json:"game,omitempty" hidden:"true"` // empty for the game that the API's document describes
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
	Messages []social.Message  `json:"messages,omitempty" doc:"For members only."`

	TakesObservers bool `json:"takesObservers" doc:"Whether others than the host may become observers."`
	Observable     bool `json:"observable" doc:"Whether the caller could become an observer."`
}

func (l *Lobby) view(viewer account.ID) View {
	view := View{
		ID: l.ID, Game: l.Game, Public: l.Public, FreeText: l.FreeText, Options: l.Options, Sides: l.Sides, Members: l.Members,
		Open: l.checkJoin(viewer) == nil, Rated: l.rated(), Watching: l.watching(), Obstacle: l.obstacle(), FillBy: l.FillBy, Playing: l.Match != "",
		TakesObservers: l.TakesObservers, Observable: l.checkObserve(viewer) == nil,
	}
	view.Ratable, _, _ = l.ratable()
	return view
}

// Find shows a lobby to someone who has its link.
func (s *Service) Find(ctx context.Context, id string, viewer account.ID) (View, error) {
	l, err := s.load(ctx, s.DB, id)
	if err != nil {
		return View{}, err
	}
	view := l.view(viewer)
	if l.Members.Find(viewer) != nil {
		view.Match = l.Match
		view.Messages, err = social.Messages(ctx, s.DB, id, viewer)
	}
	return view, err
}

// List shows a game's public lobbies that are between matches, oldest first. Those that still have an
// empty side are the last to be left out.
func (s *Service) List(ctx context.Context, game string, viewer account.ID) ([]View, error) {
	lobbies, err := s.loadAll(ctx, s.DB,
		`l.id IN (SELECT id FROM lobbies WHERE game = $2 AND public AND match_id = '' ORDER BY fill_by IS NULL, opened_at LIMIT $1)`, MaxListed, game)
	views := make([]View, len(lobbies))
	for i, l := range lobbies {
		views[i] = l.view(viewer)
	}
	return views, err
}
