package echelonweb

import (
	"context"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/httpd"
)

var stageReplays = httpd.Limit{Name: "stage replays", Burst: 60, Every: time.Second}

const stagePath = "/races/{race}/stages/{stage}"

type stageInput struct {
	ID    string      `path:"id"`
	Race  season.Race `path:"race"`
	Stage int         `path:"stage" doc:"From 0."`
}

type replayInput struct {
	ID    string      `path:"id"`
	Race  season.Race `path:"race"`
	Stage int         `path:"stage" doc:"From 0."`
	Story bool        `query:"story" doc:"Gives only the full view of the finish, which has every event."`
}

type planChoice struct {
	Race  season.Race  `json:"race" doc:"The next race, as the overview gave it."`
	Stage int          `json:"stage" doc:"The next stage, likewise."`
	Plan  seasons.Plan `json:"plan,omitzero" required:"false" doc:"Left out, the staff decides."`
}

func mountStages(r *httpd.Router, service *seasons.Service) {
	r.Page(httpd.Route{Pattern: "GET /echelon/{id}/season" + stagePath, Access: httpd.Guest, Limit: seasonLoads},
		func(req *httpd.Request) (httpd.Page, error) { return stagePage(req, service) })
	httpd.API(r, seasonRoute("GET", stagePath, "Read a stage's route, its riders and your plan"),
		func(ctx context.Context, user account.User, in *stageInput) (seasons.Stage, error) {
			return service.Stage(ctx, user.ID, in.ID, in.Race, in.Stage)
		})
	httpd.API(r, route("GET", "/{id}/season"+stagePath+"/replay", stageReplays, "Watch a stage again, as your team saw it"),
		func(ctx context.Context, user account.User, in *replayInput) (seasons.Replay, error) {
			return service.Replay(ctx, user.ID, in.ID, in.Race, in.Stage, in.Story)
		})
	httpd.API(r, seasonRoute("PUT", "/plan", "Choose your tactic and your riders' roles, from the next stage on"),
		func(ctx context.Context, user account.User, in *httpd.WithBody[planChoice]) (seasons.Overview, error) {
			return service.SetPlan(ctx, user.ID, in.ID, seasons.Moment{Race: in.Body.Race, Stage: &in.Body.Stage}, in.Body.Plan)
		})
}

func stagePage(req *httpd.Request, service *seasons.Service) (httpd.Page, error) {
	id := req.PathValue("id")
	number := func(name string) int {
		value, err := strconv.Atoi(req.PathValue(name))
		if err != nil {
			return -1
		}
		return value
	}
	race, index := number("race"), number("stage")
	stage, err := service.Stage(req.Context(), req.User.ID, id, season.Race(race), index)
	if err != nil {
		return elsewhere(id, err)
	}
	return httpd.Page{
		Template: "echelon/race/race", Title: stage.Name,
		Data: map[string]string{"ID": id}, Boot: map[string]any{"id": id, "race": race, "stage": index},
	}, nil
}
