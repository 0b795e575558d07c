// Package echelonbench measures drafts and seasons: how fast they run, and how fair they are.
package echelonbench

import (
	"math"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
)

// DraftFigures sum up some drafts of one pack.
type DraftFigures struct {
	Pack   string       `json:"pack"`
	Policy draft.Policy `json:"policy"`
	Picks  int          `json:"picks"`
	// DraftMs is the median time of a draft.
	DraftMs float64 `json:"draft_ms"`
	// Teams counts the squads of all the drafts, and OverBudget those above their draft budget.
	Teams      int     `json:"teams"`
	OverBudget int     `json:"over_budget"`
	WorstRatio float64 `json:"worst_ratio"`
	// TopTeams counts the elite and pro squads, and Covered those with both a rider whose best terrain is
	// mountain and one whose best is cobbles.
	TopTeams int `json:"top_teams"`
	Covered  int `json:"covered"`
	// Spread is, by division, the standard deviation of the teams' strength in points, averaged over
	// terrains and drafts. A team's strength is the mean aptitude of its two best riders.
	Spread map[pack.Division]float64 `json:"spread"`
}

// MeasureDrafts plays the setups, which share a pack and a policy.
func MeasureDrafts(setups []*draft.Setup) (DraftFigures, error) {
	figures := DraftFigures{Pack: setups[0].Pack.ID, Policy: setups[0].Policy, Spread: map[pack.Division]float64{}}
	var times []time.Duration
	for _, setup := range setups {
		start := time.Now()
		plan, picks, err := draft.Run(setup)
		if err != nil {
			return DraftFigures{}, err
		}
		times = append(times, time.Since(start))
		figures.Picks = len(picks)
		figures.add(plan, picks, 1/float64(len(setups)))
	}
	slices.Sort(times)
	figures.DraftMs = times[len(times)/2].Seconds() * 1000
	return figures, nil
}

func (f *DraftFigures) add(plan *draft.Plan, picks []draft.Pick, weight float64) {
	squads := make([][]*pack.Rider, len(plan.Pack.Teams))
	for _, pick := range picks {
		squads[pick.Team] = append(squads[pick.Team], &plan.Pack.Riders[pick.Rider])
	}
	var strengths [pack.DivisionCount][pack.TerrainCount][]float64
	for team, squad := range squads {
		var spent pack.Cents
		var covers [pack.TerrainCount]bool
		for _, rider := range squad {
			spent += rider.Salary
			covers[rider.Ratings.BestTerrain()] = true
		}
		f.Teams++
		if spent > plan.DraftBudget(team) {
			f.OverBudget++
		}
		f.WorstRatio = max(f.WorstRatio, float64(spent)/float64(plan.DraftBudget(team)))
		division := plan.Pack.Teams[team].Division
		if division != pack.Continental {
			f.TopTeams++
			if covers[pack.Mountain] && covers[pack.Cobbles] {
				f.Covered++
			}
		}
		for terrain := range pack.TerrainCount {
			strengths[division][terrain] = append(strengths[division][terrain], strength(squad, terrain))
		}
	}
	for division := range pack.DivisionCount {
		for _, values := range strengths[division] {
			if len(values) > 0 {
				f.Spread[division] += weight * deviation(values) / float64(pack.TerrainCount)
			}
		}
	}
}

func strength(squad []*pack.Rider, terrain pack.Terrain) float64 {
	var first, second pack.Tenths
	for _, rider := range squad {
		aptitude := rider.Ratings.Aptitude(terrain)
		first, second = max(first, aptitude), max(second, min(first, aptitude))
	}
	return float64(first+second) / 10 / float64(min(len(squad), 2))
}

func deviation(values []float64) float64 {
	var sum, squares float64
	for _, value := range values {
		sum, squares = sum+value, squares+value*value
	}
	count := float64(len(values))
	return math.Sqrt(max(squares/count-sum*sum/count/count, 0))
}
