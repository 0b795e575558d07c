package season

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
)

// Version is that of the save and of the rules that replay it.
const Version = 1

// Save is all that a season adds to its world: how far it is, and what people chose.
type Save struct {
	Version int      `json:"version"`
	Run     Race     `json:"run"`
	Lineups []Lineup `json:"lineups"`
	// Hash sums up the results. It keeps a changed world from quietly rewriting races already seen.
	Hash game.Hash `json:"hash"`
}

var errDamagedSave = errors.New("the saved season does not replay to the results that it recorded")

// Save gives the season's stored form.
func (s *Season) Save() Save {
	return Save{Version: Version, Run: s.Next(), Lineups: slices.Clone(s.lineups), Hash: s.hash()}
}

// Load replays a save in its world.
func Load(world World, save Save) (*Season, error) {
	if save.Version != Version {
		return nil, fmt.Errorf("the season was saved by version %d, and this build reads version %d", save.Version, Version)
	}
	if save.Run < 0 || int(save.Run) > len(world.Pack.Races) {
		return nil, errDamagedSave
	}
	s := New(world)
	for _, lineup := range save.Lineups {
		for s.Next() < min(lineup.Race, save.Run) {
			s.RunRace()
		}
		if s.Next() != lineup.Race || s.Enter(lineup.Team, lineup.Riders) != nil {
			return nil, errDamagedSave
		}
	}
	for s.Next() < save.Run {
		s.RunRace()
	}
	if s.hash() != save.Hash {
		return nil, errDamagedSave
	}
	return s, nil
}

func (s *Season) hash() game.Hash {
	digest := xxhash.New()
	var bytes []byte
	for _, result := range s.results {
		for _, stage := range result.Stages {
			bytes = bytes[:0]
			for _, place := range stage.Places {
				bytes = binary.AppendUvarint(binary.AppendUvarint(bytes, uint64(place.Rider)), uint64(place.Seconds))
			}
			_, _ = digest.Write(bytes)
		}
	}
	return game.Hash(digest.Sum64())
}
