package packfile_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// An edit replaces the first occurrence of a text in a file, and adds the text if it is to replace nothing.
type edit struct{ file, old, text string }

func faultsOf(err error) (places []string) {
	faults, _ := errors.AsType[packfile.Faults](err)
	for _, f := range faults {
		places = append(places, fmt.Sprintf("%s:%d %s %s", f.File, f.Line, f.Field, f.Code))
	}
	return places
}

func TestFaultsAreListedByFileAndLine(t *testing.T) {
	clean := must.Get(packfile.Files(small(t)))
	for name, c := range map[string]struct {
		edits []edit
		want  []string
	}{
		"all at once, under a title": {
			[]edit{
				{"riders.csv", "", "Riders\n\n"}, {"riders.csv", "rider-0005", "rider-0001"}, {"riders.csv", "603900,team-000", "-603900,team-999"},
				{"teams.csv", "elite", "amateur"}, {"races.csv", "2026-02-05", "soon"}, {"pack.toml", "salary_cap", "salary_cup"},
			},
			[]string{
				`pack.toml:6 "salary_cup" unknownSetting`, "races.csv:3 date notDate", "riders.csv:4 salary negative",
				"riders.csv:4 team unknownTeam", "riders.csv:9 id duplicateOf", "teams.csv:2 division unknownWord",
			},
		},
		"ratings":                       {[]edit{{"riders.csv", "68,72,60,63", "0,356,60.5,"}}, []string{"riders.csv:2 hills outOfRange", "riders.csv:2 medium_mountain notWhole", "riders.csv:2 mountain empty", "riders.csv:2 flat outOfRange"}},
		"a missing column is one fault": {[]edit{{"teams.csv", "id,", "key,"}}, []string{"teams.csv:1 id missingColumn"}},
		"a column named twice":          {[]edit{{"teams.csv", "focus", "focus,Budget"}}, []string{"teams.csv:1 budget twoColumns"}},
		"thousands of euros":            {[]edit{{"teams.csv", "budget", "budget (k€)"}}, []string{"teams.csv:1 budget missingColumn"}},
		"dollars":                       {[]edit{{"teams.csv", "budget", "Budget ($)"}}, []string{"teams.csv:1 budget missingColumn"}},
		"a row of other units":          {[]edit{{"teams.csv", "focus", "focus\n,,,,,k€,"}}, []string{"teams.csv:2 budget notEuros"}},
		"an unquoted separator":         {[]edit{{"riders.csv", "603900", "603,900"}}, []string{"riders.csv:2  extraCells"}},
		"an unclosed quote":             {[]edit{{"teams.csv", "Corcor", `"Corcor`}}, []string{"teams.csv:3  badQuote"}},
		"an unclosed quote after a bare one": {
			[]edit{{"teams.csv", "Bertilmon", `"B"`}, {"teams.csv", "time_trial", `time_trial,"note`}}, []string{"teams.csv:3  badQuote"},
		},
		"ambiguous dates are one fault": {[]edit{{"races.csv", "2026-02-01", "01/02/2026"}, {"races.csv", "2026-02-05", "05/02/2026"}}, []string{"races.csv:2 date ambiguousDate"}},
		"an ambiguous amount":           {[]edit{{"riders.csv", "603900", "603.900"}}, []string{"riders.csv:2 salary ambiguousNumber"}},
		"a line in another encoding":    {[]edit{{"races.csv", "Fenberval", "F\xe9nberval"}}, []string{"races.csv:5  mixedEncoding"}},
		"broken settings":               {[]edit{{"pack.toml", "season = 2026", "season 2026"}}, []string{"pack.toml:4  badSettings"}},
		"rounds out of bounds":          {[]edit{{"pack.toml", "rounds = 25", "rounds = 31"}}, []string{"pack.toml:14 divisions.pro.rounds outOfRange"}},
		"a newer format":                {[]edit{{"pack.toml", "format = 1", "format = 2"}}, []string{"pack.toml:1 format newerFormat"}},
	} {
		files := slices.Clone(clean)
		for _, e := range c.edits {
			file := &files[slices.IndexFunc(files, func(f sheet.File) bool { return f.Name == e.file })]
			file.Data = []byte(strings.Replace(string(file.Data), e.old, e.text, 1))
		}
		if p, err := build(files...); p != nil || !slices.Equal(faultsOf(err), c.want) {
			t.Errorf("%s: %q\n%v", name, faultsOf(err), err)
		}
	}
}

func TestAMissingFileIsOneFault(t *testing.T) {
	clean := must.Get(packfile.Files(small(t)))
	for i, file := range clean {
		_, err := build(slices.Delete(slices.Clone(clean), i, i+1)...)
		if want := []string{file.Name + ":0  missingFile"}; !slices.Equal(faultsOf(err), want) {
			t.Errorf("without %s: %v", file.Name, err)
		}
	}
}

func TestReadingStopsAfterTooManyFaults(t *testing.T) {
	files := must.Get(packfile.Files(small(t)))
	files[2].Data = append(files[2].Data, strings.Repeat("x\n", 20_000)...)
	_, err := build(files...)
	if faults := faultsOf(err); len(faults) > packfile.MaxFaults+30 || !strings.HasSuffix(faults[len(faults)-1], "tooManyFaults") {
		t.Errorf("%d faults, ending with %s", len(faults), faults[len(faults)-1])
	}
}

// Whatever the bytes, the reader gives faults or a valid pack that survives being written out.
func FuzzBuild(f *testing.F) {
	p := small(f)
	clean := must.Get(packfile.Files(p))
	for i, file := range clean {
		f.Add(uint8(i), file.Data)
	}
	f.Add(uint8(4), must.Get(packfile.Zip(p)))
	f.Add(uint8(4), must.Get(packfile.Workbook(p)))
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		files := []sheet.File{{Name: "upload", Data: data}}
		if int(which) < len(clean) {
			files = slices.Clone(clean)
			files[which].Data = data
		}
		read, err := packfile.NewSource(files, packfile.Limits{Bytes: 1 << 20, Text: 1 << 20, Cells: 50_000, Rows: 1000}).Build()
		if err != nil {
			if len(faultsOf(err)) == 0 {
				t.Fatalf("an error without faults: %v", err)
			}
			return
		}
		if again, err := build(must.Get(packfile.Files(read))...); err != nil || again.Fingerprint() != read.Fingerprint() {
			t.Fatalf("the pack did not read back: %v", err)
		}
	})
}
