package echelonweb

import (
	"context"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/httpd"
)

type searchInput struct {
	ID        string     `path:"id"`
	Text      string     `query:"text" maxLength:"100" doc:"A part of the name."`
	Available bool       `query:"available" doc:"Only riders with no contract for next season."`
	Scouted   bool       `query:"scouted" doc:"Only riders whom your scouts have seen."`
	MaxAge    int        `query:"max_age" minimum:"0"`
	MaxAsking pack.Cents `query:"max_asking" minimum:"0" doc:"In cents."`
	Terrain   string     `query:"terrain" enum:"flat,hilly,medium_mountain,mountain,cobbles,time_trial" doc:"The one that seems his best."`
	Sort      string     `query:"sort" enum:"level,potential,asking,age,points,name,flat,hilly,medium_mountain,mountain,cobbles,time_trial"`
	Reverse   bool       `query:"reverse"`
	Offset    int        `query:"offset" minimum:"0" maximum:"1000000"`
	Limit     int        `query:"limit" minimum:"0" maximum:"200" doc:"50 if left out."`
}

type riderInput struct {
	ID    string          `path:"id"`
	Rider circuit.RiderID `path:"rider" doc:"His number for life."`
}

type teamInput struct {
	ID   string      `path:"id"`
	Team season.Team `path:"team"`
}

func mountPeloton(r *httpd.Router, s *seasons.Service) {
	httpd.API(r, route("GET", "/{id}/riders", seasonLoads, "Search a career's riders, as your scouts see them"),
		func(ctx context.Context, user account.User, in *searchInput) (seasons.Found, error) {
			return s.Search(ctx, user.ID, in.ID, circuit.Query{
				Text: in.Text, Available: in.Available, Scouted: in.Scouted, MaxAge: in.MaxAge, MaxAsking: in.MaxAsking,
				Terrain: in.Terrain, Sort: in.Sort, Reverse: in.Reverse, Offset: in.Offset, Limit: in.Limit,
			})
		})
	httpd.API(r, route("GET", "/{id}/riders/{rider}", seasonLoads, "Read a rider's ranges, contract, demands and history"),
		func(ctx context.Context, user account.User, in *riderInput) (seasons.RiderFile, error) {
			return s.RiderFile(ctx, user.ID, in.ID, in.Rider)
		})
	httpd.API(r, route("GET", "/{id}/teams/{team}", seasonLoads, "Read a team's squad and history"),
		func(ctx context.Context, user account.User, in *teamInput) (seasons.TeamFile, error) {
			return s.TeamFile(ctx, user.ID, in.ID, in.Team)
		})
	onDraft(r, route("GET", "/{id}/transfers", seasonLoads, "List the latest market's dearest moves, and all of your own"), s.Transfers)
	onDraft(r, route("GET", "/{id}/annals", seasonLoads, "Read a career's champions, rolls of honour and records"), s.Annals)
}
