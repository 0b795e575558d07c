package onlineweb

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/online/rating"
)

// Forecast is the calculator's answer.
type Forecast struct {
	Rows []rating.Row `json:"rows"`
}

type forecastQuery struct {
	Points   rating.Points `query:"points" default:"1200"`
	Games    int           `query:"games" doc:"Games already played in the mode."`
	Opponent rating.Points `query:"opponent" doc:"Each opponent's lead over the current points."`
	Wins     int           `query:"wins"`
	Losses   int           `query:"losses"`
	IdleDays int           `query:"idleDays"`
}

type leaderboardQuery struct {
	Mode rating.Mode `path:"mode"`
	Page int         `query:"page" default:"1"`
}

type historyQuery struct {
	ID    account.ID  `path:"id"`
	Mode  rating.Mode `path:"mode"`
	Limit int         `query:"limit" default:"100" minimum:"1" maximum:"1000"`
}

func (r routes) mountRatings() {
	httpd.API(r.router, httpd.Route{Pattern: "GET /api/ratings/forecast", Access: httpd.Public, Summary: "Run the points calculator"},
		func(_ context.Context, _ account.User, in *forecastQuery) (Forecast, error) {
			rows, err := rating.Forecast(*in).Rows()
			if err != nil {
				return Forecast{}, httpd.ErrInvalidRequest.With("reason", err.Error())
			}
			return Forecast{Rows: rows}, nil
		})
	httpd.API(r.router, httpd.Route{Pattern: "GET /api/matches/{id}/ratings", Access: httpd.Public, Summary: "Read a match's rating changes"},
		func(ctx context.Context, _ account.User, in *httpd.ByID) ([]rating.Change, error) {
			return rating.Changes(ctx, r.DB, in.ID)
		})
}

func (r routes) mountLadders() {
	httpd.API(r.router, httpd.Route{Pattern: r.pattern("GET", "/leaderboards/{mode}"), Access: httpd.Public, Summary: "Read a page of a leaderboard"},
		func(ctx context.Context, _ account.User, in *leaderboardQuery) (rating.Leaderboard, error) {
			return r.leaders(ctx, in.Mode, in.Page)
		})
	httpd.API(r.router, httpd.Route{Pattern: r.pattern("GET", "/players/{id}/ratings"), Access: httpd.Public, Summary: "Read a player's standing in each mode"},
		func(ctx context.Context, _ account.User, in *byPlayer) ([]rating.Standing, error) {
			if _, err := account.Find(ctx, r.DB, in.ID); err != nil {
				return nil, err
			}
			return rating.Standings(ctx, r.DB, r.game, in.ID)
		})
	httpd.API(r.router, httpd.Route{Pattern: r.pattern("GET", "/players/{id}/ratings/{mode}"), Access: httpd.Public, Summary: "Read a rating's history"},
		func(ctx context.Context, user account.User, in *historyQuery) ([]rating.Change, error) {
			if _, err := account.Find(ctx, r.DB, in.ID); err != nil {
				return nil, err
			}
			mode, err := in.Mode.In(r.game)
			if err != nil {
				return nil, err
			}
			history, err := rating.History(ctx, r.DB, in.ID, mode, in.Limit)
			if user.ID != in.ID {
				for i := range history {
					history[i].Match = "" // it would be the link to a private match
				}
			}
			return history, err
		})
}

func (r routes) leaders(ctx context.Context, format rating.Mode, page int) (rating.Leaderboard, error) {
	mode, err := format.In(r.game)
	if err != nil {
		return rating.Leaderboard{}, err
	}
	return rating.Leaders(ctx, r.DB, mode, page)
}

func (r routes) mountRatingPages() {
	r.router.Page(httpd.Route{Pattern: "GET /ladder", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		query := req.URL.Query()
		page, _ := strconv.Atoi(query.Get("page")) // anything else is the first page
		board, err := r.leaders(req.Context(), cmp.Or(rating.Mode(query.Get("mode")), rating.Modes[0]), page)
		if err != nil {
			return httpd.Page{}, err
		}
		standings, err := rating.Standings(req.Context(), r.DB, r.game, req.User.ID)
		if err != nil {
			return httpd.Page{}, err
		}
		bands := slices.Clone(rating.Bands)
		slices.Reverse(bands)
		return httpd.Page{Template: "online/ladder", Title: req.T("nav.ladder"), Data: map[string]any{
			"Board": board, "Modes": rating.Modes, "Bands": bands, "Own": standings[board.Mode.TeamSize()-1],
		}}, nil
	})
	r.router.Page(httpd.Route{Pattern: "GET /ladder/calculator", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		standings, err := rating.Standings(req.Context(), r.DB, r.game, req.User.ID)
		return httpd.Page{Template: "online/calculator", Title: req.T("calculator.title"), Data: standings, Boot: rating.Bands}, err
	})
}
