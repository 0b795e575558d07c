package season_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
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
			p.Riders = append(p.Riders, pack.Rider{Team: id, Salary: 100_000 * pack.Euro, Born: pack.NewDate(1996, 1, 1), Ratings: even(70)})
		}
	}
	return undrafted(p, 1)
}

// lastRaceWins counts each team's wins in the last race, over 400 seeds.
func lastRaceWins(world season.World) []int {
	wins := make([]int, len(world.Squads))
	for seed := range uint64(400) {
		world.Seed = game.NumberedSeed(seed)
		s := finished(world)
		wins[s.TeamOf(s.Results()[s.Next()-1].General[0].Rider)]++
	}
	return wins
}

func TestWhatDecidesARace(t *testing.T) {
	for name, c := range map[string]struct {
		terrain     pack.Terrain
		change      func(p *pack.Pack)
		least, most int
	}{
		"equals share the wins":        {pack.Mountain, func(*pack.Pack) {}, 170, 230},
		"a climber wins a climb":       {pack.Mountain, func(p *pack.Pack) { p.Riders[0].Ratings[pack.AttrMountain] = 80 }, 340, 399},
		"but not a sprint":             {pack.Flat, func(p *pack.Pack) { p.Riders[0].Ratings[pack.AttrMountain] = 80 }, 170, 230},
		"a better helper helps":        {pack.Mountain, weakHelpers, 270, 399},
		"but not against the clock":    {pack.TimeTrial, weakHelpers, 170, 230},
		"the tired lose to the rested": {pack.Mountain, tireSecondTeam, 300, 399},
	} {
		world := small(2, 2, race("last", 25, c.terrain))
		c.change(world.Pack)
		if wins := lastRaceWins(world)[0]; wins < c.least || wins > c.most {
			t.Errorf("%s: the first team won %d of 400", name, wins)
		}
	}
}

func weakHelpers(p *pack.Pack) { p.Riders[1].Ratings, p.Riders[3].Ratings = even(55), even(40) }

func tireSecondTeam(p *pack.Pack) {
	tour := race("tour", 5, slices.Repeat([]pack.Terrain{pack.Mountain}, 20)...)
	tour.Divisions, p.Teams[1].Division = []pack.Division{pack.Pro}, pack.Pro
	p.Races[0].Divisions = []pack.Division{pack.Elite, pack.Pro}
	p.Races = slices.Insert(p.Races, 0, tour)
}

func TestTheRiderInFormWinsMoreOften(t *testing.T) {
	world, inForm := small(1, 2, race("only", 1, pack.TimeTrial)), 0
	for seed := range uint64(400) {
		world.Seed = game.NumberedSeed(seed)
		s := finished(world)
		if general := s.Results()[0].General; s.Condition(general[0].Rider).Form > s.Condition(general[1].Rider).Form {
			inForm++
		}
	}
	if inForm < 250 {
		t.Errorf("the rider in better form won %d of 400", inForm)
	}
}

func TestFatigueBuildsAndFades(t *testing.T) {
	s := season.New(small(1, 2, race("tour", 1, pack.Mountain, pack.Mountain, pack.Flat), race("classic", 8, pack.Cobbles), race("next", 9, pack.Flat)))
	s.RunRace()
	if fatigue := s.Condition(0).Fatigue; fatigue != 7+7+4-4*3 {
		t.Errorf("fatigue %d after three stages and four days of rest", fatigue)
	}
	s.RunRace()
	if fatigue := s.Condition(0).Fatigue; fatigue != 6+7+8 {
		t.Errorf("fatigue %d the day after a classic", fatigue)
	}
}

func TestTheStaffTakesASpecialistForEachTerrain(t *testing.T) {
	world := small(1, 4, race("tour", 1, pack.Mountain, pack.Mountain, pack.Flat))
	riders := world.Pack.Riders
	riders[1].Ratings[pack.AttrMountain], riders[2].Ratings[pack.AttrMountain], riders[3].Ratings[pack.AttrSprint] = 100, 85, 95
	if starters, _ := season.New(world).Starters(0); !slices.Equal(starters, []season.Rider{1, 3}) {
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
	world := small(1, 2, race("tour", 1, pack.Flat, pack.Flat, pack.Mountain))
	riders := world.Pack.Riders
	riders[0].Ratings[pack.AttrSprint], riders[0].Ratings[pack.AttrMountain], riders[0].Born = 100, 30, pack.NewDate(2003, 1, 1)
	riders[1].Ratings[pack.AttrSprint] = 40
	s := finished(world)
	result := s.Results()[0]
	if result.General[0].Rider != 1 || result.Climb[0].Rider != 1 || result.Sprint[0].Rider != 0 || len(result.Youth) != 1 {
		t.Errorf("result %+v", result)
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
		s.Advance(people)
		if s.Next() != step.want {
			t.Fatalf("after %+v the next race is %d", step, s.Next())
		}
	}
}
