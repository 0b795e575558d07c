package echelonbench_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

func TestSeasonsRewardGoodSquadsAndTheRightRiders(t *testing.T) {
	const seasons = 50
	figures := must.Get(echelonbench.MeasureSeasons(t.Context(), generate.Default(), seasons, func() {}))
	for _, terrain := range []pack.Terrain{pack.Flat, pack.Mountain} {
		if wins := figures.Terrains[terrain]; 2*wins.BySpecialists <= wins.Days || wins.BySpecialists == wins.Days {
			t.Errorf("%v: %+v", terrain, wins)
		}
	}
	if titles := figures.TitlesByStrength; titles[0] == seasons || titles[0] <= slices.Max(titles[1:]) {
		t.Errorf("titles, strongest squad first: %v", titles)
	}
	if figures.StaffAhead < seasons*9/10 {
		t.Errorf("the staff beat random picks in %d seasons", figures.StaffAhead)
	}
}
