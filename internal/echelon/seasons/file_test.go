package seasons

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

func TestLongListsAreRefusedBeforeTheyAreParsed(t *testing.T) {
	setup := echelonbench.Setup(generate.Default(), 1)
	setup.Sides = []string{setup.Pack.Teams[0].ID}
	_, picks, _ := draft.Run(setup)
	c, err := career.New(*setup, picks)
	if err != nil {
		t.Fatal(err)
	}
	saved, _ := c.Save()
	list := "[" + strings.Repeat("{},", 100_000) + "{}]"
	for want, parts := range map[string]fileParts{
		"larger than its pack":     {career: []byte(`{"version":1,"picks":` + list + "}")},
		"larger than its calendar": {career: saved, season: []byte(`{"version":1,"lineups":` + list + "}")},
		`given twice: "picks"`:     {career: []byte(`{"Picks":[],` + string(saved[1:]))},
		`given twice: "run"`:       {career: saved, season: []byte(`{"version":1,"run":0,"RUN":1}`)},
		"unknown author":           {career: []byte(strings.Replace(string(saved), `"rider":`, `"by":"nobody","rider":`, 1))},
	} {
		if _, _, err := parts.load(setup.Pack); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzCareerFile(f *testing.F) {
	setup := echelonbench.Setup(generate.Default(), 1)
	setup.Sides = []string{setup.Pack.Teams[0].ID}
	_, picks, _ := draft.Run(setup)
	c, err := career.New(*setup, picks)
	if err != nil {
		f.Fatal(err)
	}
	careerSave, _ := c.Save()
	for _, team := range []season.Team{-1, 0, 9999} {
		save := season.New(season.WorldOf(c)).Save()
		save.Lineups = []season.Lineup{{Team: team, Riders: []season.Rider{-1, 9999}}, {Team: team}}
		seasonSave, _ := json.Marshal(save)
		f.Add([]byte(fileMark+"\x01"), careerSave, seasonSave)
	}
	f.Fuzz(func(_ *testing.T, file, careerSave, seasonSave []byte) {
		_, _ = readParts(file)
		_, _, _ = (&fileParts{career: careerSave, season: seasonSave}).load(setup.Pack)
	})
}
