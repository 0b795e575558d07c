package season_test

import (
	"errors"
	"testing"

	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

func TestInjuriesKeepRidersFromLaterRaces(t *testing.T) {
	s, world := worldSeason(), undrafted(generate.World(), 1)
	lastOut, long := map[season.Rider]season.Race{}, 0
	for race, result := range s.Results() {
		for _, day := range result.Stages {
			for _, out := range day.Outs {
				if out.Why == stage.ByCrash || out.Why == stage.ByIllness {
					lastOut[out.Rider] = season.Race(race)
				}
			}
		}
	}
	for race, result := range s.Results() {
		for _, starter := range result.Starters {
			hurtIn, hurt := lastOut[starter.Rider]
			if until, _ := s.Injury(starter.Rider); hurt && season.Race(race) > hurtIn && world.Pack.Races[race].Date < until {
				t.Errorf("rider %d starts race %d while injured", starter.Rider, race)
			}
		}
	}
	for rider := range lastOut {
		if _, days := s.Injury(rider); days > 60 {
			long++
		}
	}
	if long == 0 || long > len(world.Pack.Riders)/20 {
		t.Errorf("%d riders were out for over two months", long)
	}
}

func TestAnInjuryLastsIntoTheNextSeason(t *testing.T) {
	world := short(1)
	first := season.New(world)
	starters, _ := first.Starters(first.Invited()[0])
	hurt, until := starters[0], world.Pack.Races[0].Date+1
	world.Earlier, world.Pasts = 1, make([]state.Past, len(world.Pack.Riders))
	world.Pasts[hurt].InjuredUntil = until
	s := reloaded(t, world, season.New(world))
	if err := s.Enter(s.TeamOf(hurt), starters); !errors.Is(err, season.ErrNotAvailable) || s.Condition(hurt).InjuredUntil != until {
		t.Errorf("entering him: %v; he is %+v", err, s.Condition(hurt))
	}
}
