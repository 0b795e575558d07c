package onlineweb

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/queue"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

// Queues is how busy ranked play is.
type Queues struct {
	Online int           `json:"online" doc:"Players online, guests included."`
	Queues []queue.Count `json:"queues"`
}

// NewSearch names a queue.
type NewSearch struct {
	Mode rating.Mode `json:"mode" enum:"1v1,2v2,3v3,4v4"`
}

// RaceChoice names a race.
type RaceChoice struct {
	Race string `json:"race" minLength:"1" doc:"humans, elves, dwarves, demons or random."`
}

func (r routes) mountQueues() {
	httpd.API(r.router, httpd.Route{Pattern: r.pattern("GET", "/queues"), Access: httpd.Public, Summary: "Count the players in each ranked queue"},
		func(ctx context.Context, _ account.User, _ *httpd.None) (queues Queues, err error) {
			if queues.Online, err = presence.Online(ctx, r.DB); err == nil {
				queues.Queues, err = queue.Counts(ctx, r.DB, r.game)
			}
			return queues, err
		})
	act(r, httpd.Route{Pattern: r.pattern("POST", "/search"), Access: httpd.Account, Limit: searches, Summary: "Join a ranked queue, with your party"},
		func(ctx context.Context, user account.User, in *struct{ Body NewSearch }) error {
			mode, err := in.Body.Mode.In(r.game)
			if err != nil {
				return err
			}
			return r.Queue.Search(ctx, user.ID, mode)
		})
	act(r, httpd.Route{Pattern: r.pattern("PUT", "/search/race"), Access: httpd.Account, Summary: "Pick your race for ranked matches"},
		func(ctx context.Context, user account.User, in *struct{ Body RaceChoice }) error {
			return r.Queue.ChooseRace(ctx, r.game, user.ID, in.Body.Race)
		})
}

func (r routes) mountSearch() {
	r.router.Page(httpd.Route{Pattern: "GET /ranked", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		standings, err := rating.Standings(req.Context(), r.DB, r.game, req.User.ID)
		return httpd.Page{Template: "online/ranked", Title: req.T("nav.ranked"), Data: map[string]any{
			"Standings": standings, "Eligible": req.User.ID != "" && rating.Eligible(req.User) == nil,
			"Calibration": rating.CalibrationGames, "Phrases": social.Phrases, "FreeText": true,
		}}, err
	})
	act(r, httpd.Route{Pattern: "DELETE /api/search", Access: httpd.Account, Summary: "Leave the queue, or decline the match found"},
		func(ctx context.Context, user account.User, _ *httpd.None) error {
			return r.DB.Tx(ctx, func(tx *store.Tx) error { return r.Queue.Stop(ctx, tx, user.ID, notify.SearchStopped) })
		})
	act(r, httpd.Route{Pattern: "POST /api/search/confirm", Access: httpd.Account, Summary: "Accept the match found"},
		func(ctx context.Context, user account.User, _ *httpd.None) error {
			return r.Queue.Confirm(ctx, user.ID)
		})
}

func (r routes) mountParty() {
	act(r, httpd.Route{Pattern: "DELETE /api/party", Access: httpd.Account, Summary: "Leave your party, if any"},
		func(ctx context.Context, user account.User, _ *httpd.None) error {
			return r.DB.Tx(ctx, func(tx *store.Tx) error { return r.Queue.LeaveParty(ctx, tx, user.ID) })
		})
	act(r, httpd.Route{Pattern: "DELETE /api/party/members/{id}", Access: httpd.Account, Summary: "As leader, remove a member"},
		func(ctx context.Context, user account.User, in *byPlayer) error {
			return r.Queue.RemoveFromParty(ctx, user.ID, in.ID)
		})
	act(r, httpd.Route{Pattern: "PUT /api/party/leader/{id}", Access: httpd.Account, Summary: "As leader, hand the party over"},
		func(ctx context.Context, user account.User, in *byPlayer) error {
			return r.Queue.PromoteInParty(ctx, user.ID, in.ID)
		})
	act(r, httpd.Route{Pattern: "POST /api/party/messages", Access: httpd.Account, Limit: messages, Summary: "Speak to your party"},
		func(ctx context.Context, user account.User, in *struct{ Body social.Speech }) error {
			return r.Queue.SayToParty(ctx, user.ID, in.Body)
		})
}
