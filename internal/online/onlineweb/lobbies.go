package onlineweb

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

type opening interface{ Audience() lobby.Audience }

// Bots names a built-in bot.
type Bots struct {
	Bot string `json:"bot" minLength:"1"`
}

// ObserverRule says whether others than a lobby's host may become its observers.
type ObserverRule struct {
	Allowed bool `json:"allowed"`
}

func mountGameLobbies[Options any, NewLobby opening](r routes) {
	httpd.API(r.router, httpd.Route{Pattern: r.pattern("GET", "/lobbies"), Access: httpd.Public, Summary: "List public lobbies"},
		func(ctx context.Context, user account.User, _ *httpd.None) ([]lobby.View, error) {
			return r.Lobbies.List(ctx, r.game, user.ID)
		})
	answer(r, httpd.Route{Pattern: r.pattern("POST", "/lobbies"), Access: httpd.Guest, Limit: openings, Summary: "Open a lobby"},
		func(ctx context.Context, user account.User, in *struct{ Body NewLobby }) (opened Created, err error) {
			err = r.DB.Tx(ctx, func(tx *store.Tx) error {
				opened.ID, err = r.Lobbies.Open(ctx, tx, r.game, user, in.Body.Audience(), in.Body)
				return err
			})
			return opened, err
		})
	act(r, httpd.Route{Pattern: r.pattern("PUT", "/lobbies/{id}/options"), Access: httpd.Guest, Summary: "As host, set the options"},
		func(ctx context.Context, user account.User, in *httpd.WithBody[Options]) error {
			return r.Lobbies.Configure(ctx, r.game, in.ID, user.ID, in.Body)
		})
}

func (r routes) mountLobbies() {
	httpd.API(r.router, httpd.Route{Pattern: "GET /api/lobbies/{id}", Access: httpd.Public, Summary: "Read a lobby"},
		func(ctx context.Context, user account.User, in *httpd.ByID) (lobby.View, error) {
			return r.Lobbies.Find(ctx, in.ID, user.ID)
		})
	act(r, httpd.Route{Pattern: "POST /api/lobbies/{id}/seat", Access: httpd.Guest, Limit: openings, Summary: "Join a lobby"},
		func(ctx context.Context, user account.User, in *httpd.ByID) error {
			return r.DB.Tx(ctx, func(tx *store.Tx) error { return r.Lobbies.Join(ctx, tx, in.ID, user) })
		})
	act(r, httpd.Route{Pattern: "POST /api/lobbies/{id}/observers", Access: httpd.Guest, Limit: openings, Summary: "Join a lobby as an observer"},
		func(ctx context.Context, user account.User, in *httpd.ByID) error {
			return r.DB.Tx(ctx, func(tx *store.Tx) error { return r.Lobbies.Observe(ctx, tx, in.ID, user) })
		})
	act(r, httpd.Route{Pattern: "PATCH /api/lobbies/{id}/seat", Access: httpd.Guest, Summary: "Set your side, race, readiness and stake"},
		func(ctx context.Context, user account.User, in *httpd.WithBody[lobby.SeatChange]) error {
			return r.Lobbies.ChangeSeat(ctx, in.ID, user.ID, in.Body)
		})
	act(r, httpd.Route{Pattern: "POST /api/lobbies/{id}/messages", Access: httpd.Guest, Limit: messages, Summary: "Speak in your lobby"},
		func(ctx context.Context, user account.User, in *httpd.WithBody[social.Speech]) error {
			return r.Lobbies.Say(ctx, in.ID, user.ID, in.Body)
		})
	act(r, httpd.Route{Pattern: "DELETE /api/lobbies/current", Access: httpd.Guest, Summary: "Leave your lobby, if any"},
		func(ctx context.Context, user account.User, _ *httpd.None) error {
			return r.DB.Tx(ctx, func(tx *store.Tx) error { return r.Lobbies.Leave(ctx, tx, user.ID) })
		})
}

func (r routes) mountHosting() {
	type sideChange struct {
		ID   string `path:"id"`
		Side int    `path:"side"`
		Body lobby.SideChange
	}
	type member struct {
		ID     string     `path:"id"`
		Player account.ID `path:"player"`
	}
	act(r, httpd.Route{Pattern: "PATCH /api/lobbies/{id}/sides/{side}", Access: httpd.Guest, Summary: "As host, set a side's team or bot"},
		func(ctx context.Context, user account.User, in *sideChange) error {
			return r.Lobbies.ChangeSide(ctx, in.ID, user.ID, in.Side, in.Body)
		})
	act(r, httpd.Route{Pattern: "POST /api/lobbies/{id}/bots", Access: httpd.Guest, Summary: "As host, give every empty side to a bot"},
		func(ctx context.Context, user account.User, in *httpd.WithBody[Bots]) error {
			return r.Lobbies.FillWithBots(ctx, in.ID, user.ID, in.Body.Bot)
		})
	act(r, httpd.Route{Pattern: "PUT /api/lobbies/{id}/observers", Access: httpd.Guest, Summary: "As host, allow observers or not"},
		func(ctx context.Context, user account.User, in *httpd.WithBody[ObserverRule]) error {
			return r.Lobbies.AllowObservers(ctx, in.ID, user.ID, in.Body.Allowed)
		})
	act(r, httpd.Route{Pattern: "DELETE /api/lobbies/{id}/members/{player}", Access: httpd.Guest, Summary: "As host, remove a player"},
		func(ctx context.Context, user account.User, in *member) error {
			return r.Lobbies.Remove(ctx, in.ID, user.ID, in.Player)
		})
	act(r, httpd.Route{Pattern: "PUT /api/lobbies/{id}/host/{player}", Access: httpd.Guest, Summary: "As host, hand the lobby over"},
		func(ctx context.Context, user account.User, in *member) error {
			return r.Lobbies.Promote(ctx, in.ID, user.ID, in.Player)
		})
	answer(r, httpd.Route{Pattern: "POST /api/lobbies/{id}/match", Access: httpd.Guest, Limit: openings, Summary: "As host, start the match"},
		func(ctx context.Context, user account.User, in *httpd.ByID) (match Created, err error) {
			match.ID, err = r.Lobbies.Start(ctx, in.ID, user.ID)
			return match, err
		})
}
