package server_test

import (
	"regexp"
	"testing"

	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/store"
)

type object = map[string]any

var _ = allow(map[string]accessRule{
	"GET /{$}":              {everyone, nil},
	"GET /healthz":          {everyone, nil},
	"GET /api/openapi.json": {everyone, nil},
	"GET /assets/{file}": {everyone, func(t *testing.T, s scene) call {
		return call{Params: []any{regexp.MustCompile(`/assets/([^"]+\.js)`).FindStringSubmatch(s.Owner.OK(t, "GET", "/", nil).Body)[1]}}
	}},
	"POST /api/moat/matches": {players, with(object{"size": 32})},

	"GET /welcome":        {everyone, nil},
	"GET /signin":         {everyone, nil},
	"GET /signup":         {everyone, nil},
	"GET /account":        {players, nil},
	"POST /api/guests":    {everyone, nil},
	"GET /api/session":    {everyone, nil},
	"DELETE /api/session": {everyone, nil},
	"POST /api/session": {everyone, func(_ *testing.T, s scene) call {
		return call{Body: object{"name": s.Owner.User.Name, "password": accounttest.Password}}
	}},
	"POST /api/accounts": {stranger | guest, func(*testing.T, scene) call {
		return call{Body: object{"name": store.NewID(), "password": accounttest.Password}}
	}},
	"GET /api/me":          {players, nil},
	"GET /api/me/export":   {players, nil},
	"DELETE /api/me":       {players, with(object{"password": accounttest.Password})},
	"PUT /api/me/name":     {owner, func(_ *testing.T, s scene) call { return call{Body: object{"name": s.Owner.User.Name}} }},
	"PUT /api/me/password": {accounts, with(object{"current": accounttest.Password, "new": "another secret"})},
	"PUT /api/me/bot":      {accounts, with(object{"bot": true})},
	"GET /api/me/tokens":   {accounts, nil},
	"POST /api/me/tokens":  {accounts, with(object{"label": "bot"})},
	"DELETE /api/me/tokens/{id}": {owner, func(t *testing.T, s scene) call {
		return call{Params: []any{s.Owner.Create(t, "/api/me/tokens", object{"label": "bot"})}}
	}},

	"GET /admin":                         {admin, nil},
	"GET /api/admin/players":             {admin, nil},
	"PUT /api/admin/players/{id}/ban":    {admin, on(ownersAccount, nil)},
	"DELETE /api/admin/players/{id}/ban": {admin, on(ownersAccount, nil)},
	"PUT /api/admin/players/{id}/name": {admin, func(_ *testing.T, s scene) call {
		return call{Params: []any{s.Owner.User.ID}, Body: object{"name": store.NewID()}}
	}},
	"POST /api/admin/players/{id}/password": {admin, on(ownersAccount, nil)},

	"GET /api/admin/invitations":         {admin, nil},
	"POST /api/admin/invitations":        {admin, with(object{"uses": 1, "days": 1})},
	"DELETE /api/admin/invitations/{id}": {admin, at("unknown")},

	"GET /gallery":                   {everyone, nil},
	"GET /manual":                    {everyone, nil},
	"GET /api/tunings":               {everyone, nil},
	"GET /api/tunings/{number}":      {everyone, at(2)},
	"GET /api/tunings/{number}/file": {everyone, at(0)},
	"GET /admin/tunings":             {admin, nil},
	"GET /admin/tunings/{number}":    {admin, at(2)},
	"GET /api/admin/tunings":         {admin, nil},
	"POST /api/admin/tunings":        {admin, with(object{"name": "tougher", "values": object{"melee.hp": 120}})},
	"POST /api/admin/tunings/import": {admin, with("melee.hp = 120")},

	"POST /api/admin/tunings/{number}/activation": {admin, at(1)},

	"GET /world":                  {everyone, nil},
	"GET /world/{tile}":           {everyone, at(3)},
	"GET /world/{tile}/{picture}": {everyone, at(3, "elves.png")},
	"GET /api/world":              {everyone, nil},
	"GET /api/world/{tile}":       {everyone, at(3)},
})
