package compat_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/compat"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// laterYears are Ada's careers past their first season. Releases before v1.2.0 have none.
type laterYears struct {
	// Tour is in a live stage of its second season. Market has an offer waiting.
	Tour, Market string
	// Stage is the live stage's match and View its view. Finish is how the release ended it.
	Stage        string
	View, Finish json.RawMessage
}

var (
	tourParts   = []string{"/annals", "/transfers", "/season/races/0", "/season/races/0/stages/0/replay?story=true", "/season/races/0/stages/2"}
	marketParts = []string{"/office", "/annals"}
)

// tourPack opens with a race of three stages, and gives the route of the last.
func tourPack() *pack.Pack {
	p := smallPack()
	p.ID, p.Name, p.Riders, p.Races = "tour", "Tour", slices.Clone(generate.Default().Riders[:150]), p.Races[:2]
	for i := range p.Riders {
		p.Riders[i].Team = ""
	}
	p = p.Canonical()
	p.Races[0].Stages = []pack.Terrain{pack.Hilly, pack.Flat, pack.Mountain}
	p.Routes = []pack.Waypoint{
		{Race: p.Races[0].ID, Stage: 3, Kind: pack.Climb, Name: "Col", At: 90_000, Length: 12_000, Gradient: 70},
		{Race: p.Races[0].ID, Stage: 3, Kind: pack.Finish, At: 110_000},
	}
	return p
}

func endSeason(t *testing.T, player *servertest.Client, career, pace string) seasons.Desk {
	ended := servertest.Ask[seasons.Overview](t, player, "POST", career+"/season/pace", object{"race": 0, "pace": "end"})
	return servertest.Ask[seasons.Desk](t, player, "POST", career+"/office/pace", object{"now": ended.Now, "pace": pace})
}

// startStage begins to ride a stage of the first race, and gives one order.
func (c *club) startStage(career string, stage int) (match string) {
	match = servertest.Ask[seasons.Overview](c, c.ada, "POST", career+"/season/pace", object{"race": 0, "stage": stage, "pace": "live"}).Match
	tab := c.ada.Seat(c, match)
	defer tab.Close()
	view := decode[struct {
		Stage struct{ Own []struct{ Rider int } }
	}](tab.Await("view").View)
	tab.Commit(object{"do": "resume"})
	tab.Commit(object{"do": "advance", "to": 10})
	tab.Commit(object{"riders": []int{view.Stage.Own[0].Rider}, "task": "chase"})
	return match
}

// finishStage gives the race's standings after it.
func finishStage(t *testing.T, player *servertest.Client, career, match string) json.RawMessage {
	tab := player.Seat(t, match)
	tab.Await("view")
	tab.Give(object{"do": "advance", "to": live.Finish})
	tab.Await("end")
	probetest.Eventually(t, "the stage to count", func() bool {
		return !servertest.Ask[seasons.Overview](t, player, "GET", career+"/season", nil).Live
	})
	return json.RawMessage(player.OK(t, "GET", career+"/season/races/0", nil).Body)
}

func (c *club) leaveStageRunning() {
	key := must.Get(c.App.Catalogue.Add(c.Context(), c.ada.User.ID, tourPack())).Key
	career := servertest.DraftPath(servertest.Career(c, key, c.ada))
	endSeason(c.T, c.ada, career, "winter")
	finishStage(c.T, c.ada, career, c.startStage(career, 0))
	c.Years.Tour, c.Years.Stage = career, c.startStage(career, 1)
	c.Years.View = c.ada.Seat(c, c.Years.Stage).Await("view").View
	c.keepCareer("tour.echelon", career, tourParts)
}

func (c *club) leaveMarketOpen() {
	career := servertest.DraftPath(c.ShortCareer(c, c.ada))
	desk := endSeason(c.T, c.ada, career, "step")
	rider := desk.Squad[slices.IndexFunc(desk.Squad, func(rider circuit.Card) bool { return rider.Buyout > 0 && !rider.Retiring })].ID
	c.ada.OK(c, "POST", career+"/office/release", object{"now": desk.Office.Now, "rider": rider})
	offer := object{"rider": rider, "salary": desk.Office.Budget.LeastSalary, "years": 1, "role": "helper"}
	c.ada.OK(c, "POST", career+"/office/offer", object{"now": desk.Office.Now, "offer": offer})
	c.Years.Market = career
	c.keepCareer("market.echelon", career, marketParts)
}

// check ends the live stage as its release did, and passes the winter.
func (want laterYears) check(t *testing.T, ada *servertest.Client) {
	t.Helper()
	wantWithin(t, "the live stage", want.View, ada.Seat(t, want.Stage).Await("view").View)
	wantWithin(t, "the stage's result", want.Finish, finishStage(t, ada, want.Tour, want.Stage))
	passWinter(t, ada, want.Market)
}

func passWinter(t *testing.T, player *servertest.Client, career string) {
	t.Helper()
	before := servertest.Ask[seasons.Overview](t, player, "GET", career+"/season", nil)
	player.OK(t, "POST", career+"/office/pace", object{"now": before.Now, "pace": "winter"})
	after := servertest.Ask[seasons.Overview](t, player, "POST", career+"/season/pace", object{"race": 0, "pace": "race"})
	if after.Year != before.Year+1 || len(after.Races[0].Podium) == 0 {
		t.Errorf("after %d came %d, whose first race has the podium %v", before.Year, after.Year, after.Races[0].Podium)
	}
}

func importCareer(t *testing.T, player *servertest.Client, folder, file, was string, parts []string) (career string) {
	t.Helper()
	replies := expected(folder).Replies
	career = servertest.DraftPath(player.Create(t, "/api/echelon/drafts/import", read(folder, file)))
	for _, part := range parts {
		wantWithin(t, file+part, replies[was+part], []byte(player.OK(t, "GET", career+part, nil).Body), "account", "revision")
	}
	return career
}

func TestFrozenCareersImport(t *testing.T) {
	compat.EachRelease(t, func(t *testing.T, folder string) {
		want, ada := expected(folder), servertest.Start(t).Account(t, "Ada")
		playIntoSecondSeason(t, ada, importCareer(t, ada, folder, "career.echelon", want.Career, careerParts))
		if want.Years != nil {
			passWinter(t, ada, importCareer(t, ada, folder, "market.echelon", want.Years.Market, marketParts))
			endSeason(t, ada, importCareer(t, ada, folder, "tour.echelon", want.Years.Tour, tourParts), "winter")
		}
	})
}
