package server_test

import (
	"maps"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// inMarket makes a call on a career of one race, whose market is open.
func inMarket(body func(seasons.Desk) object) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		short := generate.Default().Canonical()
		short.Name, short.Races = "One race", short.Races[:1]
		short.Races[0].Places = 2
		id := servertest.Career(t, must.Get(s.App.Catalogue.Add(t.Context(), s.Owner.User.ID, short)).Key, s.Owner)
		path := servertest.DraftPath(id)
		ended := servertest.Ask[seasons.Overview](t, s.Owner, "POST", path+"/season/pace", object{"race": 0, "pace": "end"})
		desk := servertest.Ask[seasons.Desk](t, s.Owner, "POST", path+"/office/pace", object{"now": ended.Now, "pace": "step"})
		fields := body(desk)
		fields["now"] = desk.Office.Now
		return call{Params: []any{id}, Body: fields}
	}
}

func fixed(fields object) func(seasons.Desk) object {
	return func(seasons.Desk) object { return maps.Clone(fields) }
}

func ownRider(desk seasons.Desk) object { return object{"rider": desk.Squad[0].ID} }

var _ = allow(map[string]accessRule{
	"GET /api/echelon/drafts/{id}/office":         {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/riders":         {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/riders/{rider}": {owner, on(soloCareer, nil, 0)},
	"GET /api/echelon/drafts/{id}/teams/{team}":   {owner, on(soloCareer, nil, 0)},
	"GET /api/echelon/drafts/{id}/transfers":      {owner, on(soloCareer, nil)},
	"GET /api/echelon/drafts/{id}/annals":         {owner, on(soloCareer, nil)},

	"PATCH /api/echelon/drafts/{id}/office":         {owner, inMarket(fixed(object{"training": "flat"}))},
	"POST /api/echelon/drafts/{id}/office/staff":    {owner, inMarket(fixed(object{"part": "renewals"}))},
	"POST /api/echelon/drafts/{id}/office/pace":     {owner, inMarket(fixed(object{"pace": "hold"}))},
	"POST /api/echelon/drafts/{id}/office/hurry":    {owner, inMarket(fixed(object{}))},
	"POST /api/echelon/drafts/{id}/office/scout":    {owner, inMarket(ownRider)},
	"POST /api/echelon/drafts/{id}/office/withdraw": {owner, inMarket(ownRider)},
	"POST /api/echelon/drafts/{id}/office/release":  {owner, inMarket(ownRider)},
	"POST /api/echelon/drafts/{id}/office/offer": {owner, inMarket(func(desk seasons.Desk) object {
		return object{"offer": object{"rider": desk.Squad[0].ID, "salary": desk.Office.Budget.LeastSalary, "years": 1, "role": "helper"}}
	})},
})
