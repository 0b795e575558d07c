package packs_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/packtest"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

func sample(name string) sheet.File {
	return must.Get(packfile.ReadFile(filepath.Join("testdata", name)))
}

func list(text string) sheet.File { return packtest.File("list.csv", text) }

func imported(tb testing.TB, file sheet.File) packs.Imported {
	tb.Helper()
	result, err := packs.Import{File: file}.Build()
	must.Succeed(tb, err)
	return result
}

func riderNamed(tb testing.TB, p *pack.Pack, name string) pack.Rider {
	tb.Helper()
	at := slices.IndexFunc(p.Riders, func(rider pack.Rider) bool { return rider.Name == name })
	if at < 0 {
		tb.Fatalf("no rider is called %q", name)
	}
	return p.Riders[at]
}

func described(p *pack.Pack, r pack.Rider) string {
	team := ""
	if at := slices.IndexFunc(p.Teams, func(team pack.Team) bool { return team.ID == r.Team }); at >= 0 {
		team = p.Teams[at].Name
	}
	year, _, _ := r.Born.Civil()
	return fmt.Sprintf("id=%s;country=%s;born=%s;year=%d;age=%d;height=%d;weight=%d;salary=%s;team=%s;mountain=%d;medium=%d;sprint=%d;best=%s;", r.ID, r.Country, r.Born,
		year, r.Age(p.FirstDay()), r.HeightCm, r.WeightKg, r.Salary, team, r.Ratings[pack.AttrMountain], r.Ratings[pack.AttrMediumMountain], r.Ratings[pack.AttrSprint], r.Ratings.BestTerrain())
}

func TestWhatAListSaysIsKept(t *testing.T) {
	zipped := sheet.File{Name: "game.zip", Data: must.Get(sheet.Zip([]sheet.File{
		packtest.File("teams.csv", "id,name,country,code\n7,Les Rouleurs,FR,ROU\n8,Nord,BE,NOR\n"), packtest.File("countries.csv", "id,code,name\n3,x,Slovenia\n"),
		packtest.File("cyclists.csv", "IDcyclist,gene_sz_lastname,gene_sz_firstname,fkIDteam,fkIDregion,charac_i_mountain\n12,Verrin,Aldo,7,3,81\n"),
	}))}
	for _, c := range []struct {
		file       sheet.File
		listed     int
		name, want string
	}{
		{sample("points-table.csv"), 2, "Aldo Verrin", "country=IT;year=1998;height=186;weight=79;best=flat"},
		{sample("points-table.csv"), 2, "Bram Oosterlin", "country=NL;height=174;best=mountain"},
		{sample("price-list.csv"), 3, "KESTRANE Léo", "team=Les Rouleurs"},
		{sample("ratings-table.csv"), 2, "Aldo Verrin", "id=1;country=FR;born=1998-03-14;height=181;mountain=64;medium=67;sprint=75"},
		{sample("start-list.csv"), 1, "VERRIN Aldo", "country=IT;born=1998-03-14;height=181;salary=60000;team=Velo Club Nord;sprint=70"},
		{sample("club.csv"), 3, "Aldo Verrin", "country=IT;age=27;height=181;weight=68;mountain=64;sprint=80;best=flat"},
		{sample("libreoffice.xlsx"), 2, "Aldo Verrin", "born=1998-03-14;height=182;weight=68;salary=450.13;mountain=67"},
		{zipped, 1, "Aldo Verrin", "id=12;country=SI;team=Les Rouleurs;mountain=81"},
		{list("Aldo Verrin\nBram Oosterlin\nAldo Verrin\n"), 3, "Bram Oosterlin", "id=Bram Oosterlin"},
		{list("Our club\n\nAldo Verrin\nBram Oosterlin\n"), 2, "Aldo Verrin", ""},
		{list("Leden\nAldo Verrin\n- - -\nBram Oosterlin\n"), 2, "Aldo Verrin", ""},
		{list("Name\nVerrin, Aldo\nOosterlin, Bram\nName\nKestrane, Léo\n"), 3, "Verrin, Aldo", ""},
		{list("Aldo,Verrin,GER,1998,Climber\nBram,Oosterlin,🇧🇪,2001,Sprinter\n"), 2, "Bram Oosterlin", "country=BE;year=2001;best=flat"},
		{list("Who;Club;Pays\nAldo Verrin;Nord;Côte d’Ivoire\nBram Oosterlin;nord;n/a\n"), 2, "Bram Oosterlin", "country=CI;team=Nord"},
		{list("Name,Surname,Team ID,Team name,Country\nAldo,Verrin,4,Nord,NA\n"), 1, "Aldo Verrin", "team=Nord;country=NA"},
		{list("Name;Vorname;Verein;Jahrgang;Gr\xf6\xdfe;Gehalt\nM\xfcller;J\xf6rg;K\xf6ln;1998;1m81;1,2 M\x80\n"), 1, "Jörg Müller", "team=Köln;year=1998;height=181;salary=1200000"},
		{list("Voornaam;Tussenvoegsel;Achternaam;Land\nWout;van;Dalen;België (BEL)\n-;;Oost;SCO\n"), 2, "Wout van Dalen", "country=BE"},
		{list("1. Aldo Verrin (ITA)\n2. Bram Oosterlin (junior)\n"), 2, "Aldo Verrin", "country=IT"},
		{list("- Aldo Verrin\n- Bram Oosterlin (junior)\n"), 2, "Bram Oosterlin (junior)", ""},
		{list("Verrin, Aldo\nVan Dalen, Wout\n"), 2, "Van Dalen Wout", ""},
		{list("Aldo Verrin,IT,\nBram Oosterlin,BE,1998\nLéo Kestrane,FR,2001\n"), 3, "Aldo Verrin", "country=IT"},
		{list("Saison 2026\nLe 3 mars\nZawodnik;Kraj\nJan Kowal;PL\nAdam Nowak;CZ\nJo Doe;PL\n"), 3, "Adam Nowak", "country=CZ"},
		{list("FR;Vélo Nord;Al Verrin\nBE;Vélo Nord;Bram Oost\nFR;Vélo Sud;Léo Kes\nIT;Vélo Sud;Jo Doe\n"), 4, "Jo Doe", "country=IT"},
		{list("Saison 2026\nAldo Verrin;FR;1998\nBram Oost;BE;2001\n"), 2, "Aldo Verrin", "year=1998"},
		{list("Riders\nAldo Verrin,FR,1998\nBram Oost,BE,2001\n"), 2, "Aldo Verrin", "year=1998"},
		{list("Ben,Verrin\nJo,Doe\n"), 2, "Jo Doe", ""},
		{list("Team,Name\nNord,Bram\nTotal,Aldo\n"), 2, "Aldo", "team=Total"},
		{list("Rider,Age\nNord\nA,20\nB,21\nC,22\nD,23\nSud\nE,24\nF,25\nG,26\nH,27\n"), 8, "E", "team=Sud;age=24"},
		{list("Name,Sprint,Mountain\nAldo,1,0.2\n"), 1, "Aldo", "sprint=85;mountain=57"},
	} {
		result := imported(t, c.file)
		got := described(result.Pack, riderNamed(t, result.Pack, c.name))
		lacks := func(part string) bool { return !strings.Contains(";"+got, ";"+part+";") && part != "" }
		if result.Report.Listed != c.listed || slices.ContainsFunc(strings.Split(c.want, ";"), lacks) {
			t.Errorf("%s gave %d riders and %s, want %d and %s", c.file.Name, result.Report.Listed, got, c.listed, c.want)
		}
	}
}

func TestWhatIsInventedIsCounted(t *testing.T) {
	result := imported(t, sample("ratings-table.csv"))
	want := "[{height_cm seed 1} {weight_kg seed 1} {salary ratings 2} {positioning ratings 2} {riders seed 126} {teams seed 8} {budget salary 8} {races seed 19}]"
	if got := fmt.Sprint(result.Report.Invented); got != want || len(result.Pack.Riders) != 128 {
		t.Errorf("%d riders, and %s", len(result.Pack.Riders), got)
	}
	if unread := imported(t, sample("club.csv")).Report.Unread; !slices.Equal(unread, []string{"Niveau"}) {
		t.Errorf("unread: %q", unread)
	}
}

func TestRowsThatAreNoRidersAndNamesakesAreTold(t *testing.T) {
	report := imported(t, list("Our club\nName,Points\nAldo,4\nBram,2\nALDO,4\nTotal,10\nAverage,3\nSource: the club\n")).Report
	want := "3 {4 [{1 Our club} {6 Total} {7 Average} {8 Source: the club}]} {1 [{5 ALDO}]}"
	if got := fmt.Sprint(report.Listed, report.Skipped, report.Namesakes); got != want {
		t.Error(got)
	}
	if skipped := imported(t, list("Pogi\nBram Oosterlin\nJo Doe\n")).Report.Skipped; fmt.Sprint(skipped) != "{1 [{1 Pogi}]}" {
		t.Errorf("a row that is only guessed to be a heading gave %v", skipped)
	}
}

func TestOtherUnitsAreNotTakenForKilogramsOrEuros(t *testing.T) {
	for _, text := range []string{
		"Name,Weight,Salary\n,lbs,k€\nAldo,145,900\nBram,140,90", "Name,Weight (lbs),Salary (monthly)\nAldo,145,900\nBram,140,90",
		"Name,Salary\nAldo,$900\nBram,$90", "Name;Salaire (M€)\nAldo;1,250\nBram;0,8",
	} {
		if origins := imported(t, list(text)).Report.Riders[0].Origins; origins["weight_kg"] != "seed" || origins["salary"] != "price" {
			t.Errorf("%q gave %v", text, origins)
		}
	}
}

func TestTheBetterInAListAreBetterInThePack(t *testing.T) {
	for heading, values := range map[string][3]string{
		"Price": {"1.2M", "900k", "$5"}, "UCI points": {"4200", "310", "12"}, "Rank": {"1", "40", "300"}, "Classement": {"1er", "2e", "=3"},
		"Overall": {"82", "74.5", "61"}, "Note": {"9", "6", "2"}, "Salary": {"900000", "200000", "30000"}, "Salary (k€)": {"900", "200", "30"},
	} {
		p := imported(t, list(fmt.Sprintf("Name,%s\nC,%s\nA,%s\nB,%s\n", heading, values[2], values[0], values[1]))).Pack
		level := func(name string) pack.Tenths {
			ratings := riderNamed(t, p, name).Ratings
			return ratings.Aptitude(ratings.BestTerrain())
		}
		if level("A") <= level("B") || level("B") <= level("C") || riderNamed(t, p, "A").Salary <= riderNamed(t, p, "C").Salary {
			t.Errorf("by %s the levels are %d, %d and %d", heading, level("A"), level("B"), level("C"))
		}
	}
}

func TestAWrongValueIsAFaultToldOnce(t *testing.T) {
	for text, want := range map[string]string{
		"Name,Country\nA,Atlantis\nB,FR\nC,Mu land\nD,Atlantis": `list.csv:2: country: "Atlantis" is not a country's name or code (3 times: also line 4 "Mu land", line 5)`,
		"Name,Country\nA,12\nB,FR\nC,BE":                        `list.csv:2: country: "12" is not a country's name or code`,
		"Name,Sprint,Hills\nA,700,60\nB,70,61":                  "list.csv:2: sprint: 700 is outside the range 1 … 100",
		"Name,Height\nA,18.1":                                   "list.csv:2: height_cm: 18.1 is outside the range 120 … 230",
		"Name,Weight\nA,heavy":                                  `list.csv:2: weight_kg: "heavy" is not a number`,
		"Name,Age\nA,250":                                       "list.csv:2: age: 250 is outside the range 10 … 99",
		"Name,Born\nA,2024":                                     "list.csv:2: born: 2024 is outside the range 1926 … 2015",
		"Name,Born\nA,1998-02-30":                               `list.csv:2: born: "1998-02-30" is not a date: write it like 2026-07-14`,
		"Name,Salary\nA,-5":                                     "list.csv:2: salary: -5 is negative",
		"Name,Price\nA,4\nB,5\nC,x7":                            `list.csv:4: price: "x7" is not a number`,
		"id,Name\n1,A\n1,B":                                     `list.csv:3: id: duplicate id "1", first used on line 2`,
		"Name,Age\n,25\nB,26":                                   "list.csv:2: name: a value is required",
		"Name\nA\n12":                                           `list.csv:3: name: "12" is not a name: it has no letter`,
		"Name,Team\nTBD,A":                                      "list.csv:2: name: a value is required",
		"Name,Team\nA,#REF!":                                    "list.csv:2: team: #REF! is a formula's error: mend the cell",
		"Name\nMicha\xb3":                                       `list.csv:2: name: "Micha³" is garbled, as the file is neither UTF-8 nor Windows-1252: save it as CSV UTF-8 or as a workbook`,
		"Name\n":                                                "list.csv:1: there is no row under the header",
		"1,2\n3,4":                                              "list.csv: name: no column holds the riders' names: give it the heading name",
	} {
		if _, err := (packs.Import{File: list(text)}).Build(); err == nil || err.Error() != want {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestOnlyTheSeedAndAChangeAlterARider(t *testing.T) {
	build := func(text string, choices packfile.ListChoices) pack.Rider {
		return riderNamed(t, must.Get(packs.Import{File: list(text), ListChoices: choices}.Build()).Pack, "Aldo")
	}
	first := build("Name\nAldo\nBram", packfile.ListChoices{})
	if moved := build("Name\nLéo\nBram\nAldo", packfile.ListChoices{Seed: 1}); moved != first {
		t.Errorf("other rows made %+v of %+v", moved, first)
	}
	if redrawn := build("Name\nAldo\nBram", packfile.ListChoices{Seed: 2}); redrawn.Ratings == first.Ratings {
		t.Error("another seed drew the same ratings")
	}
	want := first
	want.Country, want.HeightCm, want.Ratings[pack.AttrSprint] = "NZ", 190, 88
	changed := build("Name,Height\nAldo,\nBram,", packfile.ListChoices{
		Fill: map[string]string{"country": "New Zealand"}, Edits: map[string]map[string]string{"Aldo": {"sprint": "88", "height_cm": "1,90"}},
	})
	if changed != want {
		t.Errorf("the changes gave %+v, want %+v", changed, want)
	}
}

// names gives a list of that many riders in that many clubs, with prices.
func names(riders, clubs int) sheet.File {
	var text strings.Builder
	text.WriteString("Coureur;Équipe;Prix\n")
	for i := range riders {
		club := ""
		if clubs > 0 {
			club = fmt.Sprint("Club ", i%clubs)
		}
		fmt.Fprintf(&text, "Coureur %d;%s;%d\n", i, club, 4+i*i%47)
	}
	return list(text.String())
}

// checkFit drafts the pack with one more team at the lowest budget.
func checkFit(t rapid.TB, p *pack.Pack) {
	setup := echelonbench.Setup(p, 1)
	levels, _ := draft.BudgetLevels(p, pack.Elite)
	echelonbench.Found(setup, pack.Elite).Budget = levels.Low
	plan, picks, err := draft.Run(setup)
	if err != nil {
		t.Fatal(err)
	}
	spent := make([]pack.Cents, len(plan.Pack.Teams))
	for _, pick := range picks {
		spent[pick.Team] += p.Riders[pick.Rider].Salary
	}
	for i, team := range plan.Pack.Teams {
		if spent[i] > plan.DraftBudget(i) || spent[i] < plan.DraftBudget(i)/5 {
			t.Errorf("%s spent %s of %s", team.Name, spent[i], plan.DraftBudget(i))
		}
		if p.MostStarters(team.Division) == 0 {
			t.Errorf("%s has no race", team.Name)
		}
	}
}

func TestEveryListIsDraftedWithinItsBudgets(t *testing.T) {
	large := imported(t, names(5000, 0)).Pack
	if checkFit(t, large); len(large.Riders) != 5000 || large.Rounds[pack.Continental].Default == 0 {
		t.Errorf("%d riders, and the rounds %v", len(large.Riders), large.Rounds)
	}
	rapid.Check(t, func(t *rapid.T) {
		result, err := packs.Import{
			File:        names(rapid.IntRange(1, 900).Draw(t, "riders"), rapid.IntRange(0, 70).Draw(t, "clubs")),
			ListChoices: packfile.ListChoices{Seed: rapid.Uint32().Draw(t, "seed")},
		}.Build()
		if err != nil {
			t.Fatal(err)
		}
		checkFit(t, result.Pack)
	})
}

func TestAPackIsUndraftableExactlyWhenADraftRefusesIt(t *testing.T) {
	whole := imported(t, names(400, 50)).Pack
	rapid.Check(t, func(t *rapid.T) {
		p := *whole
		p.Riders = p.Riders[:rapid.IntRange(250, len(p.Riders)).Draw(t, "riders")]
		faults := packs.Undraftable(&p)
		if _, err := echelonbench.Setup(&p, 1).Plan(); (err != nil) != (len(faults) > 0) {
			t.Fatalf("the draft says %v, and the check %v", err, faults)
		}
	})
}

// Whatever the bytes, a list gives faults, or a pack that can be drafted and that survives being written out.
func FuzzImport(f *testing.F) {
	for _, path := range must.Get(filepath.Glob("testdata/*.*")) {
		f.Add(sample(filepath.Base(path)).Data)
	}
	f.Add([]byte("Aldo,Verrin,GER,1998,Climber\nBram,Oosterlin,BE,2001,Sprinter\n"))
	f.Add([]byte("id;Nom;Rang;Note;Salaire;Pays\n0;A;1;9;1;4\n;A;2;1;90000000;5\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := packs.Import{File: sheet.File{Name: "list", Data: data}}.Build()
		if err != nil {
			faults, _ := errors.AsType[packfile.Faults](err)
			if len(faults) == 0 || slices.ContainsFunc(faults, func(fault packfile.Fault) bool { return !strings.HasPrefix(fault.File, "list") }) {
				t.Fatalf("an error that is no fault of the list: %v", err)
			}
			return
		}
		if _, _, err := draft.Run(echelonbench.Setup(result.Pack, 1)); err != nil {
			t.Fatal(err)
		}
		again, err := packfile.NewSource(must.Get(packfile.Files(result.Pack)), packfile.FolderLimits).Build()
		if err != nil || again.Fingerprint() != result.Pack.Fingerprint() {
			t.Fatalf("the pack did not read back: %v", err)
		}
	})
}

func BenchmarkImport5000Riders(b *testing.B) {
	file := names(5000, 180)
	for b.Loop() {
		imported(b, file)
	}
}
