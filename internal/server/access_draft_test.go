package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// Each of these makes a draft of the owner's, and gives its id.

func soloDraftLobby(t *testing.T, s scene) string {
	return servertest.DraftLobby(t, "default", s.Owner)
}
func soloCareer(t *testing.T, s scene) string { return servertest.Career(t, "default", s.Owner) }

func liveDraftLobby(t *testing.T, s scene) string {
	return servertest.DraftLobby(t, "default", s.Owner, s.Guest(t))
}

// joinedDraftLobby has the caller as a member, which is not enough for what only a host may do.
func joinedDraftLobby(t *testing.T, s scene) string {
	if s.Caller == s.Owner || s.Caller.User.ID == "" {
		return liveDraftLobby(t, s)
	}
	return servertest.DraftLobby(t, "default", s.Owner, s.Caller)
}

func runningDraft(t *testing.T, s scene) string {
	id := liveDraftLobby(t, s)
	s.Owner.OK(t, "POST", servertest.DraftPath(id)+"/launch", nil)
	return id
}

var _ = allow(map[string]accessRule{
	"GET /echelon":             {everyone, nil},
	"GET /echelon/{id}":        {owner, on(soloDraftLobby, nil)},
	"GET /echelon/{id}/setup":  {players, on(liveDraftLobby, nil)},
	"GET /echelon/{id}/draft":  {owner, on(runningDraft, nil)},
	"GET /echelon/{id}/career": {owner, on(soloCareer, nil)},
	"GET /echelon/{id}/report": {owner, on(soloCareer, nil)},

	"GET /api/echelon/drafts":                 {players, nil},
	"POST /api/echelon/drafts":                {players, with(map[string]any{"pack": "default"})},
	"GET /api/echelon/drafts/{id}":            {owner, on(soloDraftLobby, nil)},
	"GET /api/echelon/drafts/{id}/stage":      {players, on(liveDraftLobby, nil)},
	"POST /api/echelon/drafts/{id}/members":   {players, on(liveDraftLobby, nil)},
	"POST /api/echelon/drafts/{id}/open":      {owner, on(liveDraftLobby, nil)},
	"POST /api/echelon/drafts/{id}/redraw":    {owner, on(joinedDraftLobby, nil)},
	"POST /api/echelon/drafts/{id}/launch":    {owner, on(joinedDraftLobby, nil)},
	"GET /api/echelon/drafts/{id}/room":       {owner, on(runningDraft, nil)},
	"GET /api/echelon/drafts/{id}/career":     {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/squads.csv": {owner, on(soloCareer, nil)},

	"GET /api/echelon/drafts/{id}/file": {owner, on(soloCareer, nil)},
	"POST /api/echelon/drafts/import": {players, func(t *testing.T, s scene) call {
		return call{Body: s.Owner.OK(t, "GET", servertest.DraftPath(soloCareer(t, s))+"/file", nil).Body}
	}},

	"PUT /api/echelon/drafts/{id}/order": {owner, on(joinedDraftLobby, map[string]any{"groups": []any{}})},
	"PUT /api/echelon/drafts/{id}/team":  {owner, on(liveDraftLobby, map[string]any{"team": generate.Default().Teams[9].ID})},
	"PUT /api/echelon/drafts/{id}/settings": {owner, on(joinedDraftLobby,
		echelon.Settings{Mode: "pro", Order: "snake", Policy: "careful", Level: "low"})},
	"PUT /api/echelon/drafts/{id}/founding": {owner, func(t *testing.T, s scene) call {
		id := liveDraftLobby(t, s)
		lobby := read[echelon.Lobby](t, s.Owner, servertest.DraftPath(id))
		return call{Params: []any{id}, Body: map[string]any{
			"division": "elite", "focus": "gc", "titles": lobby.Brands[:1], "template": "{1}", "code": "MINE",
			"colours": []string{"#000000", "#ffffff"}, "country": "FR",
		}}
	}},
	"DELETE /api/echelon/drafts/{id}/members/{account}": {owner, func(t *testing.T, s scene) call {
		return call{Params: []any{joinedDraftLobby(t, s), s.Owner.User.ID}}
	}},
})
