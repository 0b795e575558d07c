// Package moatweb serves Moat's pages and its part of the API: matches, the world, tunings, results and reports.
package moatweb

import (
	"errors"
	"net/http"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

var (
	errNotOver  = fault.NotFound("replayNotReady", "this match is still being played: its replay opens when it ends")
	errVoid     = fault.NotFound("matchVoid", "this match was called off, and left no replay")
	errSetAside = fault.NotFound("matchSetAside", "this match kept failing on the server, and was set aside")
)

type routes struct {
	db      *store.DB
	matches *hub.Hub
}

// MountMatches adds the routes.
func MountMatches(r *httpd.Router, db *store.DB, matches *hub.Hub) {
	h := routes{db, matches}
	r.Page(httpd.Route{Pattern: "GET /matches/{id}", Access: httpd.Public}, h.match)
	r.Page(httpd.Route{Pattern: "GET /matches/{id}/replay", Access: httpd.Public}, h.replay)
	r.Page(httpd.Route{Pattern: "GET /replays", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		return httpd.Page{Template: "moat/replays/list", Title: req.T("nav.replays"), Boot: map[string]int{"maxBytes": replay.MaxFileBytes}}, nil
	})
}

func (h routes) find(req *httpd.Request) (hub.Match, error) {
	match, err := h.matches.Find(req.Context(), h.db, req.PathValue("id"))
	switch {
	case err != nil:
		return hub.Match{}, err
	case match.Game != rts.Rules{}.Name():
		return hub.Match{}, hub.ErrNotFound
	case match.Status == hub.Void && !match.CalledOff():
		return hub.Match{}, errVoid
	}
	return match, nil
}

func (h routes) match(req *httpd.Request) (httpd.Page, error) {
	match, err := h.find(req)
	if errors.Is(err, hub.ErrNotFound) && tutorial.IsLessonID(req.PathValue("id")) {
		// A lesson is deleted when the next starts, but stays in the browser's history.
		return httpd.Page{Redirect: "/tutorial"}, nil
	}
	if err != nil {
		return httpd.Page{}, err
	}
	if match.Status == hub.SetAside {
		return h.setAside(req, match)
	}
	if match.CalledOff() {
		return httpd.Page{Template: "moat/called_off", Title: req.T("moat.calledOff.title"), Data: match}, nil
	}
	if match.Status == hub.Finished {
		return httpd.Page{Redirect: "/matches/" + match.ID + "/result"}, nil
	}
	players := make([]replay.Participant, len(match.Seats))
	for i, seat := range match.Seats {
		players[i] = replay.Participant{Name: seat.Name, Bot: seat.Bot, Side: seat.Side, Team: seat.Team}
	}
	return matchPage("Moat", "match", match.ID, players), nil
}

func (h routes) replay(req *httpd.Request) (httpd.Page, error) {
	summary, err := archive.Describe(req.Context(), h.db, req.PathValue("id"))
	if err != nil {
		switch match, _ := h.find(req); match.Status {
		case hub.Live:
			return httpd.Page{}, errNotOver
		case hub.SetAside:
			return h.setAside(req, match)
		default:
			return httpd.Page{}, err
		}
	}
	if summary.Game != (rts.Rules{}).Name() {
		return httpd.Page{}, archive.ErrNotFound
	}
	return matchPage(req.T("moat.replay.title"), "replay", summary.ID, summary.Participants), nil
}

// setAside says why a match was stopped, and leads to what was saved of it.
func (h routes) setAside(req *httpd.Request, match hub.Match) (httpd.Page, error) {
	_, err := archive.Describe(req.Context(), h.db, match.ID)
	if err != nil && !errors.Is(err, archive.ErrNotFound) {
		return httpd.Page{}, err
	}
	if err != nil && !match.Damaged {
		return httpd.Page{}, errSetAside
	}
	return httpd.Page{
		Template: "moat/set_aside", Title: req.T("moat.setAside.title"), Status: http.StatusNotFound,
		Data: map[string]any{"ID": match.ID, "Damaged": match.Damaged, "HasReplay": err == nil},
	}, nil
}

func matchPage(title, kind, id string, players []replay.Participant) httpd.Page {
	return httpd.Page{
		Template: "moat/match", Title: title, Bare: true,
		Boot: map[string]any{"kind": kind, "id": id, "players": append([]replay.Participant{}, players...)},
	}
}
