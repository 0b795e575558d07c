package season

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/versions"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/season/version1"
)

// Version is that of the save. A change to the rules needs no new one.
const Version = state.Version

// Save is all that a season adds to its world: what people chose, and what happened.
type Save struct {
	Version int             `json:"version"`
	Run     Race            `json:"run"`
	Lineups []state.Lineup  `json:"lineups"`
	Plans   []state.Plan    `json:"plans,omitempty"`
	Targets []state.Targets `json:"targets,omitempty"`
	// State is an encoded state.Season. Version 1 has only Hash, a checksum of the results.
	State []byte    `json:"state,omitempty"`
	Hash  game.Hash `json:"hash,omitzero"`
}

// Save gives the season's stored form.
func (s *Season) Save() Save {
	current := state.Season{Results: s.results, Riders: s.riders, Teams: s.teams, Invited: s.invited, Underway: s.underway, TargetsFrom: s.targetsFrom}
	save := s.Choices()
	save.State = current.Encode(s.world)
	return save
}

// Choices gives a save without its state.
func (s *Season) Choices() Save {
	return Save{Version: Version, Run: s.Next(), Lineups: slices.Clone(s.lineups), Plans: slices.Clone(s.plans), Targets: slices.Clone(s.targets)}
}

// Load resumes a save, which may be a stranger's. It rides no stage.
func Load(world World, save Save) (*Season, error) {
	var stored state.Season
	var err error
	switch save.Version {
	case 1:
		stored, err = version1.Convert(world, save.Run, save.Lineups, save.Hash)
	case 2, Version:
		stored, err = state.Decode(world, save.Version, save.State)
	default:
		err = fmt.Errorf("the season was saved by version %d, and this build reads up to version %d", save.Version, Version)
		return nil, versions.Refuse(save.Version, Version, err)
	}
	s := resume(world, stored)
	s.lineups, s.plans, s.targets = slices.Clone(save.Lineups), slices.Clone(save.Plans), slices.Clone(save.Targets)
	if err == nil && save.Version < 3 {
		s.upgrade()
	}
	if err == nil {
		err = cmp.Or(s.checkNextRace(save.Run), s.checkChoices())
	}
	if err != nil {
		return nil, fmt.Errorf("the saved season is damaged: %w", err)
	}
	return s, nil
}

// upgrade gives an earlier save what version 3 added. No rider's build-up has begun in it.
func (s *Season) upgrade() {
	for i := range s.results {
		result := &s.results[i]
		result.Starters = nil
		for _, place := range result.General {
			result.Starters = append(result.Starters, state.Starter{Rider: place.Rider})
		}
	}
	if s.inWinter() {
		return
	}
	for rider := range Rider(len(s.riders)) {
		s.targetsFrom = max(s.targetsFrom, s.firstTargetDay(rider))
	}
}

// checkNextRace refuses invitations and starters with which the next race could not be run.
func (s *Season) checkNextRace(next Race) error {
	if next != s.Next() {
		return fmt.Errorf("it has %d results for %d races run", s.Next(), next)
	}
	for i, team := range s.invited {
		if s.Over() || i >= s.race().Places || !s.Begun() && !s.canStart(team) {
			return errors.New("an invited team cannot start")
		}
	}
	if s.Begun() && !slices.Equal(s.teamsOf(s.underway.Starters), s.invited) {
		return errors.New("the teams of the race under way are not those invited")
	}
	return nil
}

// checkChoices refuses choices that nobody could have made.
func (s *Season) checkChoices() error {
	previous := Race(0)
	for _, lineup := range s.lineups {
		if lineup.Race < previous || !s.inCalendar(lineup.Race) || len(lineup.Riders) == 0 {
			return errors.New("a line-up is empty or out of order")
		}
		previous = lineup.Race
		if lineup.Race < s.Next() {
			continue
		}
		if err := s.checkLineup(lineup); err != nil {
			return err
		}
	}
	planned := map[Team]bool{}
	for _, plan := range s.plans {
		if planned[plan.Team] || s.checkPlan(plan) != nil {
			return errors.New("a plan does not fit its team")
		}
		planned[plan.Team] = true
	}
	last := state.NoRider
	for _, targets := range s.targets {
		if targets.Rider <= last || int(targets.Rider) >= len(s.riders) || s.checkTargets(targets) != nil {
			return errors.New("a rider's targets are out of order or out of reach")
		}
		last = targets.Rider
	}
	return nil
}
