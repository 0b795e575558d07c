package echelon_test

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
)

func TestNoRouteGivesExactRatingsOnceTheDraftIsOver(t *testing.T) {
	s := servertest.Start(t)
	player := s.Account(t, "")
	id := servertest.Career(t, "default", player)
	player.Refused(t, "draftFinished", "GET", pathOf(id)+"/room", nil)

	// Every GET route of the server is tried, so that one added later is too. The career's file passes
	// only by being compressed: it must hold the pack, and nothing but an import reads it.
	save, _ := store.One[string](t.Context(), s.App.DB, `SELECT save FROM echelon_drafts`)
	_, seed, _ := strings.Cut(save, `"career_seed":"`)
	exact, _ := json.Marshal(generate.Default().Riders[0].Ratings)
	storedPack, _ := generate.Default().MarshalText()
	for _, route := range s.App.Router.Routes() {
		path, isGet := strings.CutPrefix(strings.ReplaceAll(route.Pattern, "{id}", id), "GET ")
		if !isGet || strings.Contains(path, "{") || strings.HasSuffix(path, "socket") {
			continue
		}
		reply := player.Do(t, "GET", path, nil)
		for _, secret := range []string{string(exact), seed[:32], string(storedPack[:40])} {
			if strings.Contains(reply.Body, secret) {
				t.Errorf("%s holds %s", path, secret)
			}
		}
		if strings.HasPrefix(path, "/api/replays/"+id+"/") && reply.Status < 400 {
			t.Errorf("%s is served", path)
		}
	}
	player.Seat(t, id).Await("end")
	if socket, _ := player.TryDial(t, "/api/replays/"+id+"/socket"); socket != nil {
		if _, first, _ := socket.Read(t.Context()); !strings.Contains(string(first), `"bye"`) {
			t.Errorf("the replay's socket says %.200s", first)
		}
	}

	report := servertest.Ask[echelon.Report](t, player, "GET", pathOf(id)+"/career", nil)
	for i, rider := range report.Riders {
		for attribute, ends := range rider.Attributes {
			if rating := int(generate.Default().Riders[i].Ratings[attribute]); ends[1]-ends[0] < 10 || rating < ends[0] || rating > ends[1] {
				t.Fatalf("%s: %v for %d", rider.Name, ends, rating)
			}
		}
		sums := make([]int, len(rider.Aptitudes))
		for terrain, ends := range rider.Aptitudes {
			sums[terrain] = ends[0] + ends[1]
		}
		if int(rider.Best) != slices.Index(sums, slices.Max(sums)) {
			t.Fatalf("%s: the best terrain, %s, does not follow from %v", rider.Name, rider.Best, rider.Aptitudes)
		}
	}
}

func TestNoReplyTellsWhatTheComputerWants(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	path := pathOf(servertest.DraftLobby(t, "default", player))
	lobby := player.OK(t, "POST", path+"/launch", nil).Body
	if room := player.OK(t, "GET", path+"/room", nil).Body; strings.Count(lobby+room, `"focus"`) != 1 || strings.Contains(strings.ToLower(lobby+room), `seed"`) {
		t.Error("the only focus given must be our own, and no seed")
	}
}

func TestADraftOrACareerIsOpenNeverBoth(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		player := s.Guest(t)
		career := pathOf(servertest.Career(t, "default", player))
		player.OK(t, "GET", career+"/career", nil)
		running := pathOf(servertest.DraftLobby(t, "default", player))
		player.OK(t, "POST", running+"/launch", nil)
		wantOpen := func(draft bool) {
			t.Helper()
			for path, served := range map[string]bool{running + "/room": draft, career + "/career": !draft, career + "/squads.csv": !draft} {
				if reply := player.Do(t, "GET", path, nil); (reply.Status == 200) != served {
					t.Errorf("%s: %d %s", path, reply.Status, reply.Code)
				}
			}
		}
		wantOpen(true)
		player.OK(t, "POST", career+"/open", nil)
		wantOpen(false)
		player.OK(t, "POST", running+"/open", nil)
		wantOpen(true)
		player.OK(t, "DELETE", pathOf(create(t, player, "default", false).ID)+"/members/"+string(player.User.ID), nil)
		wantOpen(false)
	})
}

func TestACareerKeepsItsPackAndExportsItSafely(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	own := generate.Default().Canonical()
	own.Teams[0].Name = "=1+1"
	for i := range own.Riders {
		own.Riders[i].Name = []string{"@SUM(A1)", "+33", "-1", `Zoé "Z", O'Neil`}[i%4]
	}
	entry := must.Get(s.App.Catalogue.Add(t.Context(), player.User.ID, own))
	s.Guest(t).Refused(t, "packNotFound", "POST", "/api/echelon/drafts", object{"pack": entry.Key})
	id := servertest.Career(t, entry.Key, player)
	player.OK(t, "DELETE", "/api/packs/"+entry.Key, nil)

	// A new service has no pack in memory.
	report, err := echelon.New(s.App.DB, s.Clock, s.App.Hub, s.App.Catalogue).Report(t.Context(), player.User.ID, id)
	if err != nil || report.Teams[0].Name != "=1+1" {
		t.Fatalf("the career lost its pack: %v", err)
	}
	text, marked := strings.CutPrefix(player.OK(t, "GET", pathOf(id)+"/squads.csv", nil).Body, "\uFEFF")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked || len(rows) != 1+612 || len(rows[0]) != 10+2*int(pack.TerrainCount) || rows[1][0] != "'=1+1" {
		t.Fatalf("%d rows, starting with %v: %v", len(rows), rows[:2], err)
	}
	for _, cell := range slices.Concat(rows...) {
		if strings.ContainsAny(cell[:1], "=+-@") {
			t.Fatalf("a spreadsheet would run %q", cell)
		}
	}
}

func TestAccountExportAndDeletion(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		leaver, friend := s.Guest(t), s.Guest(t)
		shared := servertest.Career(t, "default", leaver, friend)
		alone := servertest.DraftLobby(t, "default", leaver)
		leaver.OK(t, "POST", pathOf(alone)+"/launch", nil)
		export, err := s.App.Accounts.Export(t.Context(), leaver.User.ID)
		text, _ := json.Marshal(export["echelon"])
		if err != nil || strings.Count(string(text), `"salary"`) != 18 || !strings.Contains(string(text), alone) {
			t.Fatalf("export = %.300s, %v", text, err)
		}

		must.Succeed(t, s.App.Accounts.Delete(t.Context(), leaver.User.ID))
		if drafts, _ := store.All[string](t.Context(), s.App.DB, `SELECT id FROM echelon_drafts`); !slices.Equal(drafts, []string{shared}) {
			t.Errorf("drafts left: %v", drafts)
		}
		report := servertest.Ask[echelon.Report](t, friend, "GET", pathOf(shared)+"/career", nil)
		if report.Own != 1 || report.Teams[0].Person != "" || report.Teams[1].Person != friend.User.Name {
			t.Errorf("the friend has team %d of %+v", report.Own, report.Teams[:2])
		}
	})
}
