package season_test

import (
	"encoding/json"
	"fmt"
	"reflect"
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
)

// worldInVersion1 is the golden season, as version 1 saved it.
func worldInVersion1() (season.World, season.Save) {
	world := undrafted(generate.World(), 1)
	return world, season.Save{Version: 1, Run: season.Race(len(world.Pack.Races)), Hash: 0xe1df86470c3d4a9e}
}

func TestSavesOpenTheSameAfterTheFormulasChange(t *testing.T) {
	world, old := worldInVersion1()
	want := must.Get(season.Load(world, old))
	stored, worth := want.Save(), want.Worth(0)
	season.ChangeFormulas(t)
	if reflect.DeepEqual(finished(world).Results()[0], want.Results()[0]) {
		t.Fatal("the formulas did not change")
	}
	for _, save := range []season.Save{old, stored} {
		if got := must.Get(season.Load(world, save)); !reflect.DeepEqual(got, want) || got.Worth(0) != worth {
			t.Errorf("version %d opened as another season", save.Version)
		}
	}
	// This fixes both the converter and the bytes of version 2.
	if hash := fmt.Sprintf("%016x", xxhash.Sum64(must.Get(compress.Expand(stored.State, 1<<24)))); hash != "02206190640c1e16" {
		t.Errorf("the stored state has the hash %s", hash)
	}
}

// The comparison with version 1 holds only while the live rules are still those of version 1.
func TestBothVersionsGiveBackTheSeasonPartWay(t *testing.T) {
	for seed := range uint64(4) {
		world := undrafted(generate.Default().Canonical(), seed)
		world.Pack.Invitations, world.Founded[seed] = pack.Invitations(seed%2), true
		for i := range world.Pack.Races {
			race := &world.Pack.Races[i]
			race.Places, race.Starters, race.Date = 1+(i+int(seed))%9, 1+i%8, world.Pack.Races[0].Date+pack.Date(i)
			race.Divisions = []pack.Division{pack.Elite, pack.Pro, pack.Continental}[i%3:]
		}
		for s := season.New(world); !s.Over(); s.RunRace() {
			if len(s.Invited()) > 0 {
				// This is refused while one of those riders is in another race.
				_ = s.Enter(s.Invited()[0], world.Squads[s.Invited()[0]][:world.Pack.Races[s.Next()].Starters])
			}
			if s.Next()%8 != season.Race(seed) {
				continue
			}
			stored := s.Save()
			old := season.Save{Version: 1, Run: stored.Run, Lineups: stored.Lineups, Hash: version1.Checksum(s.Results())}
			for _, save := range []season.Save{old, stored} {
				// Printing takes an empty list and none for the same.
				if got := must.Get(season.Load(world, save)); fmt.Sprint(*got) != fmt.Sprint(*s) {
					t.Fatalf("seed %d, race %d: version %d gave another season", seed, s.Next(), save.Version)
				}
			}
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
		{"version 3", func(save *season.Save, _ *state.Season) { save.Version = 3 }},
		{"does not replay", func(save *season.Save, _ *state.Season) { save.Version = 1 }},
		{"for 2 races run", func(save *season.Save, _ *state.Season) { save.Run = 2 }},
		{"out of order", func(save *season.Save, _ *state.Season) { save.Lineups[0].Race = 500 }},
		{"in another race", func(save *season.Save, _ *state.Season) { save.Lineups[0].Race = 1 }},
		{"cannot start", func(_ *season.Save, s *state.Season) { s.Invited = []season.Team{2} }},
		{"outside", func(_ *season.Save, s *state.Season) { s.Invited = []season.Team{0, 0} }},
		{"outside", func(_ *season.Save, s *state.Season) { s.Riders[0].RaceDays = -1 }},
		{"no winner", func(_ *season.Save, s *state.Season) { s.Results[0].Stages[1].Places = nil }},
		{"placed twice", func(_ *season.Save, s *state.Season) { s.Results[0].General[1] = s.Results[0].General[0] }},
		{"placed twice", func(_ *season.Save, s *state.Season) { s.Results[0].Sprint[1] = s.Results[0].Sprint[0] }},
		{"not those of its riders", func(_ *season.Save, s *state.Season) { s.Results[0].Teams = s.Results[0].Teams[1:] }},
		{"not those of its riders", func(_ *season.Save, s *state.Season) { s.Results[0].General[0].Rider = 11 }},
		{"too long", func(_ *season.Save, s *state.Season) { s.Results[0].Youth = make([]state.Place, 7) }},
	} {
		save := s.Save()
		stored := must.Get(state.Decode(world, save.State))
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
