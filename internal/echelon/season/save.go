package season

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/versions"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/season/version1"
)

// Version is that of the save. A change to the rules needs no new one.
const Version = 2

// Save is all that a season adds to its world: what people chose, and what happened.
type Save struct {
	Version int            `json:"version"`
	Run     Race           `json:"run"`
	Lineups []state.Lineup `json:"lineups"`
	// State is an encoded state.Season. Version 1 has only Hash, a checksum of the results.
	State []byte    `json:"state,omitempty"`
	Hash  game.Hash `json:"hash,omitzero"`
}

// Save gives the season's stored form.
func (s *Season) Save() Save {
	current := state.Season{Results: s.results, Riders: s.riders, Teams: s.teams, Invited: s.invited}
	return Save{Version: Version, Run: s.Next(), Lineups: slices.Clone(s.lineups), State: current.Encode(s.world)}
}

// Load resumes a save, which may be a stranger's. It runs none of this package's formulas.
func Load(world World, save Save) (*Season, error) {
	var stored state.Season
	var err error
	switch save.Version {
	case 1:
		stored, err = version1.Convert(world, save.Run, save.Lineups, save.Hash)
	case Version:
		stored, err = state.Decode(world, save.State)
	default:
		err = fmt.Errorf("the season was saved by version %d, and this build reads up to version %d", save.Version, Version)
		return nil, versions.Refuse(save.Version, Version, err)
	}
	s := resume(world, stored)
	s.lineups = slices.Clone(save.Lineups)
	if err == nil {
		err = s.checkNextRace(save.Run)
	}
	if err != nil {
		return nil, fmt.Errorf("the saved season is damaged: %w", err)
	}
	return s, nil
}

// checkNextRace refuses invitations and line-ups with which the next race could not be run.
func (s *Season) checkNextRace(next Race) error {
	if next != s.Next() {
		return fmt.Errorf("it has %d results for %d races run", s.Next(), next)
	}
	for i, team := range s.invited {
		if s.Over() || i >= s.race().Places || !s.canStart(team) {
			return errors.New("an invited team cannot start")
		}
	}
	previous := Race(0)
	for _, lineup := range s.lineups {
		if lineup.Race < previous || lineup.Race > next || len(lineup.Riders) == 0 {
			return errors.New("a line-up is empty or out of order")
		}
		previous = lineup.Race
		if lineup.Race == next {
			if err := s.checkLineup(lineup.Team, lineup.Riders); err != nil {
				return err
			}
		}
	}
	return nil
}
