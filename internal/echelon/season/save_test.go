package season_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/season/version1"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// worldInVersion1 is the golden season, as version 1 saved it.
func worldInVersion1() (season.World, season.Save) {
	world := undrafted(generate.World(), 1)
	return world, season.Save{Version: 1, Run: season.Race(len(world.Pack.Races)), Hash: 0xe1df86470c3d4a9e}
}

// This fixes the results, on every processor, and the bytes of version 3.
func TestGoldenSeason(t *testing.T) {
	s := season.New(short(1))
	s.RunStage([]state.Order{{Tick: 5, Side: 1, Order: stage.Order{Riders: []stage.Rider{7, 8}, Task: stage.Chase}}})
	for s.Next() < 5 {
		s.RunRace()
	}
	s.Begin()
	if hash := fmt.Sprintf("%016x", xxhash.Sum64(must.Get(compress.Expand(s.Save().State, 1<<24)))); hash != "8e717c3f47e2226a" {
		t.Errorf("the stored state has the hash %s", hash)
	}
}

func TestGoldenSeasonOfVersion1(t *testing.T) {
	world, old := worldInVersion1()
	if hash := version1.Checksum(must.Get(season.Load(world, old)).Results()); hash != old.Hash {
		t.Errorf("hash %s", hash)
	}
}

func TestSavesOpenTheSameAfterTheFormulasChange(t *testing.T) {
	world, old := worldInVersion1()
	want := must.Get(season.Load(world, old))
	stored, worth := want.Save(), want.Worth(0)
	season.ChangeFormulas(t)
	if season.WinnerPoints(world.Pack.Races[0]) == worth {
		t.Fatal("the formulas did not change")
	}
	for _, save := range []season.Save{old, stored} {
		if got := must.Get(season.Load(world, save)); !reflect.DeepEqual(got.Save(), stored) || got.Worth(0) != worth {
			t.Errorf("version %d opened as another season", save.Version)
		}
	}
}

func TestAnEarlierSaveKeepsItsResultsAndRidesOn(t *testing.T) {
	var second season.Save
	must.Succeed(t, json.Unmarshal(must.Get(os.ReadFile("testdata/version2.json")), &second))
	first := season.Save{Version: 1, Run: second.Run, Lineups: second.Lineups, Hash: 0xfe93ee4b23463c80}
	world := undrafted(generate.Default(), 1)
	s, run := must.Get(season.Load(world, second)), second.Run
	if !reflect.DeepEqual(must.Get(season.Load(world, first)).Save(), s.Save()) {
		t.Fatal("versions 1 and 2 give two seasons")
	}
	// No target may have begun to change a rider's form.
	stored := must.Get(state.Decode(world, 2, second.State))
	days := int(world.Pack.Races[run].Date - world.Pack.Races[0].Date)
	for i, rider := range stored.Riders {
		from, to := int(rider.Form[days/30]), int(rider.Form[days/30+1])
		if form := s.Condition(season.Rider(i)).Form; int(form) != from+(to-from)*(days%30)/30 {
			t.Fatalf("rider %d has the form %d", i, form)
		}
	}
	if _, chosen := s.Starters(s.Invited()[0]); !chosen {
		t.Error("the line-up for the next race was lost")
	}
	s.RunRace()
	s = reloaded(t, world, s)
	if version1.Checksum(s.Results()[:run]) != first.Hash || !reflect.DeepEqual(s.Results()[0].General, stored.Results[0].General) {
		t.Error("the earlier results changed")
	}
	if _, err := s.Replay(0, 0, 0, false); !errors.Is(err, season.ErrNotWatchable) {
		t.Errorf("a stage of the old rules: %v", err)
	}
	must.Get(s.Replay(run, 0, 0, false))
}

func TestAWholeSeasonIsSavedInUnderAMegabyteAndCanBeWatched(t *testing.T) {
	world := undrafted(generate.World(), 1)
	if size := len(must.Get(json.Marshal(worldSeason().Save()))); size > 1_000_000 {
		t.Errorf("the save has %d bytes", size)
	}
	s := reloaded(t, world, worldSeason())
	if !reflect.DeepEqual(s.Save(), worldSeason().Save()) {
		t.Error("the save changed on its way back")
	}
	for race := 0; race < len(s.Results()); race += 7 {
		if _, err := s.Replay(season.Race(race), len(s.Results()[race].Stages)-1, 0, false); err != nil {
			t.Errorf("race %d: %v", race, err)
		}
	}
}

func TestTheOldestOrdersMakeRoomForNewOnes(t *testing.T) {
	world := small(2, 2, race("tour", 1, pack.Flat, pack.Flat, pack.Flat, pack.Flat))
	many := slices.Repeat([]state.Order{{Order: stage.Order{Riders: []stage.Rider{0}, Task: stage.Follow}}}, state.MaxOrderWeight/5)
	s := season.New(world)
	for _, orders := range [][]state.Order{nil, many, many, many} {
		s.RunStage(orders)
	}
	s = reloaded(t, world, s)
	for index, watchable := range []bool{true, false, true, true} {
		if _, err := s.Replay(0, index, 0, false); (err == nil) != watchable {
			t.Errorf("stage %d: %v", index, err)
		}
	}
}

func TestASaveThatDoesNotFitIsRefused(t *testing.T) {
	// Riders 0 and 1 are still in the tour when the second race starts.
	world := small(3, 4, race("tour", 1, pack.Flat, pack.Flat), race("next", 2, pack.Flat))
	world.Squads[2] = world.Squads[2][:2]
	s := season.New(world)
	_ = s.Enter(0, []season.Rider{0, 1})
	s.RunRace()
	for _, c := range []struct {
		want   string
		damage func(*season.Save, *state.Season)
	}{
		{"version 4", func(save *season.Save, _ *state.Season) { save.Version = 4 }},
		{"does not replay", func(save *season.Save, _ *state.Season) { save.Version = 1 }},
		{"for 2 races run", func(save *season.Save, _ *state.Season) { save.Run = 2 }},
		{"out of order", func(save *season.Save, _ *state.Season) { save.Lineups[0].Race = 500 }},
		{"not in the squad", func(save *season.Save, _ *state.Season) { save.Lineups[0].Race, save.Lineups[0].Team = 1, 1 }},
		{"does not fit its team", func(save *season.Save, _ *state.Season) { save.Plans = []state.Plan{{Team: 2}} }},
		{"out of reach", func(save *season.Save, _ *state.Season) { save.Targets = []state.Targets{{Races: []season.Race{2}}} }},
		{"not those invited", func(_ *season.Save, s *state.Season) { s.Underway.Starters = []state.Starter{{Rider: 11}} }},
		{"after he has left", func(_ *season.Save, s *state.Season) { s.Results[0].Stages[0].Outs = []state.Out{{Why: stage.ByCrash}} }},
		{"leaves out a rider", func(_ *season.Save, s *state.Season) {
			s.Results[0].Stages[1].Places = s.Results[0].Stages[1].Places[1:]
		}},
		{"cannot start", func(_ *season.Save, s *state.Season) { s.Invited = []season.Team{2} }},
		{"outside", func(_ *season.Save, s *state.Season) { s.Invited = []season.Team{0, 0} }},
		{"outside", func(_ *season.Save, s *state.Season) { s.Riders[0].RaceDays = -1 }},
		{"no winner", func(_ *season.Save, s *state.Season) { s.Results[0].Stages[1].Places = nil }},
		{"placed twice", func(_ *season.Save, s *state.Season) { s.Results[0].General[1] = s.Results[0].General[0] }},
		{"placed twice", func(_ *season.Save, s *state.Season) { s.Results[0].Sprint[1] = s.Results[0].Sprint[0] }},
		{"not those of its riders", func(_ *season.Save, s *state.Season) { s.Results[0].Teams = s.Results[0].Teams[1:] }},
		{"not those of its riders", func(_ *season.Save, s *state.Season) { s.Results[0].Starters[0].Rider = 11 }},
		{"too long", func(_ *season.Save, s *state.Season) { s.Results[0].Youth = make([]state.Place, 7) }},
	} {
		save := s.Save()
		stored := must.Get(state.Decode(world, save.Version, save.State))
		c.damage(&save, &stored)
		save.State = stored.Encode(world)
		if _, err := season.Load(world, save); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func BenchmarkSave(b *testing.B) {
	s := worldSeason()
	for b.Loop() {
		b.ReportMetric(float64(len(must.Get(json.Marshal(s.Save())))), "bytes")
	}
}

func BenchmarkLoad(b *testing.B) {
	world, old := worldInVersion1()
	for _, save := range []season.Save{old, worldSeason().Save()} {
		text := must.Get(json.Marshal(save))
		b.Run(fmt.Sprint("version", save.Version), func(b *testing.B) {
			for b.Loop() {
				var read season.Save
				err := json.Unmarshal(text, &read)
				must.Get(season.Load(world, must.Get(read, err)))
			}
		})
	}
}
