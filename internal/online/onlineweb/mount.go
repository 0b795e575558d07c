// Package onlineweb serves friends, lobbies, ranked queues, tournaments, ratings and the live channel.
package onlineweb

import (
	"context"
	"path"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/store"
)

// Limits, each counted per player.
var (
	// invitations also counts friend requests and challenges.
	invitations = httpd.Limit{Name: "invitations", Burst: 20, Every: 6 * time.Second}
	messages    = httpd.Limit{Name: "chat", Burst: 10, Every: time.Second}
	openings    = httpd.Limit{Name: "lobbies", Burst: 20, Every: 5 * time.Second}
	searches    = httpd.Limit{Name: "searches", Burst: 15, Every: 10 * time.Second}
	changes     = httpd.Limit{Name: "online changes", Burst: 120, Every: 200 * time.Millisecond}
)

type routes struct {
	*online.Service
	router *httpd.Router
	// game is the key of the game whose routes are being mounted.
	game string
}

// Mount adds the routes that all games share, and the pages of the game whose key is empty.
func Mount(router *httpd.Router, service *online.Service) {
	r := routes{Service: service, router: router}
	r.mountLive()
	r.mountFriends()
	r.mountInvitations()
	r.mountLobbies()
	r.mountHosting()
	r.mountSearch()
	r.mountParty()
	r.mountRatings()
	r.mountRatingPages()
	r.mountTournaments()
	r.mountEntries()
	r.mountOrganising()
	r.mountRefereeing()
}

// MountGame gives a game its lobbies, challenges, queues and ratings, under /api/KEY. Options is the
// exported struct of its options, and NewLobby one that embeds it and lobby.Listing: requests are checked against them.
func MountGame[Options any, NewLobby opening](router *httpd.Router, service *online.Service, key string, game launch.Game) {
	service.Games[key] = game
	if key == "" {
		httpd.DocumentAs[lobby.Options, Options](router)
	}
	r := routes{Service: service, router: router, game: key}
	mountGameLobbies[Options, NewLobby](r)
	r.mountChallenges()
	r.mountQueues()
	r.mountLadders()
}

// pattern gives a route of the game.
func (r routes) pattern(method, address string) string {
	return method + " " + path.Join("/api", r.game, address)
}

// answer mounts a player's call. Each one counts as a heartbeat, so a program needs no socket.
func answer[In, Out any](r routes, route httpd.Route, handle func(context.Context, account.User, *In) (Out, error)) {
	if route.Limit == (httpd.Limit{}) {
		route.Limit = changes
	}
	httpd.API(r.router, route, func(ctx context.Context, user account.User, in *In) (out Out, err error) {
		if err := r.Presence.Touch(ctx, user.ID); err != nil {
			return out, err
		}
		return handle(ctx, user, in)
	})
}

// act is answer for a call that has no result.
func act[In any](r routes, route httpd.Route, handle func(context.Context, account.User, *In) error) {
	answer(r, route, func(ctx context.Context, user account.User, in *In) (httpd.None, error) {
		return httpd.None{}, handle(ctx, user, in)
	})
}

type byPlayer struct {
	ID account.ID `path:"id"`
}

// Target names another player.
type Target struct {
	ID   account.ID `json:"id,omitempty" maxLength:"64" pattern:"^[a-z0-9]*$"`
	Name string     `json:"name,omitempty" maxLength:"200" doc:"An account's name, if no id is given."`
}

type toTarget struct{ Body Target }

func (t Target) resolve(ctx context.Context, q store.Querier) (account.ID, error) {
	if t.ID != "" {
		return t.ID, nil
	}
	user, err := account.FindByName(ctx, q, t.Name)
	return user.ID, err
}

// Created gives the identifier of a new lobby or match.
type Created struct {
	ID string `json:"id"`
}
