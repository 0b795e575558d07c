// Package season plays out an Echelon season. It is pure and uses integers only: a season is a
// function of its world and of the line-ups that people chose, whatever the pace it is played at.
package season

import (
	"errors"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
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

// The refusals of Enter.
var (
	ErrOver         = errors.New("the season is over")
	ErrNotInvited   = errors.New("the team is not invited to this race")
	ErrStarterCount = errors.New("the line-up does not have the race's number of starters")
	ErrNotAvailable = errors.New("a rider is not in the squad, is named twice, or is still in another race")
)

// Season is a season in progress.
type Season struct {
	world   World
	riders  []state.RiderState
	teams   []state.TeamState
	results []state.Result
	// invited are the teams of the next race.
	invited []Team
	// lineups are all the choices that people made, those for the next race last.
	lineups []state.Lineup

	// teamOf and aptitudes follow from the world, and are indexed by Rider.
	teamOf    []Team
	aptitudes [][pack.TerrainCount]pack.Tenths
}

// New starts a season, before its first race.
func New(world World) *Season {
	s := resume(world, state.Season{Riders: make([]state.RiderState, len(world.Pack.Riders)), Teams: make([]state.TeamState, len(world.Squads))})
	forms := random.New(world.Seed, "season/v1/form")
	for rider := range s.riders {
		s.riders[rider].FreeFrom = s.opening()
		drawForm(forms, s.riders[rider].Form[:])
	}
	for team := range Team(len(s.teams)) {
		s.openAccounts(team)
	}
	s.invited = s.invite()
	return s
}

func resume(world World, from state.Season) *Season {
	s := &Season{
		world: world, riders: from.Riders, teams: from.Teams, results: from.Results, invited: from.Invited,
		teamOf: world.TeamsOfRiders(), aptitudes: make([][pack.TerrainCount]pack.Tenths, len(from.Riders)),
	}
	for rider := range s.aptitudes {
		s.aptitudes[rider] = world.Pack.Riders[rider].Ratings.Aptitudes()
	}
	return s
}

// Next is the race to be run, or the number of races once the season is over.
func (s *Season) Next() Race { return Race(len(s.results)) }

// Over reports whether every race has been run.
func (s *Season) Over() bool { return len(s.results) == len(s.world.Pack.Races) }

// Results are those of the races run so far, indexed by Race.
func (s *Season) Results() []state.Result { return s.results }

// Invited lists the teams of the next race.
func (s *Season) Invited() []Team { return s.invited }

// TeamOf gives a rider's team, or state.NoTeam.
func (s *Season) TeamOf(rider Rider) Team { return s.teamOf[rider] }

// Enter chooses a team's starters for the next race. With none, the choice goes back to the staff.
func (s *Season) Enter(team Team, riders []Rider) error {
	// The order in which a person names the riders must not change the race.
	riders = slices.Sorted(slices.Values(riders))
	if err := s.checkLineup(team, riders); err != nil {
		return err
	}
	s.lineups = slices.DeleteFunc(s.lineups, func(l state.Lineup) bool { return l.Race == s.Next() && l.Team == team })
	if len(riders) > 0 {
		s.lineups = append(s.lineups, state.Lineup{Race: s.Next(), Team: team, Riders: riders})
	}
	return nil
}

func (s *Season) checkLineup(team Team, sorted []Rider) error {
	switch {
	case s.Over():
		return ErrOver
	case !slices.Contains(s.invited, team):
		return ErrNotInvited
	case len(sorted) != 0 && len(sorted) != s.race().Starters:
		return ErrStarterCount
	}
	available := s.available(team)
	for i, rider := range sorted {
		if !slices.Contains(available, rider) || i > 0 && rider <= sorted[i-1] {
			return ErrNotAvailable
		}
	}
	return nil
}

// Starters gives the riders that an invited team would start the next race with, in the pack's
// order, and whether a person chose them.
func (s *Season) Starters(team Team) (riders []Rider, chosen bool) {
	for _, lineup := range slices.Backward(s.lineups) {
		if lineup.Race != s.Next() {
			break
		} else if lineup.Team == team {
			return lineup.Riders, true
		}
	}
	return s.staffStarters(team), false
}

// RunRace runs the next race, with all of its stages.
func (s *Season) RunRace() {
	if s.Over() {
		return
	}
	contest := s.lineUp()
	for stage := range s.race().Stages {
		contest.runStage(stage)
	}
	result := contest.classify()
	s.award(&result)
	s.results = append(s.results, result)
	s.invited = s.invite()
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
	return random.New(s.world.Seed, "season/v1/"+purpose+"/"+s.race().ID)
}

// bell draws from -spread to spread, most often near zero.
func bell(stream *random.Stream, spread pack.Tenths) pack.Tenths {
	return pack.Tenths(stream.Between(0, int(spread)) - stream.Below(int(spread)+1))
}
