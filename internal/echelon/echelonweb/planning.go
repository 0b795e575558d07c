package echelonweb

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/httpd"
)

type targetsChoice struct {
	Rider season.Rider  `json:"rider"`
	Races []season.Race `json:"races,omitempty" maxItems:"30" doc:"All of his targets, those already fixed included. Empty for none; left out, the staff chooses."`
}

func mountPlanning(r *httpd.Router, service *seasons.Service) {
	onDraft(r, seasonRoute("GET", "/planning", "Read your line-ups, targets and load for the races to come"), service.Planning)
	httpd.API(r, seasonRoute("PUT", "/targets", "Choose the races that a rider peaks for"),
		func(ctx context.Context, user account.User, in *httpd.WithBody[targetsChoice]) (seasons.Planning, error) {
			return service.SetTargets(ctx, user.ID, in.ID, in.Body.Rider, in.Body.Races)
		})
}
