package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/packs/generate"
	"github.com/rejeu/rejeu/internal/packs/packtest"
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

var _ = allow(map[string]accessRule{
	"GET /echelon/packs":        {everyone, nil},
	"GET /api/packs":            {everyone, nil},
	"POST /api/packs":           {players, packForm},
	"POST /api/packs/preview":   {players, packForm},
	"GET /api/packs/{key}/file": {owner, ownedPack("/file")},
	"DELETE /api/packs/{key}":   {owner, ownedPack("")},
})
