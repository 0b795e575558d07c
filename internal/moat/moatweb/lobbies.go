package moatweb

import (
	"cmp"

	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

// NewLobby is what a lobby of Moat is opened with.
type NewLobby struct {
	lobby.Listing
	moat.Options
}

// MountLobbies adds the pages of Moat's lobbies.
func MountLobbies(r *httpd.Router, db *store.DB, lobbies *lobby.Service) {
	r.Page(httpd.Route{Pattern: "GET /lobbies", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		rooms, err := lobbies.List(req.Context(), moat.OnlineKey, req.User.ID)
		return httpd.Page{Template: "online/lobbies", Title: req.T("nav.lobbies"), Data: moat.Sizes, Boot: rooms}, err
	})
	r.Page(httpd.Route{Pattern: "GET /lobbies/current", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		found, err := presence.Locate(req.Context(), db, req.User.ID)
		if id := found[req.User.ID].Lobby; id != "" {
			return httpd.Page{Redirect: "/lobbies/" + id}, nil
		}
		return httpd.Page{Redirect: "/lobbies"}, err
	})
	r.Page(httpd.Route{Pattern: "GET /lobbies/{id}", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		room, err := lobbies.Find(req.Context(), req.PathValue("id"), req.User.ID)
		if err != nil || room.Game != moat.OnlineKey {
			return httpd.Page{}, cmp.Or(err, error(lobby.ErrUnknown))
		}
		tunings, err := tuning.Offered(req.Context(), db)
		choices := map[string]any{"sizes": moat.Sizes, "bots": moat.Bots, "tunings": tunings}
		return httpd.Page{
			Template: "online/lobby", Title: req.T("lobby.title", "name", room.Members[0].Name),
			Data: map[string]any{"Link": r.Link(req.Request, "/lobbies/"+room.ID), "Phrases": social.Phrases, "FreeText": room.FreeText},
			Boot: map[string]any{"room": room, "choices": choices},
		}, err
	})
}
