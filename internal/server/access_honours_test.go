package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/bugreport"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// createDuel makes a private match between two people, which needs neither to be there.
func createDuel(t *testing.T, s *servertest.Server, first, second *servertest.Client, labels map[string]string) string {
	t.Helper()
	return must.Get(s.App.Hub.Create(t.Context(), s.App.DB, hub.Spec{
		Game: "moat", Setup: smallMoatSetup(), Policy: table.PlayOn, Labels: labels,
		Seats: []hub.Seat{{Account: first.User.ID, Name: first.User.Name}, {Account: second.User.ID, Name: second.User.Name, Side: 1, Team: 1}},
	}))
}

func concede(t *testing.T, loser *servertest.Client, match string) string {
	t.Helper()
	tab := loser.Seat(t, match)
	tab.Await("view")
	resign(tab)
	return match
}

// wonDuel gives a match that the owner won against the rival. Its id is its link.
func wonDuel(t *testing.T, s scene, rival *servertest.Client) string {
	return concede(t, rival, createDuel(t, s.Server, s.Owner, rival, nil))
}

func finishedMatch(t *testing.T, s scene) string { return wonDuel(t, s, s.Guest(t)) }

func praiseRival(t *testing.T, s scene) call {
	rival := s.Guest(t)
	return call{Params: []any{wonDuel(t, s, rival)}, Body: object{"to": rival.User.ID, "name": "fairPlay"}}
}

func complaintOf(t *testing.T, s scene) bugreport.Complaint {
	t.Helper()
	return bugreport.Complaint{Text: markup, Match: startSoloMoat(t, s.Server, s.Owner), Tick: 1}
}

func fileReport(t *testing.T, s scene) string {
	t.Helper()
	return must.Get(s.App.BugReports.File(t.Context(), s.Owner.User.ID, complaintOf(t, s)))
}

var _ = allow(map[string]accessRule{
	"GET /matches/{id}/result":      {everyone, on(finishedMatch, nil)},
	"GET /api/matches/{id}/result":  {everyone, on(finishedMatch, nil)},
	"POST /api/matches/{id}/praise": {owner, praiseRival},
	"GET /players/{id}":             {everyone, on(ownersAccount, nil)},
	"GET /api/players/{id}":         {everyone, on(ownersAccount, nil)},
	"GET /api/players/{id}/matches": {everyone, on(ownersAccount, nil)},

	"POST /api/reports":                     {players, func(t *testing.T, s scene) call { return call{Body: complaintOf(t, s)} }},
	"GET /api/admin/reports":                {admin, nil},
	"PUT /api/admin/reports/{id}/closed":    {admin, on(fileReport, nil)},
	"DELETE /api/admin/reports/{id}/closed": {admin, on(fileReport, nil)},
	"GET /admin/reports": {admin, func(t *testing.T, s scene) call {
		fileReport(t, s)
		return call{}
	}},
})
