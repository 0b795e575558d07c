package seasons

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/season/version1"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// drafted gives the career of the pack's first team, and its save.
func drafted(setup *draft.Setup) (*career.Career, []byte) {
	setup.Sides = []string{setup.Pack.Teams[0].ID}
	_, picks, _ := draft.Run(setup)
	c := must.Get(career.New(*setup, picks))
	saved, _ := c.Save()
	return c, saved
}

func TestLongListsAreRefusedBeforeTheyAreParsed(t *testing.T) {
	setup := echelonbench.Setup(generate.Default(), 1)
	_, saved := drafted(setup)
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

func TestFoundedTeamsCannotMultiplyACalendar(t *testing.T) {
	p := generate.World().Canonical()
	p.Teams = []pack.Team{p.Teams[slices.IndexFunc(p.Teams, func(team pack.Team) bool { return team.Division == pack.Elite })]}
	for i := range p.Riders {
		p.Riders[i].Team = ""
	}
	for i := range p.Races {
		p.Races[i].Stages, p.Races[i].Places = make([]pack.Terrain, 40), 100
	}
	setup := echelonbench.Setup(p, 1)
	setup.Live = true
	for range draft.MaxSides {
		echelonbench.Found(setup, pack.Elite)
	}
	_, saved := drafted(setup)
	if _, _, err := (&fileParts{career: saved}).load(p); err == nil || !strings.Contains(err.Error(), "rider-days") {
		t.Errorf("got %v", err)
	}
}

// FuzzCareerFile draws the pages of whatever is accepted, then finishes its season. It changes the
// state before compression, where a checksum would stop nearly every change.
func FuzzCareerFile(f *testing.F) {
	p := generate.Default().Canonical()
	p.Races = p.Races[:4]
	p.Races[0].Places, p.Races[0].Stages, p.Races[1].Places = 2, []pack.Terrain{pack.Flat, pack.Mountain}, 2
	c, careerSave := drafted(echelonbench.Setup(p, 1))
	played := season.New(season.WorldOf(c))
	for range 3 {
		starters, _ := played.Starters(played.Invited()[0])
		_ = played.SetPlan(state.Plan{Team: played.Invited()[0], Roles: []state.Role{{Rider: starters[0], Role: stage.Leader}}})
		_ = played.SetTargets(played.Invited()[0], starters[0], []season.Race{3})
		_ = played.Enter(played.Invited()[0], starters)
		save := played.Save()
		plain, _ := compress.Expand(save.State, maxPartsBytes)
		save.State = nil
		current, _ := json.Marshal(save)
		f.Add([]byte(fileMark+"\x01"), careerSave, current, plain)
		f.Add([]byte{}, []byte{}, current, plain)
		played.RunStage([]state.Order{{Order: stage.Order{Riders: []stage.Rider{0}, Task: stage.Follow}}})
	}
	f.Add([]byte{}, []byte{}, must.Get(json.Marshal(season.Save{Version: 1, Hash: version1.Checksum(nil)})), []byte{})
	f.Fuzz(func(t *testing.T, file, otherCareer, seasonSave, plain []byte) {
		_, _ = readParts(file)
		stored, _ := json.Marshal(compress.Quick(plain))
		parts := fileParts{career: careerSave, season: bytes.Replace(seasonSave, []byte("{"), fmt.Appendf(nil, `{"state":%s,`, stored), 1)}
		if json.Valid(otherCareer) {
			parts.career = otherCareer
		}
		loaded, resumed, err := parts.load(p)
		if err != nil {
			return
		}
		o, played := openSeason{OpenCareer: &echelon.OpenCareer{Career: loaded}, circuit: resumed}, resumed.Season()
		for race := range played.Next() + 1 {
			result, _ := played.Result(race)
			o.raceResult(race, result)
			_, _ = played.Replay(race, 0, o.team(), false)
		}
		o.export()
		o.planning()
		o.stage(0, 0)
		o.overview(time.Time{})
		o.desk(time.Time{})
		loaded.ScoutAll(resumed.DraftRaceDays())
		played.Finish()
		if _, err := circuit.Load(loaded, resumed.Save()); err != nil {
			t.Error(err)
		}
	})
}
