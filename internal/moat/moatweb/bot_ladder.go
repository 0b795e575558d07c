package moatweb

import (
	"context"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat/botladder"
	"github.com/rejeu/rejeu/internal/online/rating"
)

var botSearches = httpd.Limit{Name: "searches of bots", Burst: 30, Every: 500 * time.Millisecond}

// BotSearch is where a bot account's search stands.
type BotSearch struct {
	Match string `json:"match,omitempty" doc:"Absent while it waits: call again every second."`
}

// MountBotLadder adds the routes.
func MountBotLadder(r *httpd.Router, s botladder.Service) {
	httpd.API(r, httpd.Route{Pattern: "POST /api/bots/search", Access: httpd.Account, Limit: botSearches, Summary: "Wait for a rated match, as a bot account"},
		func(ctx context.Context, user account.User, _ *httpd.None) (BotSearch, error) {
			match, err := s.Search(ctx, user)
			return BotSearch{Match: match}, err
		})
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/bots/search", Access: httpd.Account, Limit: botSearches, Summary: "Leave the queue of bot accounts"},
		func(ctx context.Context, user account.User, _ *httpd.None) (httpd.None, error) {
			return httpd.None{}, botladder.Leave(ctx, s.DB, user.ID)
		})
	httpd.API(r, httpd.Route{Pattern: "GET /api/bots/ladder", Access: httpd.Public, Summary: "Read a page of the ladder of bot accounts"},
		func(ctx context.Context, _ account.User, in *struct {
			Page int `query:"page" default:"1"`
		},
		) (botladder.Board, error) {
			return botladder.Read(ctx, s.DB, in.Page)
		})
	r.Page(httpd.Route{Pattern: "GET /ladder/bots", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		page, _ := strconv.Atoi(req.URL.Query().Get("page")) // anything else is the first page
		board, err := botladder.Read(req.Context(), s.DB, page)
		return httpd.Page{Template: "moat/bots/ladder", Title: req.T("botLadder.title"), Data: map[string]any{
			"Board": board, "Modes": rating.Modes, "Size": botladder.Size, "Speed": botladder.Speed, "Server": r.Link(req.Request, ""),
		}}, err
	})
}
