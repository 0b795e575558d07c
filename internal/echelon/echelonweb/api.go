// Package echelonweb serves Echelon's pages and its part of the API: drafts, careers, seasons and packs.
package echelonweb

import (
	"context"
	"net/http"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/httpd"
)

var (
	creations = httpd.Limit{Name: "draft creations", Burst: 20, Every: 10 * time.Second}
	changes   = httpd.Limit{Name: "draft changes", Burst: 120, Every: 200 * time.Millisecond}
	// A pool or a report is half a megabyte for the largest shipped pack.
	downloads = httpd.Limit{Name: "draft downloads", Burst: 60, Every: time.Second}
)

const drafts = "/api/echelon/drafts"

type creation struct {
	Pack string `json:"pack" doc:"A key of the catalogue, such as default or world-2026."`
	Live bool   `json:"live,omitempty" doc:"Let others join by the link."`
}

type takenTeam struct {
	Team string `json:"team" doc:"The id of a team of the pack."`
}

type handOrder struct {
	Groups [][]string `json:"groups" doc:"For each group, the ids of its teams."`
}

type launchInput struct {
	ID       string `path:"id"`
	Revision int    `query:"revision" doc:"If given, the start is refused with draftChanged unless the lobby is still at this revision."`
}

// MountDrafts adds the API and the pages.
func MountDrafts(r *httpd.Router, s *echelon.Service, catalogue *packs.Catalogue) {
	mountMembership(r, s)
	mountLobby(r, s)
	mountPages(r, s, catalogue)
	onDraft(r, route("GET", "/{id}/room", downloads, "Get the teams and the pool, with exact ratings, while the draft is played"), s.Room)
	onDraft(r, route("GET", "/{id}/career", downloads, "Get the draft's report: the first squads and contracts, with ratings as ranges"), s.Report)
	r.Handle(route("GET", "/{id}/squads.csv", downloads, "Download the squads, with ratings as ranges"), func(w http.ResponseWriter, req *httpd.Request) error {
		report, err := s.Report(req.Context(), req.User.ID, req.PathValue("id"))
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		httpd.Attach(w, "squads.csv")
		return report.WriteSquads(w)
	})
}

func mountMembership(r *httpd.Router, s *echelon.Service) {
	httpd.API(r, route("GET", "", httpd.Limit{}, "List your drafts and careers"),
		func(ctx context.Context, user account.User, _ *httpd.None) ([]echelon.Summary, error) {
			return s.List(ctx, user.ID)
		})
	httpd.API(r, route("POST", "", creations, "Create a draft's lobby"),
		func(ctx context.Context, user account.User, in *struct{ Body creation }) (*echelon.Lobby, error) {
			id, err := s.Create(ctx, user.ID, in.Body.Pack, in.Body.Live)
			if err != nil {
				return nil, err
			}
			return s.Lobby(ctx, user.ID, id)
		})
	onDraft(r, route("POST", "/{id}/members", changes, "Join a live draft's lobby"),
		func(ctx context.Context, caller account.ID, id string) (*echelon.Lobby, error) {
			if err := s.Join(ctx, caller, id); err != nil {
				return nil, err
			}
			return s.Lobby(ctx, caller, id)
		})
	httpd.API(r, route("DELETE", "/{id}/members/{account}", changes, "Leave a draft or a career, or remove someone from your lobby"),
		func(ctx context.Context, user account.User, in *struct {
			ID      string     `path:"id"`
			Account account.ID `path:"account"`
		},
		) (httpd.None, error) {
			return httpd.None{}, s.Remove(ctx, user.ID, in.ID, in.Account)
		})
	onDraft(r, route("POST", "/{id}/open", changes, "Open a draft, which closes your careers, or the reverse"),
		func(ctx context.Context, caller account.ID, id string) (httpd.None, error) {
			return httpd.None{}, s.Open(ctx, caller, id)
		})
}

func mountLobby(r *httpd.Router, s *echelon.Service) {
	onDraft(r, route("GET", "/{id}", changes, "Get a draft's lobby"), s.Lobby)
	onDraft(r, route("GET", "/{id}/stage", changes, "Get a draft's stage and revision"), s.Locate)
	onLobby(r, route("PUT", "/{id}/founding", changes, "Found your team"), s.Found)
	onLobby(r, route("PUT", "/{id}/team", changes, "Take a team of the pack"),
		func(ctx context.Context, caller account.ID, id string, taken takenTeam) (*echelon.Lobby, error) {
			return s.Take(ctx, caller, id, taken.Team)
		})
	onLobby(r, route("PUT", "/{id}/settings", changes, "Change the settings, as the host"), s.Configure)
	onLobby(r, route("PUT", "/{id}/order", changes, "Order the teams by hand, as the host"),
		func(ctx context.Context, caller account.ID, id string, order handOrder) (*echelon.Lobby, error) {
			return s.Reorder(ctx, caller, id, order.Groups)
		})
	onDraft(r, route("POST", "/{id}/redraw", changes, "Draw the order again, as the host"), s.Redraw)
	httpd.API(r, route("POST", "/{id}/launch", creations, "Start the draft, as the host; its match has the same id"),
		func(ctx context.Context, user account.User, in *launchInput) (*echelon.Lobby, error) {
			return s.Launch(ctx, user.ID, in.ID, in.Revision)
		})
}

func route(method, path string, limit httpd.Limit, summary string) httpd.Route {
	return httpd.Route{Pattern: method + " " + drafts + path, Access: httpd.Guest, Limit: limit, Summary: summary}
}

func onDraft[Out any](r *httpd.Router, route httpd.Route, handle func(context.Context, account.ID, string) (Out, error)) {
	httpd.API(r, route, func(ctx context.Context, user account.User, in *httpd.ByID) (Out, error) {
		return handle(ctx, user.ID, in.ID)
	})
}

func onLobby[Body any](r *httpd.Router, route httpd.Route, handle func(context.Context, account.ID, string, Body) (*echelon.Lobby, error)) {
	httpd.API(r, route, func(ctx context.Context, user account.User, in *httpd.WithBody[Body]) (*echelon.Lobby, error) {
		return handle(ctx, user.ID, in.ID, in.Body)
	})
}
