package server_test

import (
	"regexp"
	"testing"

	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/store"
)

var _ = allow(map[string]accessRule{
	"GET /{$}":              {everyone, nil},
	"GET /healthz":          {everyone, nil},
	"GET /api/openapi.json": {everyone, nil},
	"GET /assets/{file}": {everyone, func(t *testing.T, s scene) call {
		return call{Path: regexp.MustCompile(`/assets/[^"]+\.js`).FindString(s.Owner.OK(t, "GET", "/", nil).Body)}
	}},

	"GET /welcome":        {everyone, nil},
	"POST /api/guests":    {everyone, nil},
	"GET /api/me":         {players, nil},
	"DELETE /api/session": {everyone, nil},
	"POST /api/session": {everyone, func(_ *testing.T, s scene) call {
		return call{Body: map[string]any{"name": s.Owner.User.Name, "password": accounttest.Password}}
	}},
	"POST /api/accounts": {stranger | guest, func(*testing.T, scene) call {
		return call{Body: map[string]any{"name": store.NewID(), "password": accounttest.Password}}
	}},
})
