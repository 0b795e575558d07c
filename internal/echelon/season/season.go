// Package season plays out an Echelon season. It is pure and uses integers only: a season is a
// function of its world and of what people chose, whatever the pace it is played at.
package season

import (
	"errors"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// These are shared with the stored form.
type (
	Team  = state.Team
	Rider = state.Rider
	Race  = state.Race
	World = state.World
)

// The refusals of a season.
var (
	ErrOver         = errors.New("the season is over")
	ErrNoSuchRace   = errors.New("the race has been run, or is not in the calendar")
	ErrBegun        = errors.New("the race has begun")
	ErrNotInvited   = errors.New("the team is not invited to this race")
	ErrStarterCount = errors.New("the line-up does not have the race's number of starters")
	ErrNotAvailable = errors.New("a rider is not in the squad, is named twice, is injured, or is still in another race")
)

// Season is a season in progress.
type Season struct {
	world   World
	riders  []state.RiderState
	teams   []state.TeamState
	results []state.Result
	// invited are the teams of the next race.
	invited     []Team
	underway    state.Result
	targetsFrom pack.Date

	// These are people's choices. Line-ups are in order of race, and plans are for the next race.
	lineups []state.Lineup
	plans   []state.Plan
	targets []state.Targets

	// The rest follows from the above. teamOf and guesses are indexed by Rider.
	seed    game.Seed
	teamOf  []Team
	guesses []guess
	// staffTargets is indexed by Rider, and nil for one whose staff has not been asked yet.
	staffTargets [][]Race
}

// New starts a season, before its first race.
func New(world World) *Season {
	s := resume(world, state.Season{Riders: make([]state.RiderState, len(world.Pack.Riders)), Teams: make([]state.TeamState, len(world.Squads))})
	forms := random.New(s.seed, "season/v1/form")
	for rider := range s.riders {
		s.riders[rider].FreeFrom = s.opening()
		drawForm(forms, s.riders[rider].Form[:])
		if until := s.past(Rider(rider)).InjuredUntil; until != 0 && until > s.opening() {
			s.riders[rider].FreeFrom, s.riders[rider].InjuredUntil = until, until
		}
	}
	for team := range Team(len(s.teams)) {
		s.openAccounts(team)
	}
	s.invited = s.invite()
	return s
}

func resume(world World, from state.Season) *Season {
	return &Season{
		world: world, riders: from.Riders, teams: from.Teams, results: from.Results, invited: from.Invited,
		underway: from.Underway, targetsFrom: from.TargetsFrom,
		seed: seasonSeed(world), teamOf: world.TeamsOfRiders(), guesses: make([]guess, len(from.Riders)), staffTargets: make([][]Race, len(from.Riders)),
	}
}

// Next is the race to be run, or the number of races once the season is over.
func (s *Season) Next() Race { return Race(len(s.results)) }

// NextStage counts the stages of the next race that have been ridden.
func (s *Season) NextStage() int { return len(s.underway.Stages) }

// Begun reports whether the next race has its starters.
func (s *Season) Begun() bool { return len(s.underway.Starters) > 0 }

// Over reports whether every race has been run.
func (s *Season) Over() bool { return len(s.results) == len(s.world.Pack.Races) }

// Results are those of the races run so far, indexed by Race.
func (s *Season) Results() []state.Result { return s.results }

// Invited lists the teams of the next race.
func (s *Season) Invited() []Team { return s.invited }

// TeamOf gives a rider's team, or state.NoTeam.
func (s *Season) TeamOf(rider Rider) Team { return s.teamOf[rider] }

// Result gives a race as it stands. That of the race under way has the classifications so far, and no
// ranking points yet. It reports false before a race's first stage.
func (s *Season) Result(race Race) (state.Result, bool) {
	switch {
	case race >= 0 && race < s.Next():
		return s.results[race], true
	case race == s.Next() && s.NextStage() > 0:
		return s.classify(race, s.underway), true
	default:
		return state.Result{}, false
	}
}

// Begin fixes the starters of the next race, unless it has them.
func (s *Season) Begin() { s.underway = s.entered() }

// RunStage rides the next stage with these orders, and ends its race if it is the last. A race that
// no team could enter ends at once. An order that the stage refuses is left out.
func (s *Season) RunStage(orders []state.Order) { s.RunStageFrom(nil, orders) }

// RunStageFrom is RunStage for a stage that began earlier, perhaps under an earlier release, from the Ride of its Day.
func (s *Season) RunStageFrom(ride *state.Ride, orders []state.Order) {
	if s.Over() {
		return
	}
	s.Begin()
	if s.Begun() {
		s.ride(ride, orders)
		if s.NextStage() < len(s.race().Stages) {
			return
		}
	}
	result := s.classify(s.Next(), s.underway)
	s.award(&result)
	for _, starter := range result.Starters {
		s.restUntil(starter.Rider, freeAfter(s.race()))
	}
	s.results, s.underway, s.plans = append(s.results, result), state.Result{}, nil
	s.invited = s.invite()
}

// RunRace has the staffs ride what is left of the next race.
func (s *Season) RunRace() {
	for race := s.Next(); !s.Over() && s.Next() == race; {
		s.RunStage(nil)
	}
}

// Finish runs all the races that remain.
func (s *Season) Finish() {
	for !s.Over() {
		s.RunRace()
	}
}

func (s *Season) race() *pack.Race { return &s.world.Pack.Races[s.Next()] }

func (s *Season) opening() pack.Date { return s.world.Pack.Races[0].Date }

// stream gives the next race its own draws, so that no race's luck depends on an earlier one's.
func (s *Season) stream(purpose string) *random.Stream {
	return random.New(s.seed, "season/v1/"+purpose+"/"+s.race().ID)
}

// today is the day of the next stage, or the first of the last race once the season is over.
func (s *Season) today() pack.Date {
	races := s.world.Pack.Races
	return races[min(len(s.results), len(races)-1)].Date + pack.Date(s.NextStage())
}

// freeAfter is the day after a race's last stage.
func freeAfter(race *pack.Race) pack.Date { return race.Date + pack.Date(len(race.Stages)) }

func overlap(a, b *pack.Race) bool { return a.Date < freeAfter(b) && b.Date < freeAfter(a) }
