package campaign

import (
	"encoding/json"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/career"
	"github.com/rejeu/rejeu/internal/draftbench"
	"github.com/rejeu/rejeu/internal/packs/generate"
	"github.com/rejeu/rejeu/internal/season"
)

func FuzzCareerFile(f *testing.F) {
	setup := draftbench.Setup(generate.Default(), 1)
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
		_, _, _ = readParts(file)
		_, _, _ = (&fileParts{career: careerSave, season: seasonSave}).load(setup.Pack)
	})
}
