// Package version1 converts season saves of version 1. They hold no results, only people's line-ups
// and a checksum, so this package races them again under the rules of that version.
//
// Nothing in it may change. Beyond the stored types it uses only the random streams and the riders'
// aptitudes, which every recorded draft fixes too.
package version1

import (
	"encoding/binary"
	"errors"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

var errDiffers = errors.New("it does not replay to the results that it recorded")

type season struct {
	state.Season
	world     state.World
	aptitudes [][pack.TerrainCount]pack.Tenths
	// race is the one being invited to or run.
	race *pack.Race
}

// Convert gives the state after that many races. The line-ups are in order of race.
func Convert(world state.World, run state.Race, lineups []state.Lineup, checksum game.Hash) (state.Season, error) {
	if run < 0 || int(run) > len(world.Pack.Races) {
		return state.Season{}, errDiffers
	}
	s := open(world)
	for race := range run {
		chosen := map[state.Team][]state.Rider{}
		for ; len(lineups) > 0 && lineups[0].Race == race; lineups = lineups[1:] {
			if !s.mayStart(lineups[0]) {
				return state.Season{}, errDiffers
			}
			chosen[lineups[0].Team] = lineups[0].Riders
		}
		s.Results = append(s.Results, s.runRace(chosen))
		s.invite()
	}
	if Checksum(s.Results) != checksum {
		return state.Season{}, errDiffers
	}
	return s.Season, nil
}

// Checksum sums up the order and the gaps of every stage, as a save of version 1 does.
func Checksum(results []state.Result) game.Hash {
	digest := xxhash.New()
	var bytes []byte
	for _, result := range results {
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

func open(world state.World) *season {
	s, forms := &season{world: world}, random.New(world.Seed, "season/v1/form")
	s.Riders = make([]state.RiderState, len(world.Pack.Riders))
	for i := range s.Riders {
		s.Riders[i].FreeFrom = world.Pack.Races[0].Date
		for step := range formDraws {
			s.Riders[i].Form[step] = int8(forms.Between(-25, 25))
		}
		s.aptitudes = append(s.aptitudes, world.Pack.Riders[i].Ratings.Aptitudes())
	}
	for team, squad := range world.Squads {
		budget := world.Pack.Teams[team].Budget
		accounts := state.Accounts{Sponsor: budget, Running: budget * 15 / 100}
		for _, rider := range squad {
			accounts.Salaries += world.Pack.Riders[rider].Salary
		}
		s.Teams = append(s.Teams, state.TeamState{Accounts: accounts})
	}
	s.invite()
	return s
}

func (s *season) stream(purpose string) *random.Stream {
	return random.New(s.world.Seed, "season/v1/"+purpose+"/"+s.race.ID)
}

const formDraws, daysBetweenFormDraws = 13, 30

func (s *season) fatigue(rider state.Rider, day pack.Date) int {
	return max(s.Riders[rider].Fatigue-3*max(int(day-s.Riders[rider].FreeFrom), 0), 0)
}

// shape is what form and fatigue add to a rider's aptitudes on that day.
func (s *season) shape(rider state.Rider, day pack.Date) pack.Tenths {
	days, curve := int(day-s.world.Pack.Races[0].Date), &s.Riders[rider].Form
	step := days / daysBetweenFormDraws
	from, to := int(curve[step%formDraws]), int(curve[(step+1)%formDraws])
	form := from + (to-from)*(days%daysBetweenFormDraws)/daysBetweenFormDraws
	return pack.Tenths(form - s.fatigue(rider, day)*(150-int(s.world.Pack.Riders[rider].Ratings[pack.AttrRecovery]))/150)
}

// trueLast orders false before true.
func trueLast(a, b bool) int {
	if a == b {
		return 0
	} else if a {
		return 1
	}
	return -1
}
