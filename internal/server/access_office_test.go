package server_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// inMarket makes a call on a short career, whose market is open.
func inMarket(body func(seasons.Desk) object) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		id := s.ShortCareer(t, s.Owner)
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

// ownRider names one who races on, and has a contract to end.
func ownRider(desk seasons.Desk) object {
	staying := slices.IndexFunc(desk.Squad, func(rider circuit.Card) bool { return rider.Buyout > 0 && !rider.Retiring && !rider.Scouted })
	return object{"rider": desk.Squad[staying].ID}
}

// renewal first releases a rider, since no contract ends with the first season.
func renewal(t *testing.T, s scene) call {
	release := inMarket(ownRider)(t, s)
	desk := servertest.Ask[seasons.Desk](t, s.Owner, "POST", servertest.DraftPath(release.Params[0].(string))+"/office/release", release.Body)
	offer := object{"rider": release.Body.(object)["rider"], "salary": desk.Office.Budget.LeastSalary, "years": 1, "role": "helper"}
	return call{Params: release.Params, Body: object{"now": desk.Office.Now, "offer": offer}}
}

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
	"POST /api/echelon/drafts/{id}/office/offer":    {owner, renewal},
})
