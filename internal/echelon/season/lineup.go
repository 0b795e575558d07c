package season

import (
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// BookedError refuses a rider whom a person has already entered in a race on the same days.
type BookedError struct {
	Rider Rider
	Race  Race
}

func (e BookedError) Error() string {
	return fmt.Sprintf("rider %d is entered in race %d, on the same days", e.Rider, e.Race)
}

// Enter chooses a team's starters for the next race.
func (s *Season) Enter(team Team, riders []Rider) error { return s.EnterIn(s.Next(), team, riders) }

// EnterIn chooses a team's starters for any race still to begin. With none, the choice goes back to the staff.
func (s *Season) EnterIn(race Race, team Team, riders []Rider) error {
	// The order in which a person names the riders must not change the race.
	lineup := state.Lineup{Race: race, Team: team, Riders: slices.Sorted(slices.Values(riders))}
	switch {
	case s.Over():
		return ErrOver
	case race < s.Next() || !s.inCalendar(race):
		return ErrNoSuchRace
	case race == s.Next() && !slices.Contains(s.invited, team):
		return ErrNotInvited
	case race == s.Next() && s.Begun():
		return ErrBegun
	}
	if err := s.checkLineup(lineup); err != nil {
		return err
	}
	for _, rider := range lineup.Riders {
		if !s.free(rider, race) {
			return ErrNotAvailable
		}
		if other, booked := s.bookedDuring(rider, race); booked {
			return BookedError{rider, other}
		}
	}
	s.lineups = slices.DeleteFunc(s.lineups, func(l state.Lineup) bool { return l.Race == race && l.Team == team })
	if len(riders) > 0 {
		s.lineups = slices.Insert(s.lineups, len(s.lineups)-len(s.lineupsFrom(race+1)), lineup)
	}
	return nil
}

// checkLineup makes the checks that hold whatever has been raced since.
func (s *Season) checkLineup(lineup state.Lineup) error {
	race := &s.world.Pack.Races[lineup.Race]
	switch {
	case lineup.Team < 0 || int(lineup.Team) >= len(s.teams) || !race.OpenTo(s.division(lineup.Team)):
		return ErrNotInvited
	case len(lineup.Riders) != 0 && len(lineup.Riders) != race.Starters:
		return ErrStarterCount
	}
	for i, rider := range lineup.Riders {
		if !slices.Contains(s.world.Squads[lineup.Team], rider) || i > 0 && rider <= lineup.Riders[i-1] {
			return ErrNotAvailable
		}
	}
	return nil
}

func (s *Season) inCalendar(race Race) bool { return race >= 0 && int(race) < len(s.world.Pack.Races) }

func (s *Season) lineupsFrom(race Race) []state.Lineup {
	at, _ := slices.BinarySearchFunc(s.lineups, race, func(l state.Lineup, race Race) int { return int(l.Race - race) })
	return s.lineups[at:]
}

// free reports whether a rider is in no race that has begun and lasts until that one starts.
func (s *Season) free(rider Rider, race Race) bool {
	start := s.world.Pack.Races[race].Date
	racing := s.Begun() && start < freeAfter(s.race()) &&
		slices.ContainsFunc(s.underway.Starters, func(starter state.Starter) bool { return starter.Rider == rider })
	return !racing && s.riders[rider].FreeFrom <= start
}

// bookedDuring finds another race, still to begin and on the same days, in which a person has entered the rider.
func (s *Season) bookedDuring(rider Rider, race Race) (other Race, booked bool) {
	races, first := s.world.Pack.Races, s.Next()
	if s.Begun() || !slices.Contains(s.invited, s.teamOf[rider]) {
		first++
	}
	for _, lineup := range s.lineupsFrom(first) {
		if races[lineup.Race].Date >= freeAfter(&races[race]) {
			break
		}
		if lineup.Race != race && overlap(&races[lineup.Race], &races[race]) && slices.Contains(lineup.Riders, rider) {
			return lineup.Race, true
		}
	}
	return 0, false
}

// Starters gives the riders with whom an invited team starts the next race, in the pack's order, and
// whether a person chose them.
func (s *Season) Starters(team Team) (riders []Rider, chosen bool) {
	if !s.Begun() {
		return s.startersIn(s.Next(), team)
	}
	for _, starter := range s.underway.Starters {
		if s.teamOf[starter.Rider] == team {
			riders = append(riders, starter.Rider)
		}
	}
	return riders, s.chosenFor(s.Next(), team) != nil
}

// startersIn has the staff replace those of a person's choice who have since been needed in another race.
func (s *Season) startersIn(race Race, team Team) (riders []Rider, chosen bool) {
	wanted := s.chosenFor(race, team)
	kept := slices.DeleteFunc(slices.Clone(wanted), func(rider Rider) bool { return !s.free(rider, race) })
	return s.completeLineup(race, team, kept), wanted != nil
}

func (s *Season) chosenFor(race Race, team Team) []Rider {
	for _, lineup := range s.lineupsFrom(race) {
		if lineup.Race > race {
			break
		} else if lineup.Team == team {
			return lineup.Riders
		}
	}
	return nil
}

// entered gives the next race with its starters, team after team.
func (s *Season) entered() state.Result {
	race := s.underway
	if s.Begun() {
		return race
	}
	for _, team := range s.invited {
		riders, _ := s.Starters(team)
		for _, rider := range riders {
			race.Starters = append(race.Starters, state.Starter{Rider: rider, RaceDays: s.riders[rider].RaceDays})
		}
	}
	return race
}

// teamsOf lists the teams of a race's starters, in the pack's order. A team's index there is its side.
func (s *Season) teamsOf(starters []state.Starter) (teams []Team) {
	for _, starter := range starters {
		teams = append(teams, s.teamOf[starter.Rider])
	}
	slices.Sort(teams)
	return slices.Compact(teams)
}

// Racing reports whether a team has a rider in the next stage.
func (s *Season) Racing(team Team) bool {
	if s.NextStage() == 0 {
		return slices.Contains(s.invited, team)
	}
	return slices.ContainsFunc(s.underway.Stages[s.NextStage()-1].Places, func(place state.Place) bool { return s.teamOf[place.Rider] == team })
}

// Out reports whether a rider has left the race under way.
func (s *Season) Out(rider Rider) bool {
	return slices.ContainsFunc(s.underway.Stages, func(stage state.Stage) bool {
		return slices.ContainsFunc(stage.Outs, func(out state.Out) bool { return out.Rider == rider })
	})
}
