package season_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// undrafted gives each team the riders that the pack writes for it.
func undrafted(p *pack.Pack, seed uint64) season.World {
	world := season.World{Seed: game.NumberedSeed(seed), Pack: p, Squads: make([][]season.Rider, len(p.Teams)), Founded: make([]bool, len(p.Teams))}
	for i, rider := range p.Riders {
		if team := slices.IndexFunc(p.Teams, func(team pack.Team) bool { return team.ID == rider.Team }); team >= 0 {
			world.Squads[team] = append(world.Squads[team], season.Rider(i))
		}
	}
	return world
}

func finished(world season.World) *season.Season {
	s := season.New(world)
	s.Finish()
	return s
}

var worldSeason = sync.OnceValue(func() *season.Season { return finished(undrafted(generate.World(), 1)) })

func reloaded(t *testing.T, world season.World, s *season.Season) *season.Season {
	t.Helper()
	var save season.Save
	text, err := json.Marshal(s.Save())
	must.Succeed(t, errors.Join(err, json.Unmarshal(text, &save)))
	return must.Get(season.Load(world, save))
}

// short has the first races of the default pack, with one-day races and stage races among them.
func short(seed uint64) season.World {
	p := generate.Default().Canonical()
	p.Races = p.Races[:6]
	return undrafted(p, seed)
}

func TestPaceDoesNotMatter(t *testing.T) {
	world := short(1)
	s := season.New(world)
	for !s.Over() {
		if !s.Begun() {
			// Naming the staff's own choice, in any order, must change nothing either.
			team := s.Invited()[0]
			starters, _ := s.Starters(team)
			slices.Reverse(starters)
			must.Succeed(t, s.Enter(team, starters))
			s.Forecast(team)
			s.Begin()
		}
		s = reloaded(t, world, s)
		s.RunStage(nil)
	}
	if !reflect.DeepEqual(s.Results(), finished(world).Results()) {
		t.Error("stage by stage gave another season")
	}
	if reflect.DeepEqual(s.Results()[0].General, finished(short(2)).Results()[0].General) {
		t.Error("two seeds gave one season")
	}
}

func TestChosenStartersStartAndAreSaved(t *testing.T) {
	world, stream := short(3), random.New(game.Seed{}, "test")
	s := season.New(world)
	for !s.Over() {
		team := s.Invited()[0]
		free := slices.DeleteFunc(slices.Clone(world.Squads[team]), func(r season.Rider) bool { return s.Condition(r).Busy })
		random.Shuffle(stream, free)
		chosen := free[:world.Pack.Races[s.Next()].Starters]
		must.Succeed(t, s.Enter(team, chosen))
		s = reloaded(t, world, s)
		s.RunRace()
		for _, place := range s.Results()[s.Next()-1].Starters {
			if (s.TeamOf(place.Rider) == team) != slices.Contains(chosen, place.Rider) {
				t.Fatalf("rider %d started for the team", place.Rider)
			}
		}
	}
}

func TestLineupsAreChecked(t *testing.T) {
	world := small(3, 4, race("long", 1, pack.Flat, pack.Flat, pack.Flat), race("overlapping", 2, pack.Flat))
	world.Pack.Teams[2].Division = pack.Pro
	s := season.New(world)
	must.Succeed(t, s.Enter(0, []season.Rider{0, 1}))
	s.RunRace()
	for _, c := range []struct {
		team   season.Team
		riders []season.Rider
		want   error
	}{
		{2, []season.Rider{8, 9}, season.ErrNotInvited},
		{0, []season.Rider{2}, season.ErrStarterCount},
		{0, []season.Rider{2, 2}, season.ErrNotAvailable},
		{0, []season.Rider{2, 4}, season.ErrNotAvailable},
		{0, []season.Rider{2, -7}, season.ErrNotAvailable},
		{0, []season.Rider{1, 2}, season.ErrNotAvailable},
		{0, []season.Rider{3, 2}, nil},
		{0, nil, nil},
	} {
		if err := s.Enter(c.team, c.riders); !errors.Is(err, c.want) {
			t.Errorf("%v gave %v, want %v", c.riders, err, c.want)
		}
	}
	if _, chosen := s.Starters(0); chosen {
		t.Error("the choice did not go back to the staff")
	}
	s.Finish()
	if err := s.Enter(0, nil); !errors.Is(err, season.ErrOver) {
		t.Errorf("after the season: %v", err)
	}
}

func TestEveryRaceOfASeasonIsLawful(t *testing.T) {
	p, s := generate.World(), worldSeason()
	freeFrom, days, points := map[season.Rider]pack.Date{}, make([]int, len(p.Riders)), 0
	for i, result := range s.Results() {
		race := p.Races[i]
		if len(result.Teams) != race.Places || len(result.Starters) != race.Places*race.Starters || len(result.Stages) != len(race.Stages) {
			t.Fatalf("%s: %d teams, %d riders", race.ID, len(result.Teams), len(result.General))
		}
		for _, place := range result.Starters {
			if freeFrom[place.Rider] > race.Date || !race.OpenTo(p.Teams[s.TeamOf(place.Rider)].Division) {
				t.Fatalf("%s: rider %d may not start", race.ID, place.Rider)
			}
			freeFrom[place.Rider] = race.Date + pack.Date(len(race.Stages))
		}
		for _, stage := range result.Stages {
			for _, place := range stage.Places {
				days[place.Rider]++
			}
			for _, out := range stage.Outs {
				days[out.Rider]++
			}
		}
		for _, team := range result.Teams {
			points += team.Points
		}
		checkTimes(t, result)
	}
	for _, rider := range s.RiderRanking() {
		points -= s.RiderRecord(rider).Points
	}
	if points != 0 || !slices.Equal(days, s.RaceDays()) {
		t.Errorf("the records are %d points off, or miscount race days", points)
	}
	for team := range season.Team(len(p.Teams)) {
		if starts := s.TeamRecord(team).Starts; starts < 10 {
			t.Errorf("%s started %d races", p.Teams[team].Name, starts)
		}
	}
}

// checkTimes adds up the general classification again from the stages.
func checkTimes(t *testing.T, result state.Result) {
	t.Helper()
	byTime := func(a, b state.Place) int { return a.Seconds - b.Seconds }
	totals := map[season.Rider]int{}
	for _, stage := range result.Stages {
		if !slices.IsSortedFunc(stage.Places, byTime) {
			t.Fatal("a stage is not in order of time")
		}
		for _, place := range stage.Places {
			totals[place.Rider] += stage.Seconds + place.Seconds
		}
		for _, award := range stage.Awards {
			totals[award.Rider] -= award.BonusSeconds
		}
		for _, out := range stage.Outs {
			delete(totals, out.Rider)
		}
	}
	if len(totals) != len(result.General) {
		t.Fatalf("%d riders finished every stage, and %d are classified", len(totals), len(result.General))
	}
	winner := result.General[0].Rider
	wrong := func(place state.Place) bool { return result.Seconds+place.Seconds != totals[place.Rider] }
	if slices.ContainsFunc(result.General, wrong) || !slices.IsSortedFunc(result.General, byTime) || result.Stages[len(result.Stages)-1].Leader != winner {
		t.Fatal("the general classification is not the sum of the stages")
	}
}

func BenchmarkWorldSeason(b *testing.B) {
	world := undrafted(generate.World(), 1)
	for b.Loop() {
		finished(world)
	}
}
