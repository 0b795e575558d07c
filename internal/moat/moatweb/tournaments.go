package moatweb

import (
	"cmp"

	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/online/tournament"
	"github.com/rejeu/rejeu/internal/store"
)

// NewTournament is what a tournament of Moat is opened with.
type NewTournament struct {
	tournament.Terms
	Size   int    `json:"size,omitempty" doc:"The map's side in cells; absent for 288."`
	Map    string `json:"map,omitempty" maxLength:"64" doc:"The code of one map for every match."`
	Tuning int    `json:"tuning,omitempty" doc:"The number of a tuning; absent for the one active at each match."`
}

// MountTournaments adds the pages of Moat's tournaments.
func MountTournaments(r *httpd.Router, db *store.DB, tournaments *tournament.Service) {
	r.Page(httpd.Route{Pattern: "GET /tournaments", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		lists, err := tournaments.List(req.Context(), moat.OnlineKey, req.User.ID)
		return httpd.Page{Template: "online/tournaments/list", Title: req.T("nav.tournaments"), Boot: lists}, err
	})
	r.Page(httpd.Route{Pattern: "GET /tournaments/new", Access: httpd.Account}, func(req *httpd.Request) (httpd.Page, error) {
		tunings, err := tuning.Offered(req.Context(), db)
		return httpd.Page{
			Template: "online/tournaments/new", Title: req.T("tournament.new"), Boot: map[string]any{"sizes": moat.Sizes, "tunings": tunings},
		}, err
	})
	r.Page(httpd.Route{Pattern: "GET /tournaments/{id}", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		view, err := tournaments.Find(req.Context(), req.PathValue("id"), req.User, tournament.PresentRound)
		if view.Format == tournament.Knockout {
			view, err = tournaments.Find(req.Context(), view.ID, req.User, tournament.EveryRound)
		}
		if err != nil || view.Game != moat.OnlineKey {
			return httpd.Page{}, cmp.Or(err, error(tournament.ErrUnknown))
		}
		tunings, err := tuning.Offered(req.Context(), db)
		return httpd.Page{
			Template: "online/tournaments/tournament", Title: view.Name,
			Data: r.Link(req.Request, "/tournaments/"+view.ID), Boot: map[string]any{"view": view, "tunings": tunings},
		}, err
	})
}
