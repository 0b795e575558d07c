package tuning_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/rts"
)

func checkRoundTrip(t rapid.TB, draft tuning.Draft) {
	file := must.Get(tuning.Format(draft))
	if read, err := tuning.Parse(file); err != nil || read.Name != draft.Name || read.Note != draft.Note || !maps.Equal(read.Values, draft.Values) {
		t.Fatalf("read back %q, %q, %v, %v", read.Name, read.Note, tuning.Differences(draft.Values, read.Values), err)
	}
}

func TestAnyValidTuningSurvivesAFile(t *testing.T) {
	rows := rts.Rows()
	rapid.Check(t, func(t *rapid.T) {
		values := moattest.Tuning(tuning.Standard)
		for _, row := range rapid.SliceOfN(rapid.SampledFrom(rows), 1, 8).Draw(t, "rows") {
			values[row.Key] = row.Step * rts.Decimal(rapid.Int64Range(int64(row.Min/row.Step), int64(row.Max/row.Step)).Draw(t, row.Key))
		}
		if values.Validate() != nil {
			t.Skip()
		}
		checkRoundTrip(t, tuning.Draft{Name: rapid.String().Draw(t, "name"), Note: "a \"note\"\non two lines", Values: values})
	})
}

func TestEverySpellingReadsAlike(t *testing.T) {
	want := moattest.Tuning(tuning.Standard)
	want["melee.speed"], want["tower.enabled"] = 3250, 0
	for _, file := range []string{
		"melee.speed =\u00a03.25\ntower.enabled = 0",
		"\ufeff# café\r\n[melee]\r\nspeed = 3.250\r\n\r\n[tower]\r\nenabled = false\r\n",
		"# caf\xe9\n\"melee.speed\" = \"3.25\"\ntower = { enabled = 0.0 }",
		"\xff\xfe" + strings.Join(strings.Split("melee.speed=325e-2\ntower.enabled=0", ""), "\x00") + "\x00",
	} {
		if got, err := tuning.Parse([]byte(file)); err != nil || !maps.Equal(got.Values, want) {
			t.Errorf("%q: %v, %v", file, tuning.Differences(want, got.Values), err)
		}
	}
}

func TestRefusalsNameTheLineTheRowAndTheReason(t *testing.T) {
	for file, want := range map[string]string{
		"\n[melee]\nhp = 0":                  `line 3: tuning row "melee.hp": 0 is outside 1 to 15000`,
		"[melee]\nhealth = 5":                `line 2: tuning row "melee.health": no such row`,
		"[farm.cost]\nwood = 1.5":            `line 2: tuning row "farm.cost.wood": 1.5 is not a multiple of 1`,
		"melee = { hp = 'many' }":            `line 1: tuning row "melee.hp": "many" is not a number`,
		"melee.hp = nan":                     `"NaN" is not a number`,
		"melee.hp = 1.0001":                  `three decimals`,
		"melee.hp = 5\n'melee.hp' = 6":       `given twice`,
		"ranged.range = 7":                   `line 1: tuning row "ranged.range": 7 must be less than combat.acquisition_range`,
		"tower.sight = 7":                    `must be less than tower.sight`,
		"[melee]\nhp = 1,5":                  `line 2: `,
		"version = '1'":                      `must be a whole number`,
		"version = 2":                        `its version is 2`,
		"base = 'modern'":                    `choose from standard, classic`,
		"name = 7":                           `must be text`,
		"# nothing":                          `empty`,
		strings.Repeat("#", 1<<20):           `over 128 kB`,
		strings.Repeat("a.", 50_000) + "a=1": `line 1: there are over 4096 keys`,
	} {
		if _, err := tuning.Parse([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", file, err, want)
		}
	}
}

func TestLoadTakesANameOrAPath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.toml")
	must.Succeed(t, os.WriteFile(path, []byte(`base = "classic"`), 0o600))
	for _, source := range []string{tuning.Classic, path} {
		if got, err := tuning.Load(source); err != nil || !maps.Equal(got, moattest.Tuning(tuning.Classic)) {
			t.Errorf("%s: %v", source, err)
		}
	}
	if _, err := tuning.Load("clasic"); err == nil || !strings.Contains(err.Error(), "choose from") {
		t.Errorf("a misspelt name gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("name = 'x'\n[melee]\nhp = 120\ncost = { wood = 5 }"))
	f.Add([]byte("[[melee]]\nhp = 1979-05-27"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if draft, err := tuning.Parse(file); err == nil && len(file) < 10_000 {
			checkRoundTrip(t, draft)
		}
	})
}
