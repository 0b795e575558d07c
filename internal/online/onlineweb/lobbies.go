package onlineweb

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/online/chat"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/store"
)

// NewLobby is what a lobby is opened with.
type NewLobby struct {
	Public bool `json:"public,omitempty" doc:"Listed, with set phrases only. Otherwise it needs its link, and allows free text."`
	lobby.Options
}

// Bots names a built-in bot.
type Bots struct {
	Bot string `json:"bot" minLength:"1"`
}

type inLobby[Body any] struct {
	ID   string `path:"id"`
	Body Body
}

func (r routes) mountLobbies() {
	httpd.API(r.router, httpd.Route{Pattern: "GET /api/lobbies", Access: httpd.Public, Summary: "List public lobbies"},
		func(ctx context.Context, user account.User, _ *httpd.None) ([]lobby.Room, error) {
			return lobby.List(ctx, r.db, user.ID)
		})
	httpd.API(r.router, httpd.Route{Pattern: "GET /api/lobbies/{id}", Access: httpd.Public, Summary: "Read a lobby"},
		func(ctx context.Context, user account.User, in *byID) (lobby.Room, error) {
			return lobby.Find(ctx, r.db, in.ID, user.ID)
		})
	answer(r, httpd.Route{Pattern: "POST /api/lobbies", Access: httpd.Guest, Limit: openings, Summary: "Open a lobby"},
		func(ctx context.Context, user account.User, in *struct{ Body NewLobby }) (opened Created, err error) {
			audience := lobby.Friends
			if in.Body.Public {
				audience = lobby.Anyone
			}
			err = r.db.Tx(ctx, func(tx *store.Tx) error {
				opened.ID, err = r.Lobbies.Open(ctx, tx, user, audience, in.Body.Options)
				return err
			})
			return opened, err
		})
	act(r, httpd.Route{Pattern: "POST /api/lobbies/{id}/seat", Access: httpd.Guest, Limit: openings, Summary: "Join a lobby"},
		func(ctx context.Context, user account.User, in *byID) error {
			return r.db.Tx(ctx, func(tx *store.Tx) error { return r.Lobbies.Join(ctx, tx, in.ID, user) })
		})
	act(r, httpd.Route{Pattern: "PATCH /api/lobbies/{id}/seat", Access: httpd.Guest, Summary: "Set your side, race, readiness and stake"},
		func(ctx context.Context, user account.User, in *inLobby[lobby.SeatChange]) error {
			return r.Lobbies.ChangeSeat(ctx, in.ID, user.ID, in.Body)
		})
	act(r, httpd.Route{Pattern: "POST /api/lobbies/{id}/messages", Access: httpd.Guest, Limit: messages, Summary: "Speak in your lobby"},
		func(ctx context.Context, user account.User, in *inLobby[chat.Speech]) error {
			return r.Lobbies.Say(ctx, in.ID, user.ID, in.Body)
		})
	act(r, httpd.Route{Pattern: "DELETE /api/lobbies/current", Access: httpd.Guest, Summary: "Leave your lobby, if any"},
		func(ctx context.Context, user account.User, _ *httpd.None) error {
			return r.db.Tx(ctx, func(tx *store.Tx) error { return r.Lobbies.Leave(ctx, tx, user.ID) })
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
	act(r, httpd.Route{Pattern: "PUT /api/lobbies/{id}/options", Access: httpd.Guest, Summary: "As host, set the options"},
		func(ctx context.Context, user account.User, in *inLobby[lobby.Options]) error {
			return r.Lobbies.Configure(ctx, in.ID, user.ID, in.Body)
		})
	act(r, httpd.Route{Pattern: "PATCH /api/lobbies/{id}/sides/{side}", Access: httpd.Guest, Summary: "As host, set a side's team or bot"},
		func(ctx context.Context, user account.User, in *sideChange) error {
			return r.Lobbies.ChangeSide(ctx, in.ID, user.ID, in.Side, in.Body)
		})
	act(r, httpd.Route{Pattern: "POST /api/lobbies/{id}/bots", Access: httpd.Guest, Summary: "As host, give every empty side to a bot"},
		func(ctx context.Context, user account.User, in *inLobby[Bots]) error {
			return r.Lobbies.FillWithBots(ctx, in.ID, user.ID, in.Body.Bot)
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
		func(ctx context.Context, user account.User, in *byID) (match Created, err error) {
			match.ID, err = r.Lobbies.Start(ctx, in.ID, user.ID)
			return match, err
		})
}

func (r routes) mountLobbyPages() {
	r.router.Page(httpd.Route{Pattern: "GET /lobbies", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		rooms, err := lobby.List(req.Context(), r.db, req.User.ID)
		return httpd.Page{Template: "online/lobbies", Title: req.T("nav.lobbies"), Data: moat.Sizes, Boot: rooms}, err
	})
	r.router.Page(httpd.Route{Pattern: "GET /lobbies/current", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		found, err := presence.Locate(req.Context(), r.db, req.User.ID)
		if id := found[req.User.ID].Lobby; id != "" {
			return httpd.Page{Redirect: "/lobbies/" + id}, nil
		}
		return httpd.Page{Redirect: "/lobbies"}, err
	})
	r.router.Page(httpd.Route{Pattern: "GET /lobbies/{id}", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		room, err := lobby.Find(req.Context(), r.db, req.PathValue("id"), req.User.ID)
		if err != nil {
			return httpd.Page{}, err
		}
		tunings, err := tuning.Offered(req.Context(), r.db)
		choices := map[string]any{"sizes": moat.Sizes, "bots": moat.Bots, "tunings": tunings}
		return httpd.Page{
			Template: "online/lobby", Title: req.T("lobby.title", "name", room.Members[0].Name),
			Data: map[string]any{"Link": r.router.Link(req.Request, "/lobbies/"+room.ID), "Phrases": chat.Phrases, "FreeText": room.FreeText},
			Boot: map[string]any{"room": room, "choices": choices},
		}, err
	})
}
