package moatweb

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat/results"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/online/tournament"
)

var praising = httpd.Limit{Name: "praise", Burst: 20, Every: 5 * time.Second}

type resultRoutes struct{ *results.Service }

// NewPraise is what one player of a match says of another.
type NewPraise struct {
	To   account.ID `json:"to"`
	Name string     `json:"name" doc:"goodTeammate, fairPlay, friendly, cleverPlan, neverGaveUp or worthyOpponent."`
}

type byID struct {
	ID string `path:"id"`
}

// MountResults adds the routes of results, praise and profiles.
func MountResults(r *httpd.Router, service *results.Service) {
	h := resultRoutes{service}
	r.Page(httpd.Route{Pattern: "GET /matches/{id}/result", Access: httpd.Public}, h.resultPage)
	r.Page(httpd.Route{Pattern: "GET /players/{id}", Access: httpd.Public}, h.profilePage)
	httpd.API(r, httpd.Route{Pattern: "GET /api/matches/{id}/result", Access: httpd.Public, Summary: "Read a finished match's verdicts, rating changes, styles, awards and praise"},
		func(ctx context.Context, user account.User, in *byID) (results.MatchResult, error) {
			return h.Of(ctx, in.ID, user.ID)
		})
	httpd.API(r, httpd.Route{Pattern: "POST /api/matches/{id}/praise", Access: httpd.Guest, Limit: praising, Summary: "Praise another player of a finished match, once"},
		func(ctx context.Context, user account.User, in *struct {
			ID   string `path:"id"`
			Body NewPraise
		}) (results.MatchResult, error) {
			if err := h.Praise(ctx, in.ID, user.ID, in.Body.To, in.Body.Name); err != nil {
				return results.MatchResult{}, err
			}
			return h.Of(ctx, in.ID, user.ID)
		})
	httpd.API(r, httpd.Route{Pattern: "GET /api/players/{id}", Access: httpd.Public, Summary: "Read a player's profile"},
		func(ctx context.Context, _ account.User, in *byID) (results.Profile, error) {
			return results.ProfileOf(ctx, h.DB, account.ID(in.ID))
		})
	httpd.API(r, httpd.Route{Pattern: "GET /api/players/{id}/matches", Access: httpd.Public, Summary: "Read a page of a player's finished matches"},
		func(ctx context.Context, user account.User, in *struct {
			ID   account.ID `path:"id"`
			Page int        `query:"page" minimum:"0" maximum:"1000000"`
		}) (results.History, error) {
			return results.HistoryOf(ctx, h.DB, in.ID, user.ID, in.Page)
		})
}

func (h resultRoutes) resultPage(req *httpd.Request) (httpd.Page, error) {
	result, err := h.Of(req.Context(), req.PathValue("id"), req.User.ID)
	if err != nil {
		// The match's own page says why it was set aside.
		if match, _ := h.Hub.Find(req.Context(), h.DB, req.PathValue("id")); match.Status == hub.SetAside {
			return httpd.Page{Redirect: "/matches/" + match.ID}, nil
		}
		return httpd.Page{}, err
	}
	report, err := archive.Report(req.Context(), h.DB, result.ID)
	if errors.Is(err, archive.ErrNotFound) {
		err = nil // a result outlasts its replay, which holds the statistics
	}
	return httpd.Page{
		Template: "moat/honours/result", Title: req.T("result.title"), Data: map[string]any{"Result": result, "HasReplay": report != nil},
		Boot: map[string]any{"result": result, "report": report, "praises": results.Praises},
	}, err
}

func (h resultRoutes) profilePage(req *httpd.Request) (httpd.Page, error) {
	ctx := req.Context()
	profile, err := results.ProfileOf(ctx, h.DB, account.ID(req.PathValue("id")))
	if err != nil {
		return httpd.Page{}, err
	}
	history, err := results.HistoryOf(ctx, h.DB, profile.Player.ID, req.User.ID, 0)
	if err != nil {
		return httpd.Page{}, err
	}
	trophies, err := tournament.Trophies(ctx, h.DB, profile.Player.ID, req.User.ID)
	if err != nil {
		return httpd.Page{}, err
	}
	tie, err := h.tie(ctx, req.User, profile.Player)
	return httpd.Page{
		Template: "moat/honours/profile", Title: profile.Player.Name,
		Data: map[string]any{"Profile": profile, "Tie": tie, "Trophies": trophies},
		Boot: map[string]any{"profile": profile, "history": history},
	}, err
}

// tie names what a viewer is to a player. It is empty when the one cannot approach the other.
func (h resultRoutes) tie(ctx context.Context, viewer, player account.User) (string, error) {
	if viewer.ID == "" || viewer.ID == player.ID || viewer.Guest || player.Guest || player.Banned {
		return "", nil
	}
	contacts, err := social.ContactsOf(ctx, h.DB, viewer.ID)
	isPlayer := func(other presence.Player) bool { return other.ID == player.ID }
	switch {
	case slices.ContainsFunc(contacts.Blocked, isPlayer):
		return "blocked", err
	case slices.ContainsFunc(contacts.Friends, func(friend social.Friend) bool { return isPlayer(friend.Player) }):
		return "friend", err
	case slices.ContainsFunc(contacts.Incoming, isPlayer):
		return "incoming", err
	case slices.ContainsFunc(contacts.Outgoing, isPlayer):
		return "outgoing", err
	}
	return "none", err
}
