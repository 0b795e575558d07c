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

func ownTargets(t *testing.T, s scene) call {
	id := soloCareer(t, s)
	planning := servertest.Ask[struct{ Riders []struct{ Rider int } }](t, s.Owner, "GET", servertest.DraftPath(id)+"/season/planning", nil)
	return call{Params: []any{id}, Body: object{"rider": planning.Riders[0].Rider, "races": []int{0}}}
}

var _ = allow(map[string]accessRule{
	"GET /echelon/{id}/season":                         {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/season":              {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/season/revision":     {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/season/races/{race}": {owner, on(racedCareer, nil, 0)},
	"PUT /api/echelon/drafts/{id}/season/lineup":       {owner, on(soloCareer, map[string]any{"race": 0, "riders": []int{}})},
	"POST /api/echelon/drafts/{id}/season/pace":        {owner, on(soloCareer, map[string]any{"race": 0, "pace": "race"})},
	"POST /api/echelon/drafts/{id}/season/hurry":       {owner, on(soloCareer, map[string]any{"race": 0})},

	"GET /echelon/{id}/season/races/{race}/stages/{stage}":                   {owner, on(soloCareer, nil, 0, 0)},
	"GET /api/echelon/drafts/{id}/season/races/{race}/stages/{stage}":        {owner, on(soloCareer, nil, 0, 0)},
	"GET /api/echelon/drafts/{id}/season/races/{race}/stages/{stage}/replay": {owner, on(racedCareer, nil, 0, 0)},
	"GET /api/echelon/drafts/{id}/season/planning":                           {owner, on(soloCareer, nil)},
	"PUT /api/echelon/drafts/{id}/season/plan":                               {owner, on(soloCareer, map[string]any{"race": 0, "stage": 0, "plan": object{"tactic": "break"}})},
	"PUT /api/echelon/drafts/{id}/season/targets":                            {owner, ownTargets},

	"GET /echelon/packs":        {everyone, nil},
	"GET /api/packs":            {everyone, nil},
	"POST /api/packs":           {players, packForm},
	"POST /api/packs/preview":   {players, packForm},
	"GET /api/packs/{key}/file": {owner, on(ownedPack, nil)},
	"DELETE /api/packs/{key}":   {owner, on(ownedPack, nil)},
})
