package echelonbench_test

import (
	"math"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

// oneDayRaces keeps the first one-day races of the default pack, so that a year takes little time.
func oneDayRaces() *pack.Pack {
	p := *generate.Default()
	p.Races = slices.DeleteFunc(slices.Clone(p.Races), func(race pack.Race) bool { return len(race.Stages) > 1 })[:10]
	return &p
}

// Champions are counted by `bench career`, on whole calendars: ten classics suit the same few teams every year.
func TestThirtySeasonsStayInBalance(t *testing.T) {
	t.Parallel()
	f := must.Get(echelonbench.MeasureCareer(t.Context(), oneDayRaces(), 30, func() {}))
	if math.Abs(f.TopDrift) > 3 || f.LowestAge < 24 || f.HighestAge > 30 || math.Abs(f.SalaryDrift) > 25 || f.ShortTeams > 0 {
		t.Errorf("%+v", f)
	}
}

func TestTheScriptedManagerOutscoresTheStaff(t *testing.T) {
	t.Parallel()
	staff := must.Get(echelonbench.RunClimb(t.Context(), oneDayRaces(), 1, echelonbench.ByStaff, func() {}))
	scripted := must.Get(echelonbench.RunClimb(t.Context(), oneDayRaces(), 1, echelonbench.ByFull, func() {}))
	if scripted.Arrived == 0 || staff.Arrived != 0 && staff.Arrived <= scripted.Arrived {
		t.Errorf("scripted %+v, staff %+v", scripted, staff)
	}
}
