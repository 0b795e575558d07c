package season_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

func TestALaterLineupKeepsItsRidersFree(t *testing.T) {
	world := small(1, 4, race("tour", 1, pack.Flat, pack.Flat, pack.Flat), race("clash", 2, pack.Flat), race("after", 9, pack.Flat))
	s := season.New(world)
	usual, _ := s.Starters(0)
	must.Succeed(t, s.EnterIn(1, 0, usual))
	if err := s.Enter(0, usual); !errors.Is(err, season.BookedError{Rider: usual[0], Race: 1}) {
		t.Errorf("the same riders in two races at once: %v", err)
	}
	s.RunStage(nil)
	others, _ := s.Starters(0)
	for race, want := range []error{season.ErrBegun, season.ErrNotAvailable, nil, season.ErrNoSuchRace} {
		if err := s.EnterIn(season.Race(race), 0, others); !errors.Is(err, want) {
			t.Errorf("race %d: %v, want %v", race, err, want)
		}
	}
	forecast, days := s.Forecast(0)
	s = reloaded(t, world, s)
	for i, want := range [][]season.Rider{others, usual, others} {
		if got, _ := s.Starters(0); !slices.Equal(got, want) || !slices.Equal(forecast[i].Starters, want) {
			t.Errorf("race %d: %v start and %v were forecast, want %v", i, got, forecast[i].Starters, want)
		}
		s.RunRace()
	}
	if !slices.Equal(days, s.RaceDays()) || forecast[1].Fatigue[others[0]] == 0 {
		t.Errorf("%v days were forecast and %v raced; forecast %+v", days, s.RaceDays(), forecast)
	}
}

func TestTheStaffReplacesABookedRiderWhomItNeeded(t *testing.T) {
	world := small(1, 4, race("first", 1, pack.Flat, pack.Flat, pack.Flat), race("second", 2, pack.Flat), race("third", 3, pack.Flat))
	s := season.New(world)
	must.Succeed(t, errors.Join(s.EnterIn(1, 0, []season.Rider{0, 1}), s.EnterIn(2, 0, []season.Rider{0, 2})))
	s.RunRace()
	s.RunRace()
	if starters, _ := reloaded(t, world, s).Starters(0); !slices.Equal(starters, []season.Rider{0, 1}) {
		t.Errorf("starters %v", starters)
	}
}

func TestARiderPeaksForHisTargetAndPaysAfterIt(t *testing.T) {
	world := small(1, 4, race("early", 1, pack.Flat), race("near", 30, pack.Flat), race("target", 40, pack.Flat), race("after", 41, pack.Flat), race("late", 90, pack.Flat))
	world.Pack.Riders[0].Ratings = even(50)
	aiming, plain := season.New(world), season.New(world)
	must.Succeed(t, errors.Join(aiming.SetTargets(0, 0, []season.Race{2}), plain.SetTargets(0, 0, []season.Race{})))
	for race, want := range []pack.Tenths{0, 10, 20, -10, 0} {
		aiming = reloaded(t, world, aiming)
		starters, _ := aiming.Starters(0)
		if gain := aiming.Condition(0).Form - plain.Condition(0).Form; gain != want || slices.Contains(starters, 0) != (race == 2) {
			t.Errorf("race %d: his form gains %d, want %d; starters %v", race, gain, want, starters)
		}
		aiming.RunRace()
		plain.RunRace()
	}
}

func TestTargetsAreChecked(t *testing.T) {
	world := small(2, 2, race("a", 1, pack.Flat), race("b", 10, pack.Flat), race("c", 20, pack.Flat), race("d", 60, pack.Flat), race("e", 120, pack.Flat), race("closed", 130, pack.Flat))
	world.Pack.Races[5].Divisions = []pack.Division{pack.Pro}
	s := season.New(world)
	must.Succeed(t, s.SetTargets(0, 0, []season.Race{2}))
	s.RunRace()
	for _, c := range []struct {
		rider season.Rider
		races []season.Race
		want  error
	}{
		{2, nil, season.ErrNotAvailable},
		{-1, nil, season.ErrNotAvailable},
		{0, []season.Race{2, 6}, season.ErrNoSuchRace},
		{0, []season.Race{2, 5}, season.ErrNotInvited},
		{0, []season.Race{2, 3, 3}, season.ErrTargetCount},
		{0, []season.Race{1, 2, 3, 4}, season.ErrTargetCount},
		{0, []season.Race{3}, season.ErrTargetTooLate},
		{0, []season.Race{1, 2}, season.ErrTargetTooLate},
		{0, []season.Race{3, 2}, nil},
		{0, nil, nil},
	} {
		if err := s.SetTargets(0, c.rider, c.races); !errors.Is(err, c.want) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
	if targets, _ := s.Targets(0); !slices.Equal(targets, []season.Race{2, 3, 4}) {
		t.Errorf("the staff took over with %v", targets)
	}
}

func TestAPlanHoldsUntilItsRaceEnds(t *testing.T) {
	world := small(2, 4, race("tour", 1, pack.Flat, pack.Hilly), race("next", 9, pack.Flat))
	s := season.New(world)
	must.Succeed(t, s.Enter(1, []season.Rider{4, 5}))
	for _, roles := range [][]state.Role{{{Rider: 6, Role: stage.Leader}}, {{Rider: 0}}, {{Rider: 4}, {Rider: 4}}} {
		if err := s.SetPlan(state.Plan{Team: 1, Roles: roles}); !errors.Is(err, season.ErrNotStarter) {
			t.Errorf("%v gave %v", roles, err)
		}
	}
	must.Succeed(t, s.SetPlan(state.Plan{Team: 1, Tactic: stage.Rest, Roles: []state.Role{{Rider: 5, Role: stage.Sprinter}}}))
	for _, planned := range []bool{true, true, false} {
		s = reloaded(t, world, s)
		if setup := s.Day().Setup; (setup.Teams[1].Plan == stage.Rest) != planned || (setup.Riders[3].Role == stage.Sprinter) != planned || setup.Teams[0].Plan != stage.StaffPlan {
			t.Errorf("race %d, stage %d: %+v", s.Next(), s.NextStage(), setup.Teams)
		}
		s.RunStage(nil)
	}
	if day := must.Get(s.Ridden(0, 1)); day.Setup.Teams[1].Plan != stage.Rest {
		t.Error("the stage did not keep its plan")
	}
}

func TestAStageThatHasBegunEndsFromWhatItBeganWith(t *testing.T) {
	world := small(4, 2, race("only", 1, pack.Mountain))
	s := season.New(world)
	morning := s.Day().Ride
	must.Succeed(t, s.SetTargets(0, 0, []season.Race{}))
	changed := s.Day().Ride.Starts[0] != morning.Starts[0]
	s.RunStageFrom(morning, nil)
	if !changed || !reflect.DeepEqual(s.Results(), finished(world).Results()) {
		t.Error("a later change of form reached the stage")
	}
}

func TestAPacksRouteIsRidden(t *testing.T) {
	world := small(2, 2, race("tour", 1, pack.Flat, pack.Mountain))
	world.Pack.Routes = []pack.Waypoint{
		{Race: "tour", Stage: 2, Kind: pack.Climb, Name: "Col du Loup", At: 90_000, Length: 14_000, Gradient: 79},
		{Race: "tour", Stage: 2, Kind: pack.Finish, At: 90_000},
	}
	s := finished(world)
	climbs, stages := must.Get(s.Ridden(0, 1)).Setup.Route.Climbs, s.Results()[0].Stages
	if len(climbs) != 1 || climbs[0].Name != "Col du Loup" || climbs[0].From != 76_000 || stages[1].Metres != 90_000 || stages[0].Metres < 100_000 {
		t.Errorf("climbs %+v, stages of %d and %d m", climbs, stages[0].Metres, stages[1].Metres)
	}
}
