package moatbench

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
)

// The sizes and the seed are not the command's, so that the values cannot come to fit its fights alone.
func TestEveryCounterHoldsUnderTheStandardTuning(t *testing.T) {
	rows, err := Duels(t.Context(), DuelPlan{Tuning: newSetup("standard").Tuning, Sizes: []int{11, 42, 105}, Layouts: 4, Seed: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		if len(row.Scores) != 3 {
			t.Errorf("%s was fought at %d sizes", row.Matchup, len(row.Scores))
		}
		for _, s := range row.Scores {
			// A layout may waste a position, such as archers who hold far from their ford.
			if s.Wins < s.Fights-1 || s.Mean < 0.25 {
				t.Errorf("%s: %+v", row.Matchup, s)
			}
		}
	}
}

func TestDuelsShowThatClassicHasNoCounters(t *testing.T) {
	rows, err := Duels(t.Context(), DuelPlan{Tuning: newSetup("classic").Tuning, Sizes: []int{11}, Layouts: 2, Seed: 2})
	if err != nil {
		t.Fatal(err)
	}
	if mix := rows[0].Scores[0]; mix.Wins > 0 {
		t.Errorf("%s: %+v", rows[0].Matchup, mix)
	}
	for _, row := range rows {
		if lacking := strings.Contains(row.Matchup, "catapult") || strings.Contains(row.Matchup, "tower"); lacking != (len(row.Scores) == 0) {
			t.Errorf("%s has %d scores", row.Matchup, len(row.Scores))
		}
	}
}

func TestDuelsFitTheFieldWhateverThingsCost(t *testing.T) {
	tuning := newSetup("standard").Tuning
	tuning["tower.cost.wood"], tuning["tower.cost.stone"], tuning["tower.footprint"], tuning["melee.cost.food"] = 0, 0, 4000, 10_000_000
	for _, duel := range matchups {
		for seed := range uint64(6) {
			if _, err := newFight(tuning, duel, MaxDuelSize, game.NumberedSeed(seed)); err != nil {
				t.Errorf("%s: %v", duel.name, err)
			}
		}
	}
}

func TestAPlanOutOfBoundsIsRefused(t *testing.T) {
	for want, plan := range map[string]DuelPlan{
		"layouts":  {Sizes: []int{10}},
		"sizes":    {Layouts: 1},
		"size 201": {Layouts: 1, Sizes: []int{10, 201}},
	} {
		if _, err := Duels(t.Context(), plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v", plan, err)
		}
	}
}
