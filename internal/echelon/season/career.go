package season

import (
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// WorldOf is the world that a career's first season starts from.
func WorldOf(c *career.Career) World {
	world := World{Seed: c.Seed, Pack: c.Pack, Squads: make([][]Rider, len(c.Teams)), Founded: make([]bool, len(c.Teams))}
	for i, team := range c.Teams {
		world.Founded[i] = team.Founding != nil
		for _, rider := range team.Squad {
			world.Squads[i] = append(world.Squads[i], Rider(rider))
		}
	}
	return world
}

func (s *Season) past(rider Rider) state.Past {
	if len(s.world.Pasts) == 0 {
		return state.Past{}
	}
	return s.world.Pasts[rider]
}

// RaceDays gives every rider's days of racing, by which a career's ranges narrow.
func (s *Season) RaceDays() []int {
	days := make([]int, len(s.riders))
	for rider := range days {
		days[rider] = s.riders[rider].RaceDays
	}
	return days
}
