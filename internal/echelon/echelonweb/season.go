package echelonweb

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/httpd"
)

// seasonLoads bounds the requests that load a season, which is all of them but the revision.
var seasonLoads = httpd.Limit{Name: "season requests", Burst: 150, Every: 200 * time.Millisecond}

type resultInput struct {
	ID   string      `path:"id"`
	Race season.Race `path:"race"`
}

// nextRace is where a person saw the season stand, so that a late request cannot land on what came after.
type nextRace struct {
	Year  int         `json:"year,omitempty" doc:"The season's, as the overview gave it."`
	Race  season.Race `json:"race" doc:"The next race, as the overview gave it."`
	Stage *int        `json:"stage,omitempty" doc:"The next stage, likewise."`
	Live  bool        `json:"live,omitempty" doc:"Likewise. A live stage is ended only by a request that says so."`
}

type lineup struct {
	Race   season.Race    `json:"race" doc:"The next race, or a later one."`
	Riders []season.Rider `json:"riders" maxItems:"30" doc:"Empty to let the staff choose."`
}

type paceChoice struct {
	Year   int            `json:"year,omitempty" doc:"The season's, as the overview gave it."`
	Race   season.Race    `json:"race" doc:"The next race, as the overview gave it."`
	Stage  *int           `json:"stage,omitempty" doc:"The next stage, likewise. The paces live and stage need it."`
	Pace   seasons.Pace   `json:"pace" enum:"hold,live,stage,race,skip,end"`
	Plan   *seasons.Plan  `json:"plan,omitempty" doc:"Set with the pace or not at all; left out, the plan stays."`
	Riders []season.Rider `json:"riders,omitempty" maxItems:"30" doc:"Your starters, entered with the pace or not at all. Empty to let the staff choose; left out, the line-up stays."`
}

type revision struct {
	Revision int      `json:"revision"`
	Names    []string `json:"names" doc:"Of the people, who can leave or change name with no new revision."`
}

func seasonRoute(method, path, summary string) httpd.Route {
	return route(method, "/{id}/season"+path, seasonLoads, summary)
}

// OnSpare has each request pay for its seasons' work, in turns of the pool.
func OnSpare(pool *spare.Pool) seasons.Spare {
	return func(ctx context.Context, work func() error) error {
		var who spare.Player
		if req := httpd.From(ctx); req != nil {
			who = spare.Player{Address: req.Address(), Account: string(req.User.ID)}
		}
		_, err := pool.Do(ctx, who, work)
		return err
	}
}

// MountSeason adds the season's pages and routes.
func MountSeason(r *httpd.Router, service *seasons.Service) {
	mountStages(r, service)
	mountPlanning(r, service)
	mountOffice(r, service)
	mountPeloton(r, service)
	r.Page(httpd.Route{Pattern: "GET /echelon/{id}/season", Access: httpd.Guest, Limit: seasonLoads},
		func(req *httpd.Request) (httpd.Page, error) { return page(req, service) })
	onDraft(r, seasonRoute("GET", "", "Read a career's season"), service.Overview)
	httpd.API(r, seasonRoute("GET", "/races/{race}", "Read the results of a race"),
		func(ctx context.Context, user account.User, in *resultInput) (seasons.RaceResult, error) {
			return service.Result(ctx, user.ID, in.ID, in.Race)
		})
	httpd.API(r, seasonRoute("PUT", "/lineup", "Choose your starters for the next race, or a later one"),
		func(ctx context.Context, user account.User, in *httpd.WithBody[lineup]) (seasons.Overview, error) {
			return service.Enter(ctx, user.ID, in.ID, in.Body.Race, in.Body.Riders)
		})
	httpd.API(r, seasonRoute("POST", "/pace", "Let the season run: one stage, live or not, one race, up to your next, or to the end"),
		func(ctx context.Context, user account.User, in *httpd.WithBody[paceChoice]) (seasons.Overview, error) {
			at := seasons.Moment{Year: in.Body.Year, Race: in.Body.Race, Stage: in.Body.Stage}
			return service.SetPace(ctx, user.ID, in.ID, at, in.Body.Pace, seasons.Start{Riders: in.Body.Riders, Plan: in.Body.Plan})
		})
	httpd.API(r, seasonRoute("POST", "/hurry", "Leave to the staff the teams that the next race is waiting for"),
		func(ctx context.Context, user account.User, in *httpd.WithBody[nextRace]) (seasons.Overview, error) {
			return service.Hurry(ctx, user.ID, in.ID, seasons.Moment{Year: in.Body.Year, Race: in.Body.Race, Stage: in.Body.Stage}, in.Body.Live)
		})
	httpd.API(r, httpd.Route{Pattern: "GET /api/echelon/drafts/{id}/season/revision", Access: httpd.Guest, Summary: "Ask whether a season has changed"},
		func(ctx context.Context, user account.User, in *httpd.ByID) (revision, error) {
			number, err := service.Revision(ctx, user.ID, in.ID)
			if err != nil {
				return revision{}, err
			}
			names, err := service.Names(ctx, user.ID, in.ID)
			return revision{number, names}, err
		})
}

func page(req *httpd.Request, service *seasons.Service) (httpd.Page, error) {
	id := req.PathValue("id")
	overview, err := service.Overview(req.Context(), req.User.ID, id)
	if err != nil {
		return elsewhere(id, err)
	}
	return httpd.Page{
		Template: "echelon/season/season", Title: req.T("season.title", "year", overview.Year),
		Data: map[string]string{"ID": id, "Team": overview.Teams[overview.Team].Name},
		Boot: map[string]any{"id": id, "overview": overview},
	}, nil
}

// elsewhere answers for a page whose season cannot be opened.
func elsewhere(id string, err error) (httpd.Page, error) {
	if errors.Is(err, echelon.ErrNotStarted) || errors.Is(err, echelon.ErrNotFinished) || errors.Is(err, echelon.ErrDraftOpen) {
		// That address leads to the draft, or offers to open the career.
		return httpd.Page{Redirect: "/echelon/" + id}, nil
	}
	return httpd.Page{}, err
}
