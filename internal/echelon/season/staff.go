package season

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// staffStarters takes the best rider for the race as a whole, the best for each of its terrains,
// then the next best for the whole. Form and fatigue count as they stand on the first day.
func (s *Season) staffStarters(team Team) []Rider {
	race := s.race()
	type candidate struct {
		rider          Rider
		shape, overall pack.Tenths
	}
	candidates := make([]candidate, 0, len(s.world.Squads[team]))
	for _, rider := range s.available(team) {
		shape := s.shape(rider, race.Date)
		candidates = append(candidates, candidate{rider, shape, Suitability(race.Stages, s.aptitudes[rider]) + shape})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.overall, a.overall), cmp.Compare(a.rider, b.rider))
	})
	var starters []Rider
	take := func(c candidate) {
		if len(starters) < race.Starters && !slices.Contains(starters, c.rider) {
			starters = append(starters, c.rider)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	take(candidates[0])
	for terrain := range pack.TerrainCount {
		if slices.Contains(race.Stages, terrain) {
			take(slices.MaxFunc(candidates, func(a, b candidate) int {
				return cmp.Compare(s.aptitudes[a.rider][terrain]+a.shape, s.aptitudes[b.rider][terrain]+b.shape)
			}))
		}
	}
	for _, c := range candidates {
		take(c)
	}
	slices.Sort(starters)
	return starters
}

// Suitability is the mean aptitude for a race's stages, each weighted by how much it decides.
func Suitability(stages []pack.Terrain, aptitudes [pack.TerrainCount]pack.Tenths) pack.Tenths {
	var sum, weights pack.Tenths
	for _, terrain := range stages {
		sum += terrainRules[terrain].weight * aptitudes[terrain]
		weights += terrainRules[terrain].weight
	}
	return sum / weights
}
