package echelonbench_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

// measure keeps only the top division's races of that many stages, so that a season takes little time.
func measure(t *testing.T, id string, stages int, campaign echelonbench.Campaign) echelonbench.SeasonFigures {
	t.Helper()
	shipped, _ := generate.Shipped(id)
	p := *shipped
	p.Races = slices.DeleteFunc(slices.Clone(p.Races), func(race pack.Race) bool { return len(race.Stages) != stages || !race.OpenTo(pack.Elite) })
	return must.Get(echelonbench.MeasureSeasons(t.Context(), &p, campaign, func() {}))
}

func TestSeasonsRewardGoodSquadsAndTheRightRiders(t *testing.T) {
	t.Parallel()
	const seasons, randomDrafts, strongest = 100, 50, 5
	figures := must.Get(echelonbench.MeasureSeasons(t.Context(), generate.Default(), echelonbench.Campaign{Seasons: seasons, RandomDrafts: randomDrafts}, func() {}))
	for _, terrain := range []pack.Terrain{pack.Flat, pack.Mountain} {
		if wins := figures.Terrains[terrain]; 2*wins.BySpecialists <= wins.Days || wins.BySpecialists == wins.Days {
			t.Errorf("%v: %+v", terrain, wins)
		}
	}
	titles, ofOutsiders := figures.TitlesByStrength, 0
	for _, count := range titles[min(strongest, len(titles)):] {
		ofOutsiders += count
	}
	if titles[0] == seasons || titles[0] <= slices.Max(titles[1:]) || ofOutsiders > seasons/3 {
		t.Errorf("titles, strongest squad first: %v", titles)
	}
	if figures.StaffAhead < randomDrafts*9/10 {
		t.Errorf("the staff beat random picks in %d seasons", figures.StaffAhead)
	}
}

// The bounds are the lowest and the highest of the Tour de France from 2010 to 2025.
func TestGrandToursLookLikeTheTour(t *testing.T) {
	t.Parallel()
	figures := measure(t, "world-2026", 21, echelonbench.Campaign{Seasons: 4})
	tours, hard := figures.Tours, figures.Terrains[pack.Mountain]
	for name, figure := range map[string][3]float64{
		"speed": {39.6, tours.WinnerKmh, 43.7}, "2nd": {0.9, tours.Second, 7.6}, "10th": {7, tours.Tenth, 33},
		"50th": {104, tours.Fiftieth, 207}, "last": {238, tours.Last, 383}, "finishers": {75, tours.FinisherPercent, 90},
		"share of mountain days for breakaways": {0.15, float64(hard.ByBreakaways) / float64(hard.Days), 0.6},
		"share of exposed stages split":         {1.0 / 3, float64(figures.Split) / float64(figures.Exposed), 1},
	} {
		if !slices.IsSorted(figure[:]) {
			t.Errorf("%s: %.2f is outside %v to %v", name, figure[1], figure[0], figure[2])
		}
	}
}

// Over 48 seasons the careless manager scores 71 % of the staff's points, and over eight anything from 60 to 90.
func TestSkillShows(t *testing.T) {
	t.Parallel()
	figures := measure(t, "default", 1, echelonbench.Campaign{Seasons: 16, Managed: 16, StandingOrders: 1})
	if skill := figures.Skill; 100*skill.Skilled < 115*skill.Staff || 100*skill.Careless > 75*skill.Staff {
		t.Errorf("%+v", skill)
	}
	for terrain, points := range figures.StandingOrders {
		if len(points) != len(echelonbench.StandingOrderNames()) {
			t.Errorf("%v: %v", terrain, points)
		}
	}
}
