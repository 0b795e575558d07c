// Package opsweb serves the admins' view of a running server: its lobbies and matches, its announcement, and their own log.
package opsweb

import (
	"context"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/store"
)

const pageLength = 50

// Services are what the routes stand on.
type Services struct {
	DB       *store.DB
	Accounts *account.Service
	Hub      *hub.Hub
	Lobbies  *lobby.Service
}

// Mount adds the routes.
func Mount(r *httpd.Router, s Services) {
	route := func(pattern, summary string) httpd.Route {
		return httpd.Route{Pattern: pattern, Access: httpd.Admin, Summary: summary}
	}
	r.Page(route("GET /admin/live", ""), s.matchesPage(false))
	r.Page(route("GET /admin/results", ""), s.matchesPage(true))
	r.Page(route("GET /admin/log", ""), s.logPage)
	httpd.API(r, route("GET /api/admin/matches", "List matches, private ones too, newest first"), s.listMatches)
	httpd.API(r, route("POST /api/admin/matches/{id}/ruling", "Pause, resume or end a match, or annul its result"), s.rule)
	httpd.API(r, route("GET /api/admin/lobbies", "List the lobbies that are between matches, private ones too"), s.listLobbies)
	httpd.API(r, route("DELETE /api/admin/lobbies/{id}", "Close a lobby"), s.closeLobby)
	httpd.API(r, route("PUT /api/admin/announcement", "Show a text on every page"), s.announce)
	httpd.API(r, route("DELETE /api/admin/announcement", "Withdraw it"), s.withdrawAnnouncement)
	httpd.API(r, route("GET /api/admin/log", "Read what admins and referees did, newest first"), s.log)
}

func (s Services) listLobbies(ctx context.Context, _ account.User, _ *httpd.None) ([]lobby.View, error) {
	return s.Lobbies.ListAll(ctx)
}

func (s Services) closeLobby(ctx context.Context, admin account.User, in *httpd.ByID) (httpd.None, error) {
	return httpd.None{}, s.DB.Tx(ctx, func(tx *store.Tx) error {
		host, err := s.Lobbies.Close(ctx, tx, in.ID)
		if err != nil {
			return err
		}
		return s.Accounts.Record(ctx, tx, account.Act{Kind: "closeLobby", Actor: admin.ID, Player: host})
	})
}

type newAnnouncement struct {
	Text  string `json:"text"`
	Hours int    `json:"hours,omitempty" minimum:"0" maximum:"8760" doc:"How long it stays. Without it, until it is withdrawn."`
}

func (s Services) announce(ctx context.Context, admin account.User, in *struct{ Body newAnnouncement }) (account.Announcement, error) {
	return s.Accounts.Announce(ctx, admin.ID, in.Body.Text, time.Duration(in.Body.Hours)*time.Hour)
}

func (s Services) withdrawAnnouncement(ctx context.Context, admin account.User, _ *httpd.None) (httpd.None, error) {
	return httpd.None{}, s.Accounts.WithdrawAnnouncement(ctx, admin.ID)
}

type logQuery struct {
	Before int64 `query:"before" minimum:"0" doc:"Gives the next page: the last act's number."`
}

func (s Services) log(ctx context.Context, _ account.User, in *logQuery) ([]account.LoggedAct, error) {
	return s.Accounts.Log(ctx, in.Before, pageLength)
}

func (s Services) logPage(req *httpd.Request) (httpd.Page, error) {
	before, _ := strconv.ParseInt(req.URL.Query().Get("before"), 10, 64) // anything else is the first page
	acts, err := s.Accounts.Log(req.Context(), before, pageLength+1)
	data := map[string]any{"Acts": acts[:min(len(acts), pageLength)], "Paged": before > 0}
	if len(acts) > pageLength {
		data["Next"] = acts[pageLength-1].Number
	}
	return httpd.Page{Template: "site/admin/log", Title: req.T("admin.log"), Data: data}, err
}
