package opsweb

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

type matchQuery struct {
	Over   bool      `query:"over" doc:"Lists the matches that are over, and not the live ones."`
	Text   string    `query:"q" maxLength:"300" doc:"An account's name, a player's ID, or a match's ID or link. Without it, solo matches are left out."`
	Before time.Time `query:"before" doc:"Gives the next page: the last match's time of creation."`
}

func (s Services) listMatches(ctx context.Context, _ account.User, in *matchQuery) ([]hub.Match, error) {
	return s.search(ctx, *in, pageLength)
}

func (s Services) search(ctx context.Context, query matchQuery, limit int) ([]hub.Match, error) {
	text := strings.TrimSpace(query.Text)
	filter := hub.Filter{Over: query.Over, Shared: text == "", Before: query.Before, Limit: limit}
	if !query.Over {
		filter.Status = hub.Live
	}
	if text == "" {
		return s.Hub.Matches(ctx, s.DB, filter)
	}
	player, err := account.FindByIDOrName(ctx, s.DB, text)
	if err == nil {
		filter.Account = player.ID
		return s.Hub.Matches(ctx, s.DB, filter)
	} else if !errors.Is(err, account.ErrUnknown) {
		return nil, err
	}
	match, err := s.Hub.Find(ctx, s.DB, matchIn(text))
	if errors.Is(err, hub.ErrNotFound) {
		return []hub.Match{}, nil
	}
	return []hub.Match{match}, err
}

// matchIn gives the ID in a match's link, and any other text as it is.
func matchIn(text string) string {
	if _, rest, isLink := strings.Cut(text, "/matches/"); isLink {
		return rest[:strings.IndexAny(rest+"/", "/?#")]
	}
	return text
}

type newRuling struct {
	Kind hub.RulingKind `json:"kind" enum:"pause,resume,end,annul"`
}

func (s Services) rule(ctx context.Context, admin account.User, in *httpd.WithBody[newRuling]) (match hub.Match, err error) {
	err = s.DB.Tx(ctx, func(tx *store.Tx) (err error) {
		if err = s.Hub.Rule(ctx, tx, in.ID, in.Body.Kind, admin); err == nil {
			match, err = s.Hub.Find(ctx, tx, in.ID)
		}
		return err
	})
	return match, err
}

// LogRuling is a hook of the hub, so that the log has the rulings of organisers too.
func (s Services) LogRuling(ctx context.Context, tx *store.Tx, match hub.Match, kind hub.RulingKind, referee account.User) error {
	return s.Accounts.Record(ctx, tx, account.Act{Kind: string(kind), Actor: referee.ID, Match: match.ID})
}

// shownMatch is a line of the page.
type shownMatch struct {
	hub.Match
	Teams [][]shownSeat
	// Counted is set if the match moved ratings.
	Counted bool
}

type shownSeat struct {
	hub.Seat
	Won    bool
	Change *rating.Change
}

func (s Services) show(ctx context.Context, match hub.Match) (shownMatch, error) {
	changes, err := rating.Changes(ctx, s.DB, match.ID)
	shown := shownMatch{Match: match, Counted: len(changes) > 0}
	for _, seat := range match.Seats {
		line := shownSeat{Seat: seat, Won: hub.Result{Match: match}.Won(seat)}
		if i := slices.IndexFunc(changes, func(change rating.Change) bool { return change.Account == seat.Account }); i >= 0 {
			line.Change = &changes[i]
		}
		if i := slices.IndexFunc(shown.Teams, func(team []shownSeat) bool { return team[0].Team == seat.Team }); i >= 0 {
			shown.Teams[i] = append(shown.Teams[i], line)
		} else {
			shown.Teams = append(shown.Teams, []shownSeat{line})
		}
	}
	return shown, err
}

func (s Services) matchesPage(over bool) func(*httpd.Request) (httpd.Page, error) {
	return func(req *httpd.Request) (httpd.Page, error) {
		ctx, query := req.Context(), matchQuery{Over: over, Text: req.URL.Query().Get("q")}
		query.Before, _ = time.Parse(time.RFC3339Nano, req.URL.Query().Get("before")) // anything else is the first page
		matches, err := s.search(ctx, query, pageLength+1)
		if err != nil {
			return httpd.Page{}, err
		}
		shown := make([]shownMatch, min(len(matches), pageLength))
		for i := range shown {
			if shown[i], err = s.show(ctx, matches[i]); err != nil {
				return httpd.Page{}, err
			}
		}
		data := map[string]any{"Over": over, "Query": query.Text, "Matches": shown, "Paged": !query.Before.IsZero()}
		if len(matches) > pageLength {
			data["Next"] = matches[pageLength-1].Created.Format(time.RFC3339Nano)
		}
		page := httpd.Page{Template: "site/admin/matches", Title: req.T("admin.results"), Data: data}
		if !over {
			page.Title = req.T("admin.live")
			data["Lobbies"], err = s.Lobbies.ListAll(ctx)
		}
		return page, err
	}
}
