package echelonbench

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// pointsOnPaper gives each team's points if every rider who may enter a race did, and every race
// and stage finished in order of aptitude: no luck, form, fatigue, support or invitation.
func pointsOnPaper(world season.World) []float64 {
	type entrant struct {
		team      int
		aptitudes [pack.TerrainCount]pack.Tenths
		rating    pack.Tenths
	}
	points := make([]float64, len(world.Squads))
	var riders []entrant
	for team, squad := range world.Squads {
		for _, rider := range squad {
			riders = append(riders, entrant{team: team, aptitudes: world.Pack.Riders[rider].Ratings.Aptitudes()})
		}
	}
	for _, race := range world.Pack.Races {
		field := slices.DeleteFunc(slices.Clone(riders), func(e entrant) bool { return !race.OpenTo(world.Pack.Teams[e.team].Division) })
		score := func(stages []pack.Terrain, worth func(pack.Race, int) int) {
			for i := range field {
				field[i].rating = season.Suitability(stages, field[i].aptitudes)
			}
			slices.SortFunc(field, func(a, b entrant) int { return cmp.Compare(b.rating, a.rating) })
			for place := 0; place < len(field) && worth(race, place) > 0; place++ {
				points[field[place].team] += float64(worth(race, place))
			}
		}
		score(race.Stages, season.GeneralPoints)
		for stage := range race.Stages {
			score(race.Stages[stage:stage+1], season.StagePoints)
		}
	}
	return points
}

// cover gives each team's mean of its two best aptitudes for each stage that it may ride.
func cover(world season.World) []float64 {
	covers := make([]float64, len(world.Squads))
	for team, squad := range world.Squads {
		var first, second [pack.TerrainCount]pack.Tenths
		for _, rider := range squad {
			for terrain, aptitude := range world.Pack.Riders[rider].Ratings.Aptitudes() {
				first[terrain], second[terrain] = max(first[terrain], aptitude), max(second[terrain], min(first[terrain], aptitude))
			}
		}
		var total, weights float64
		for _, race := range world.Pack.Races {
			if !race.OpenTo(world.Pack.Teams[team].Division) {
				continue
			}
			for _, terrain := range race.Stages {
				weight := float64(season.WinnerPoints(race)) / float64(len(race.Stages))
				total, weights = total+weight*float64(first[terrain]+second[terrain])/2, weights+weight
			}
		}
		covers[team] = total / max(weights, 1)
	}
	return covers
}
