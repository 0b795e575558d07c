package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

const (
	draftAPI  = "/api/echelon/drafts/"
	draftPage = "/echelon/"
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
	s.Owner.OK(t, "POST", draftAPI+id+"/launch", nil)
	return id
}

func onDraft(create func(*testing.T, scene) string, prefix, suffix string, body any) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call { return call{Path: prefix + create(t, s) + suffix, Body: body} }
}

var _ = allow(map[string]accessRule{
	"GET /echelon":             {everyone, nil},
	"GET /echelon/{id}":        {owner, onDraft(soloDraftLobby, draftPage, "", nil)},
	"GET /echelon/{id}/setup":  {players, onDraft(liveDraftLobby, draftPage, "/setup", nil)},
	"GET /echelon/{id}/draft":  {owner, onDraft(runningDraft, draftPage, "/draft", nil)},
	"GET /echelon/{id}/career": {owner, onDraft(soloCareer, draftPage, "/career", nil)},
	"GET /echelon/{id}/report": {owner, onDraft(soloCareer, draftPage, "/report", nil)},

	"GET /api/echelon/drafts":                 {players, nil},
	"POST /api/echelon/drafts":                {players, with(map[string]any{"pack": "default"})},
	"GET /api/echelon/drafts/{id}":            {owner, onDraft(soloDraftLobby, draftAPI, "", nil)},
	"GET /api/echelon/drafts/{id}/stage":      {players, onDraft(liveDraftLobby, draftAPI, "/stage", nil)},
	"POST /api/echelon/drafts/{id}/members":   {players, onDraft(liveDraftLobby, draftAPI, "/members", nil)},
	"POST /api/echelon/drafts/{id}/open":      {owner, onDraft(liveDraftLobby, draftAPI, "/open", nil)},
	"POST /api/echelon/drafts/{id}/redraw":    {owner, onDraft(joinedDraftLobby, draftAPI, "/redraw", nil)},
	"POST /api/echelon/drafts/{id}/launch":    {owner, onDraft(joinedDraftLobby, draftAPI, "/launch", nil)},
	"GET /api/echelon/drafts/{id}/room":       {owner, onDraft(runningDraft, draftAPI, "/room", nil)},
	"GET /api/echelon/drafts/{id}/career":     {owner, onDraft(soloCareer, draftAPI, "/career", nil)},
	"GET /api/echelon/drafts/{id}/squads.csv": {owner, onDraft(soloCareer, draftAPI, "/squads.csv", nil)},

	"GET /api/echelon/drafts/{id}/file": {owner, onDraft(soloCareer, draftAPI, "/file", nil)},
	"POST /api/echelon/drafts/import": {players, func(t *testing.T, s scene) call {
		return call{Body: s.Owner.OK(t, "GET", draftAPI+soloCareer(t, s)+"/file", nil).Body}
	}},

	"PUT /api/echelon/drafts/{id}/order": {owner, onDraft(joinedDraftLobby, draftAPI, "/order", map[string]any{"groups": []any{}})},
	"PUT /api/echelon/drafts/{id}/team":  {owner, onDraft(liveDraftLobby, draftAPI, "/team", map[string]any{"team": generate.Default().Teams[9].ID})},
	"PUT /api/echelon/drafts/{id}/settings": {owner, onDraft(joinedDraftLobby, draftAPI, "/settings",
		echelon.Settings{Mode: "pro", Order: "snake", Policy: "careful", Level: "low"})},
	"PUT /api/echelon/drafts/{id}/founding": {owner, func(t *testing.T, s scene) call {
		path := draftAPI + liveDraftLobby(t, s)
		var lobby echelon.Lobby
		s.Owner.OK(t, "GET", path, nil).Into(t, &lobby)
		return call{Path: path + "/founding", Body: map[string]any{
			"division": "elite", "focus": "gc", "titles": lobby.Brands[:1], "template": "{1}", "code": "MINE",
			"colours": []string{"#000000", "#ffffff"}, "country": "FR",
		}}
	}},
	"DELETE /api/echelon/drafts/{id}/members/{account}": {owner, func(t *testing.T, s scene) call {
		return call{Path: draftAPI + joinedDraftLobby(t, s) + "/members/" + string(s.Owner.User.ID)}
	}},
})
