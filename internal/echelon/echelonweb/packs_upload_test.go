package echelonweb_test

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packtest"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func send(t *testing.T, c *servertest.Client, path, choices string, files ...sheet.File) servertest.Reply {
	t.Helper()
	body, kind := packtest.Form(t, choices, files...)
	c.Header.Set("Content-Type", kind)
	defer c.Header.Del("Content-Type")
	return c.Do(t, "POST", path, body)
}

func preview(t *testing.T, c *servertest.Client, choices string, files ...sheet.File) (p packs.Preview) {
	t.Helper()
	send(t, c, "/api/packs/preview", choices, files...).Into(t, &p)
	return p
}

func add(t *testing.T, s *servertest.Server, c *servertest.Client, choices string, files ...sheet.File) *pack.Pack {
	t.Helper()
	reply := send(t, c, "/api/packs", choices, files...)
	var entry packs.Entry
	reply.Into(t, &entry)
	p, err := s.App.Catalogue.Get(t.Context(), c.User.ID, entry.Key)
	if reply.Status != http.StatusCreated || err != nil {
		t.Fatalf("%d %.500s, %v", reply.Status, reply.Body, err)
	}
	return p
}

func uploads(t *testing.T, c *servertest.Client) []packs.Entry {
	t.Helper()
	entries := servertest.Ask[[]packs.Entry](t, c, "GET", "/api/packs", nil)
	return slices.DeleteFunc(entries, func(e packs.Entry) bool { return e.Origin != packs.Uploaded })
}

func TestATemplateUploadsAsTheSamePack(t *testing.T) {
	s := servertest.Start(t)
	c := s.Guest(t)
	for _, format := range []string{"zip", "xlsx"} {
		template := c.OK(t, "GET", "/api/packs/default/file?format="+format, nil)
		if got := add(t, s, c, "", packtest.File("default."+format, template.Body)); got.Fingerprint() != generate.Default().Fingerprint() {
			t.Errorf("the %s template gave another pack", format)
		}
	}
	if kept := uploads(t, c); len(kept) != 1 {
		t.Errorf("the same pack is kept %d times", len(kept))
	}
}

func TestRidersAloneGoOnTopOfAShippedPack(t *testing.T) {
	s := servertest.Start(t)
	c, riders := s.Guest(t), packtest.File("Our club.csv", packtest.Riders)
	p := add(t, s, c, "", riders)
	if p.Name != "Our club" || len(p.Riders) != 614 || len(p.Teams) != 36 || p.Riders[0].Name != "Bo Larkmere" || p.Riders[0].Salary != 18_000_050 {
		t.Errorf("%q has %d riders, first %+v", p.Name, len(p.Riders), p.Riders[0])
	}
	replacing := strings.NewReplacer("Name,", "id,Name,", "Zoé", "rider-00001,Zoé", "Bo ", "new,Bo ").Replace(packtest.Riders)
	p = add(t, s, c, `{"base": "world-2026", "settings": {"season": "2027", "salary_cap": "20 000 000"}}`, packtest.File("riders.csv", replacing))
	if year, _, _ := p.Races[0].Date.Civil(); len(p.Riders) != 3009 || p.Riders[1].Name != "Zoé Quenaton" || year != 2027 || p.SalaryCap != 20_000_000*pack.Euro {
		t.Errorf("%d riders, %s, races in %d, cap %v", len(p.Riders), p.Riders[1].Name, year, p.SalaryCap)
	}
	if faults := preview(t, c, `{"replace_riders": true}`, riders).Faults; len(faults) != 1 || faults[0].Code != "tooFewRiders" {
		t.Errorf("two riders alone gave %v", faults)
	}
}

func TestColumnsAreMappedInThePreview(t *testing.T) {
	s := servertest.Start(t)
	c, riders := s.Guest(t), packtest.File("riders.csv", strings.Replace(packtest.Riders, "Salary", "Pay cheque", 1))
	first := preview(t, c, "", riders)
	if !slices.Equal(first.List.Unread, []string{"Pay cheque"}) || first.List.Riders[0].Origins["salary"] != "ratings" || first.Sheets[0].Samples[0][5] != "250000" {
		t.Fatalf("preview %+v", first)
	}
	var columns bytes.Buffer
	for field, column := range first.Sheets[0].Columns {
		fmt.Fprintf(&columns, "%q: %d, ", field, column)
	}
	choices := `{"sheets": {"0": {"table": "riders", "columns": {` + columns.String() + `"salary": 5}}}}`
	if second := preview(t, c, choices, riders); second.Entry == nil || len(uploads(t, c)) != 0 {
		t.Fatalf("faults %v, and %d packs stored by previews", second.Faults, len(uploads(t, c)))
	}
	if p := add(t, s, c, choices, riders); len(p.Riders) != 614 || p.Riders[1].Salary != 250_000*pack.Euro {
		t.Errorf("rider %+v", p.Riders[1])
	}
}

func TestAListOfNamesGetsAWorldOrJoinsOne(t *testing.T) {
	s := servertest.Start(t)
	c, names := s.Guest(t), packtest.File("Our club.txt", "Aldo Verrin\nBram Oosterlin\n")
	fitted := add(t, s, c, `{"teams": 10, "settings": {"divisions.elite.rounds": "15", "divisions.pro.rounds": "9"}, "edits": {"Aldo Verrin": {"sprint": "90"}}}`, names)
	if len(fitted.Teams) != 10 || fitted.Rounds[pack.Elite].Default != 15 || fitted.Riders[0].Ratings[pack.AttrSprint] != 90 || fitted.Name != "Our club" {
		t.Errorf("%q has %d teams, the rounds %v, and first %+v", fitted.Name, len(fitted.Teams), fitted.Rounds, fitted.Riders[0])
	}
	if joined := add(t, s, c, `{"base": "default"}`, names); len(joined.Riders) != 614 {
		t.Errorf("with a base there are %d riders", len(joined.Riders))
	}
	if whole := preview(t, c, `{"fit": true}`, packtest.File("riders.csv", packtest.Riders)); whole.Base != "" || whole.Entry.Teams != 8 {
		t.Errorf("a whole table, fitted, gave %+v", whole.Entry)
	}
	const wrong = `{"find": "OOST", "edits": {"Bram Oosterlin": {"sprint": "900"}}}`
	if got := preview(t, c, wrong, names); len(got.Faults) != 1 || got.List.Found != 1 || got.List.Riders[0].Name != "Bram Oosterlin" {
		t.Errorf("a wrong change gave %v and %+v", got.Faults, got.List)
	}
	if refused := send(t, c, "/api/packs", wrong, names); refused.Code != "packHasFaults" || !strings.Contains(refused.Body, "Bram Oosterlin: sprint: 900") {
		t.Errorf("adding it gave %s", refused.Body)
	}
}

func TestNoSheetIsLeftOutUnasked(t *testing.T) {
	s := servertest.Start(t)
	c, riders := s.Guest(t), packtest.File("riders.csv", packtest.Riders)
	for name, text := range map[string]string{"clubs.csv": "Club,Money\nAlba,100\n", "more riders.csv": packtest.Riders} {
		other := packtest.File(name, text)
		if faults := preview(t, c, "", riders, other).Faults; len(faults) != 1 || faults[0].Code != "unusedSheet" || faults[0].File != name {
			t.Errorf("%s gave %v", name, faults)
		}
		if p := add(t, s, c, `{"sheets": {"1": {"table": ""}}}`, riders, other); len(p.Riders) != 614 {
			t.Errorf("without %s there are %d riders", name, len(p.Riders))
		}
	}
}

func TestBadRequestsAreRefusedByName(t *testing.T) {
	c, riders := servertest.Start(t).Guest(t), packtest.File("riders.csv", packtest.Riders)
	for choices, code := range map[string]string{
		`{"base": "nowhere"}`:                    "packNotFound",
		`{"base": "upload.\u0000"}`:              "packNotFound",
		`{"dates": "ymd"}`:                       "badPackChoices",
		`{"sheets": {"3": {"table": "riders"}}}`: "badPackChoices",
		`{"sheets": {"0": {"table": "pack"}}}`:   "badPackChoices",
		`{"settings": {"season": "soon"}}`:       "packHasFaults",
		`{"fit": true, "teams": 100000}`:         "packHasFaults",
		`[`:                                      "badPackForm",
	} {
		if reply := send(t, c, "/api/packs", choices, riders); reply.Code != code {
			t.Errorf("%s gave %d %s", choices, reply.Status, reply.Body)
		}
	}
	for _, count := range []int{0, packs.MaxUploadFiles + 1} {
		if reply := send(t, c, "/api/packs", "", slices.Repeat([]sheet.File{riders}, count)...); reply.Code != "badPackForm" {
			t.Errorf("%d files gave %s", count, reply.Body)
		}
	}
	c.Refused(t, "badPackForm", "POST", "/api/packs", map[string]string{})
	if len(uploads(t, c)) != 0 {
		t.Error("a refused upload was stored")
	}
}
