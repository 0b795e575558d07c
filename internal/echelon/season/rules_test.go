package season_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// race is for elite teams of two, on a day of March.
func race(id string, day int, stages ...pack.Terrain) pack.Race {
	return pack.Race{ID: id, Date: pack.NewDate(2026, 3, day), Divisions: []pack.Division{pack.Elite}, Starters: 2, Places: 10, Stages: stages}
}

func even(rating uint8) pack.Ratings { return pack.Ratings(slices.Repeat([]uint8{rating}, 15)) }

// small has elite teams of equal riders, numbered team after team. The first team is the richest.
func small(teams, squad int, races ...pack.Race) season.World {
	p := &pack.Pack{Season: 2026, Races: races}
	for team := range teams {
		id := fmt.Sprint("team-", team)
		p.Teams = append(p.Teams, pack.Team{ID: id, Budget: pack.Cents(1_000_000-team) * pack.Euro})
		for range squad {
			p.Riders = append(p.Riders, pack.Rider{ID: fmt.Sprint(len(p.Riders)), Team: id, Salary: 100_000 * pack.Euro, Born: pack.NewDate(1996, 1, 1), Ratings: even(70)})
		}
	}
	return undrafted(p, 1)
}

func TestConditionIsCarriedIntoTheNextStageAndFades(t *testing.T) {
	s := season.New(small(2, 2, race("tour", 1, pack.Mountain, pack.Mountain, pack.Flat), race("next", 6, pack.Flat)))
	fatigue := 0
	for range 3 {
		day := s.Day()
		if entrant := day.Setup.Riders[0]; entrant.Fatigue != fatigue || entrant.Form != s.Condition(0).Form {
			t.Fatalf("the rider starts as %+v, after a fatigue of %d", entrant, fatigue)
		}
		fatigue = stage.Overnight(fatigue, must.Get(stage.Run(day.Setup)).Loads[0])
		s.RunStage(nil)
	}
	if rested := s.Condition(0).Fatigue; fatigue <= 2*3 || rested != fatigue-2*3 {
		t.Errorf("fatigue %d after the tour, and %d after two days of rest", fatigue, rested)
	}
}

// Near 100 and 1 the ranges stop moving, so different ratings can look the same to every team.
func TestTheStaffCannotTellApartWhatAPlayerCannot(t *testing.T) {
	world := undrafted(generate.Default().Canonical(), 1)
	twin := world
	twin.Pack = world.Pack.Canonical()
	changed := 0
	for i := range world.Pack.Riders {
		seen, other := &world.Pack.Riders[i], &twin.Pack.Riders[i]
		for attribute := range seen.Ratings {
			if (i+attribute)%4 != 0 {
				continue
			}
			seen.Ratings[attribute], other.Ratings[attribute] = 100, 100
			for other.Ratings[attribute] > 1 && career.Scout(world.Seed, other, 0) == career.Scout(world.Seed, seen, 0) {
				other.Ratings[attribute]--
			}
			other.Ratings[attribute]++
			changed += 100 - int(other.Ratings[attribute])
		}
	}
	a, b := season.New(world), season.New(twin)
	for team := range season.Team(len(world.Squads)) {
		first, _ := a.Forecast(team)
		second, _ := b.Forecast(team)
		if !reflect.DeepEqual(first, second) {
			t.Fatalf("team %d has other line-ups or targets", team)
		}
	}
	others := b.Day().Setup.Riders
	for i, entrant := range a.Day().Setup.Riders {
		if entrant.Guessed != others[i].Guessed || changed < 1000 {
			t.Fatalf("rider %d is guessed otherwise, after changes of %d points", i, changed)
		}
	}
}

func TestTheStaffTakesASpecialistForEachTerrain(t *testing.T) {
	world := small(1, 4, race("tour", 1, pack.Mountain, pack.Mountain, pack.Flat))
	riders := world.Pack.Riders
	riders[1].Ratings[pack.AttrMountain], riders[2].Ratings[pack.AttrMountain], riders[3].Ratings[pack.AttrSprint] = 100, 80, 100
	s := season.New(world)
	for rider := range season.Rider(4) {
		must.Succeed(t, s.SetTargets(0, rider, []season.Race{}))
	}
	if starters, _ := s.Starters(0); !slices.Equal(starters, []season.Rider{1, 3}) {
		t.Errorf("starters %v", starters)
	}
}

func TestInvitations(t *testing.T) {
	// Teams 0 to 3 are pro, richest first, and 0 is founded. Teams 4 and 5 are elite.
	invitations := func(rule pack.Invitations, places int) (starts []int) {
		var races []pack.Race
		for day := range 4 {
			r := race(fmt.Sprint(day), 1+day, pack.Flat)
			r.Divisions, r.Places = []pack.Division{pack.Elite, pack.Pro}, places
			races = append(races, r)
		}
		world := small(6, 2, races...)
		world.Pack.Invitations, world.Founded[0] = rule, true
		for team := range 4 {
			world.Pack.Teams[team].Division = pack.Pro
		}
		s := finished(world)
		for team := range season.Team(6) {
			starts = append(starts, s.TeamRecord(team).Starts)
		}
		return starts
	}
	for _, c := range []struct {
		rule   pack.Invitations
		places int
		want   []int
	}{
		{pack.Official, 3, []int{0, 4, 0, 0, 4, 4}},
		{pack.Official, 5, []int{0, 4, 4, 4, 4, 4}},
		{pack.Official, 6, []int{4, 4, 4, 4, 4, 4}},
		{pack.Official, 1, []int{0, 0, 0, 0, 2, 2}},
		{pack.Open, 3, []int{1, 1, 1, 1, 4, 4}},
	} {
		if starts := invitations(c.rule, c.places); !slices.Equal(starts, c.want) {
			t.Errorf("%v, %d places: starts %v", c.rule, c.places, starts)
		}
	}
}

func TestARaceThatNobodyCanEnterHasNoResult(t *testing.T) {
	s := finished(small(2, 2, race("tour", 1, pack.Flat, pack.Flat), race("clash", 2, pack.Flat, pack.Hilly)))
	if result := s.Results()[1]; len(result.General)+len(result.Stages)+len(result.Teams) != 0 {
		t.Errorf("result %+v", result)
	}
}

func TestClassificationsAndAccounts(t *testing.T) {
	world := small(1, 2, race("tour", 1, pack.Flat, pack.Flat, pack.Hilly))
	world.Pack.Riders[0].Born = pack.NewDate(2003, 1, 1)
	s := finished(world)
	result := s.Results()[0]
	if jerseys := s.JerseysAfter(0, 3); len(result.Youth) != 1 || jerseys != (season.Jerseys{result.General[0].Rider, result.Sprint[0].Rider, result.Climb[0].Rider, 0}) {
		t.Errorf("jerseys %+v, result %+v", jerseys, result)
	}
	// First and second overall, then in three stages and two classifications.
	const points = 500 + 400 + 5*(75+60)
	want := state.Accounts{
		Sponsor: 1_000_000 * pack.Euro, Prizes: points * 200 * pack.Euro,
		Salaries: 200_000 * pack.Euro, Running: 150_000 * pack.Euro, Travel: 6 * 900 * pack.Euro,
	}
	if accounts := s.Accounts(0); accounts != want || accounts.Balance() != 959_600*pack.Euro || s.TeamRecord(0).Wins != 4 {
		t.Errorf("accounts %+v, record %+v", accounts, s.TeamRecord(0))
	}
}

func TestARaceWaitsForEveryPersonInIt(t *testing.T) {
	world := small(2, 2, race("both", 1, pack.Flat), race("first", 2, pack.Flat), race("first again", 3, pack.Flat), race("second", 4, pack.Flat))
	world.Pack.Teams[1].Division = pack.Pro
	world.Pack.Races[0].Divisions, world.Pack.Races[3].Divisions = []pack.Division{pack.Elite, pack.Pro}, []pack.Division{pack.Pro}
	s, people := season.New(world), []season.Person{{Team: 0}, {Team: 1}}
	for _, step := range []struct {
		who  int
		pace season.Pace
		want season.Race
	}{
		{0, season.Pace{Before: 1}, 0},
		{1, season.Pace{Before: 1}, 1},
		{1, season.Pace{Skipping: true}, 1},
		{0, season.Pace{Before: 2}, 2},
		{0, season.Pace{Before: 4}, 3},
		{1, season.Pace{Before: 4}, 4},
	} {
		people[step.who].Pace = step.pace
		for s.Due(people) {
			s.RunStage(nil)
		}
		if s.Next() != step.want {
			t.Fatalf("after %+v the next race is %d", step, s.Next())
		}
	}
}
