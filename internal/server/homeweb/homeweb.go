// Package homeweb serves the home page, and starts matches against bots.
package homeweb

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/ops/retention"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

const (
	listedMatches = 100
	// inSight is how many unfinished things are shown unfolded, which leaves Play on the first screen.
	inSight = 2
	// setAsideShown is how long the page tells of a match that was set aside.
	setAsideShown = 14 * 24 * time.Hour
)

var newMatches = httpd.Limit{Name: "matches against bots", Burst: 30, Every: 10 * time.Second}

// Unfinished is something that a player can go back to.
type Unfinished struct {
	Title, Detail string
	// Icon is a symbol of icons.svg.
	Icon    string
	Started time.Time
	Address string
	// Deletion, if set, is the API's address for deleting it.
	Deletion string
	// Urgent marks a match in which other people are waiting.
	Urgent bool
	// SetAside marks a match that cannot be resumed, and whose page says why.
	SetAside bool
}

// Home is the home page.
type Home struct {
	db       *store.DB
	launcher *moat.Launcher
	kept     retention.Policy
	echelon  *echelon.Service
}

// Mount adds the routes.
func Mount(r *httpd.Router, db *store.DB, launcher *moat.Launcher, drafts *echelon.Service, kept retention.Policy) {
	h := &Home{db: db, launcher: launcher, echelon: drafts, kept: kept}
	r.Page(httpd.Route{Pattern: "GET /{$}", Access: httpd.Public}, h.page)
	httpd.API(r, httpd.Route{Pattern: "POST /api/moat/matches", Access: httpd.Guest, Limit: newMatches, Summary: "Start a match of Moat against bots"}, h.start)
}

type started struct {
	ID string `json:"id"`
}

func (h *Home) start(ctx context.Context, user account.User, in *struct{ Body moat.Solo }) (started, error) {
	id, err := h.launcher.StartSolo(ctx, h.db, user.ID, in.Body)
	return started{id}, err
}

func (h *Home) page(req *httpd.Request) (httpd.Page, error) {
	unfinished, err := h.unfinished(req)
	if err != nil {
		return httpd.Page{}, err
	}
	tunings, err := tuning.Offered(req.Context(), h.db)
	shown := min(len(unfinished), inSight)
	return httpd.Page{Template: "site/home/home", Data: map[string]any{
		"Unfinished": unfinished, "InSight": unfinished[:shown], "Older": unfinished[shown:], "Tunings": tunings,
		"KeptUntil": h.kept.GuestKeptUntil(req.User), "UnfinishedKeptUntil": h.kept.UnfinishedKeptUntil(req.User),
		"Races": moat.Races, "Bots": moat.Bots, "DefaultBot": moat.DefaultBot, "Sizes": moat.Sizes, "DefaultSize": rts.DefaultSize,
	}}, err
}

func (h *Home) unfinished(req *httpd.Request) ([]Unfinished, error) {
	if req.User.ID == "" {
		return nil, nil
	}
	matches, err := h.moatMatches(req)
	if err != nil {
		return nil, err
	}
	drafts, err := h.drafts(req)
	all := slices.Concat(matches, drafts)
	slices.SortStableFunc(all, func(a, b Unfinished) int { return b.Started.Compare(a.Started) })
	return all, err
}

func (h *Home) moatMatches(req *httpd.Request) ([]Unfinished, error) {
	filter := hub.Filter{Account: req.User.ID, Game: moat.Game, Status: hub.Live, Limit: listedMatches}
	live, liveErr := h.launcher.Hub.Matches(req.Context(), h.db, filter)
	filter.Status = hub.SetAside
	setAside, err := h.launcher.Hub.Matches(req.Context(), h.db, filter)
	setAside = slices.DeleteFunc(setAside, func(match hub.Match) bool { return h.launcher.Clock.Now().Sub(match.Ended) > setAsideShown })
	var list []Unfinished
	for _, match := range slices.Concat(live, setAside) {
		if own := match.SeatOf(req.User.ID); own >= 0 && (!match.Seats[own].Out || match.Policy == table.Solo) {
			list = append(list, describe(req, match, match.Seats[own]))
		}
	}
	return list, errors.Join(liveErr, err)
}

func describe(req *httpd.Request, match hub.Match, own hub.Seat) Unfinished {
	var opponents []string
	for _, seat := range match.Seats {
		switch {
		case seat.Team == own.Team:
		case seat.Bot != "":
			opponents = append(opponents, req.T("home.botName", "level", req.T("bot."+seat.Bot)))
		default:
			opponents = append(opponents, cmp.Or(seat.Name, req.T("common.deletedPlayer")))
		}
	}
	entry := Unfinished{Title: "Moat", Icon: "swords", Started: match.Created, Address: "/matches/" + match.ID, Urgent: match.Policy != table.Solo}
	if match.Labels["mode"] == "tutorial" {
		entry.Title, entry.Icon = req.T("nav.tutorial"), "book"
	} else if len(opponents) > 0 {
		entry.Title = req.T("home.against", "names", strings.Join(opponents, ", "))
	}
	if tile, forTile := match.Labels["tile"]; forTile {
		entry.Detail = req.T("tile." + tile)
		if match.Labels[world.DisplacedLabel] != "" {
			entry.Detail = req.T("home.displaced", "tile", entry.Detail)
		}
	} else if size, known := match.Labels["size"]; known {
		entry.Detail = size + "×" + size
	}
	if match.Status == hub.SetAside {
		entry.Detail, entry.SetAside, entry.Urgent = req.T("home.setAside"), true, false
	} else if match.Policy == table.Solo {
		entry.Deletion = "/api/matches/" + match.ID
	}
	return entry
}

func (h *Home) drafts(req *httpd.Request) (items []Unfinished, err error) {
	kept, err := h.echelon.List(req.Context(), req.User.ID)
	for _, summary := range kept {
		detail := req.T("echelon.stage."+string(summary.Stage)) + " · " + summary.Pack
		if summary.Origin == packs.Uploaded {
			detail += " (" + req.T("packs.origin.uploaded") + ")"
		}
		items = append(items, Unfinished{
			Title: cmp.Or(summary.Team, "Echelon"), Detail: detail,
			Icon: "bicycle", Started: summary.Updated, Address: "/echelon/" + summary.ID,
			Urgent: summary.Stage == echelon.Drafting && summary.People > 1,
		})
	}
	return items, err
}
