package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/bugreport"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// createDuel makes a private match between two people, which needs neither to be there.
func createDuel(t *testing.T, s *servertest.Server, first, second *servertest.Client, labels map[string]string) string {
	t.Helper()
	id, err := s.App.Hub.Create(t.Context(), s.App.DB, hub.Spec{
		Game: "moat", Setup: smallMoatSetup(t), Policy: table.PlayOn, Labels: labels,
		Seats: []hub.Seat{{Account: first.User.ID, Name: first.User.Name}, {Account: second.User.ID, Name: second.User.Name, Side: 1, Team: 1}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func concede(t *testing.T, loser *servertest.Client, match string) string {
	t.Helper()
	tab := openTab(t, loser, "/api/matches/"+match+"/socket")
	tab.Await("view")
	tab.Ask(protocol.Resign)
	tab.Await("end")
	return match
}

// onResult prepares a call on a match that the owner won. Its id is its link.
func onResult(prefix, suffix string) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		rival := s.Guest(t)
		match := concede(t, rival, createDuel(t, s.Server, s.Owner, rival, nil))
		if suffix == "/praise" {
			return call{Path: prefix + match + suffix, Body: map[string]any{"to": rival.User.ID, "name": "fairPlay"}}
		}
		return call{Path: prefix + match + suffix}
	}
}

func onProfile(prefix, suffix string) func(*testing.T, scene) call {
	return func(_ *testing.T, s scene) call { return call{Path: prefix + string(s.Owner.User.ID) + suffix} }
}

func complaintOf(t *testing.T, s scene) bugreport.Complaint {
	t.Helper()
	return bugreport.Complaint{Text: markup, Match: startSoloMoat(t, s.Server, s.Owner), Tick: 1}
}

func fileReport(t *testing.T, s scene) string {
	t.Helper()
	id, err := s.App.BugReports.File(t.Context(), s.Owner.User.ID, complaintOf(t, s))
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func onReport(t *testing.T, s scene) call {
	return call{Path: "/api/admin/reports/" + fileReport(t, s) + "/closed"}
}

var _ = allow(map[string]accessRule{
	"GET /matches/{id}/result":      {everyone, onResult("/matches/", "/result")},
	"GET /api/matches/{id}/result":  {everyone, onResult("/api/matches/", "/result")},
	"POST /api/matches/{id}/praise": {owner, onResult("/api/matches/", "/praise")},
	"GET /players/{id}":             {everyone, onProfile("/players/", "")},
	"GET /api/players/{id}":         {everyone, onProfile("/api/players/", "")},
	"GET /api/players/{id}/matches": {everyone, onProfile("/api/players/", "/matches")},

	"POST /api/reports":                     {players, func(t *testing.T, s scene) call { return call{Body: complaintOf(t, s)} }},
	"GET /api/admin/reports":                {admin, nil},
	"PUT /api/admin/reports/{id}/closed":    {admin, onReport},
	"DELETE /api/admin/reports/{id}/closed": {admin, onReport},
	"GET /admin/reports": {admin, func(t *testing.T, s scene) call {
		fileReport(t, s)
		return call{}
	}},
})
