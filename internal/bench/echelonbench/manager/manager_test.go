package manager_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/bench/echelonbench/manager"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

func TestABriefingHoldsNoSecret(t *testing.T) {
	rated := func(rating uint8) pack.Ratings {
		return pack.Ratings(slices.Repeat([]uint8{rating}, int(pack.AttributeCount)))
	}
	brief := func(secret uint8) manager.Briefing {
		return manager.Brief(&stage.Setup{
			Rules: stage.Version, Seed: game.NumberedSeed(uint64(secret)), Route: stage.DrawRoute(game.Seed{}, "", stage.Course{}),
			Teams: []stage.Team{{}, {Plan: stage.Plan(secret)}},
			Riders: []stage.Entrant{
				{Team: 0, Ratings: rated(secret), Guessed: rated(70)},
				{Team: 1, Ratings: rated(secret), Guessed: rated(70), Form: pack.Tenths(secret), Fatigue: int(secret), Role: stage.Role(secret)},
			},
		}, 0)
	}
	if first, second := brief(1), brief(2); !reflect.DeepEqual(first, second) {
		t.Errorf("briefings differ: %+v and %+v", first.Setup.Riders, second.Setup.Riders)
	}
}
