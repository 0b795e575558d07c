package packfile_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

const routes = `race,stage,kind,name,km,length_km,gradient
RACE,1,finish,,162,,
RACE,1,climb,Col du Loup,162,13.8,7.9
RACE,1,cobbles,Chemin des Saules,41.5,2.2,
`

func withRoutes(t *testing.T, text string) (*pack.Pack, error) {
	p := small(t)
	file := sheet.File{Name: "routes.csv", Data: []byte(strings.ReplaceAll(text, "RACE", p.Races[0].ID))}
	return packfile.NewSource(append(must.Get(packfile.Files(p)), file), packfile.FolderLimits).Build()
}

func TestRoutesSurviveEveryForm(t *testing.T) {
	p := must.Get(withRoutes(t, routes))
	race := p.Races[0].ID
	want := []pack.Waypoint{
		{Race: race, Stage: 1, Kind: pack.CobbledSector, Name: "Chemin des Saules", At: 41_500, Length: 2_200},
		{Race: race, Stage: 1, Kind: pack.Climb, Name: "Col du Loup", At: 162_000, Length: 13_800, Gradient: 79},
		{Race: race, Stage: 1, Kind: pack.Finish, At: 162_000},
	}
	if !slices.Equal(p.Route(race, 1), want) || len(p.Route(race, 2)) > 0 || p.Fingerprint() == small(t).Fingerprint() {
		t.Fatalf("routes %+v", p.Routes)
	}
	stored := new(pack.Pack)
	must.Succeed(t, stored.UnmarshalBinary(must.Get(p.MarshalBinary())))
	read := func(name string, data []byte) *pack.Pack {
		return must.Get(packfile.NewSource([]sheet.File{{Name: name, Data: data}}, packfile.FolderLimits).Build())
	}
	french := "Course;Étape;Type;Nom;Km;Longueur (km);Pente (%)\nRACE;1;Pavés;Chemin des Saules;41,5;2,2 km;\nRACE;1;Col;Col du Loup;162;13,8;7,9 %\nRACE;1;Arrivée;;162;;\n"
	for name, got := range map[string]*pack.Pack{
		"stored": stored, "zip": read("p.zip", must.Get(packfile.Zip(p))), "workbook": read("p.xlsx", must.Get(packfile.Workbook(p))),
		"French": must.Get(withRoutes(t, french)),
	} {
		if !reflect.DeepEqual(got, p) {
			t.Errorf("%s: routes %+v", name, got.Routes)
		}
	}
}

func TestAPackWithoutRoutesIsUnchanged(t *testing.T) {
	for _, text := range []string{"race,stage,kind,name,km,length_km,gradient\n", "race,stage,name,km\nRACE,1,To the coast,180\n"} {
		if must.Get(withRoutes(t, text)).Fingerprint() != small(t).Fingerprint() {
			t.Errorf("%q changed the pack", text)
		}
	}
	dir := t.TempDir()
	must.Succeed(t, packfile.WriteDir(must.Get(withRoutes(t, routes)), dir, false))
	if packfile.WriteDir(small(t), dir, false) == nil {
		t.Error("a pack was written beside another's routes")
	}
	must.Succeed(t, packfile.WriteDir(small(t), dir, true))
	if _, err := os.Stat(filepath.Join(dir, "routes.csv")); err == nil {
		t.Error("the earlier routes were kept")
	}
}

func TestFaultsOfRoutes(t *testing.T) {
	for _, c := range []struct{ old, text, want string }{
		{"RACE,1,climb", "other,1,climb", "routes.csv:3 race unknownRace"},
		{"1,climb", "41,climb", "routes.csv:3 stage outOfRange"},
		{"cobbles", "gravel", "routes.csv:4 kind unknownWord"},
		{"finish", "end", "routes.csv:2 kind unknownWord"},
		{"Col du Loup", "", "routes.csv:3 name empty"},
		{"7.9", "", "routes.csv:3 gradient empty"},
		{"7.9", "0.079", "routes.csv:3 gradient tooPrecise"},
		{"7.9", "19", "routes.csv:3 gradient outOfRange"},
		{"13.8", "13800", "routes.csv:3 length_km outOfRange"},
		{"2.2,", "2.2,4", "routes.csv:4 gradient notForKind"},
		{"41.5", "2", "routes.csv:4 km outOfRange"},
		{"41.5", "150", "routes.csv:3 km overlaps"},
		{",,162", ",,161", "routes.csv:3 km pastFinish"},
		{"RACE,1,finish,,162,,\n", "", "routes.csv:2 kind noFinish"},
	} {
		if _, err := withRoutes(t, strings.Replace(routes, c.old, c.text, 1)); !slices.Equal(faultsOf(err), []string{c.want}) {
			t.Errorf("%q for %q: %v, want %s", c.text, c.old, err, c.want)
		}
	}
}
