package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packtest"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func ownedPack(t *testing.T, s scene) string {
	return must.Get(s.App.Catalogue.Add(t.Context(), s.Owner.User.ID, generate.Default())).Key
}

func packForm(t *testing.T, _ scene) call {
	body, kind := packtest.Form(t, "", packtest.File("riders.csv", packtest.Riders))
	return call{Body: body, ContentType: kind}
}

// racedCareer has run its first race.
func racedCareer(t *testing.T, s scene) string {
	id := soloCareer(t, s)
	s.Owner.OK(t, "POST", servertest.DraftPath(id)+"/season/pace", object{"race": 0, "pace": "race"})
	return id
}

var _ = allow(map[string]accessRule{
	"GET /echelon/{id}/season":                         {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/season":              {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/season/revision":     {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/season/races/{race}": {owner, on(racedCareer, nil, 0)},
	"PUT /api/echelon/drafts/{id}/season/lineup":       {owner, on(soloCareer, map[string]any{"race": 0, "riders": []int{}})},
	"POST /api/echelon/drafts/{id}/season/pace":        {owner, on(soloCareer, map[string]any{"race": 0, "pace": "race"})},
	"POST /api/echelon/drafts/{id}/season/hurry":       {owner, on(soloCareer, map[string]any{"race": 0})},

	"GET /echelon/packs":        {everyone, nil},
	"GET /api/packs":            {everyone, nil},
	"POST /api/packs":           {players, packForm},
	"POST /api/packs/preview":   {players, packForm},
	"GET /api/packs/{key}/file": {owner, on(ownedPack, nil)},
	"DELETE /api/packs/{key}":   {owner, on(ownedPack, nil)},
})
