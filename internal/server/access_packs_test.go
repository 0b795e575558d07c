package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packtest"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func ownedPack(suffix string) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		entry, err := s.App.Catalogue.Add(t.Context(), s.Owner.User.ID, generate.Default())
		if err != nil {
			t.Fatal(err)
		}
		return call{Path: "/api/packs/" + entry.Key + suffix}
	}
}

func packForm(t *testing.T, _ scene) call {
	body, kind := packtest.Form(t, "", packtest.File("riders.csv", packtest.Riders))
	return call{Body: body, ContentType: kind}
}

// onSeason gives a career whose first race has been run, if raced.
func onSeason(suffix string, raced bool, body any) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		path := servertest.DraftPath(servertest.Career(t, "default", s.Owner)) + "/season"
		if raced {
			s.Owner.OK(t, "POST", path+"/pace", map[string]any{"race": 0, "pace": "race"})
		}
		return call{Path: path + suffix, Body: body}
	}
}

var _ = allow(map[string]accessRule{
	"GET /echelon/{id}/season":                         {owner, onDraft(soloCareer, draftPage, "/season", nil)},
	"GET /api/echelon/drafts/{id}/season":              {owner, onSeason("", false, nil)},
	"GET /api/echelon/drafts/{id}/season/revision":     {owner, onSeason("/revision", false, nil)},
	"GET /api/echelon/drafts/{id}/season/races/{race}": {owner, onSeason("/races/0", true, nil)},
	"PUT /api/echelon/drafts/{id}/season/lineup":       {owner, onSeason("/lineup", false, map[string]any{"race": 0, "riders": []int{}})},
	"POST /api/echelon/drafts/{id}/season/pace":        {owner, onSeason("/pace", false, map[string]any{"race": 0, "pace": "race"})},
	"POST /api/echelon/drafts/{id}/season/hurry":       {owner, onSeason("/hurry", false, map[string]any{"race": 0})},

	"GET /echelon/packs":        {everyone, nil},
	"GET /api/packs":            {everyone, nil},
	"POST /api/packs":           {players, packForm},
	"POST /api/packs/preview":   {players, packForm},
	"GET /api/packs/{key}/file": {owner, ownedPack("/file")},
	"DELETE /api/packs/{key}":   {owner, ownedPack("")},
})
