package siegebench

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts"
)

func TestEarthworksPayAndEveryPositionFalls(t *testing.T) {
	standard := must.Get(rts.ShippedTuning("standard"))
	scores := must.Get(Run(t.Context(), Plan{Tuning: standard, Sizes: []int{10, 25}, Layouts: 2, Seed: 1}))
	if len(scores) != 2*len(positions) {
		t.Fatalf("there are %d scores for %d positions", len(scores), len(positions))
	}
	dry := map[int]float64{}
	for _, s := range scores {
		// The attacker takes whichever of the breach and the way round is cheaper.
		ordinary, cheapest := s.Attacks[0], s.Attacks[0]
		for _, a := range s.Attacks {
			if a.Name == "go round" && a.With < ordinary.With {
				ordinary = a
			}
			if a.With < cheapest.With {
				cheapest = a
			}
		}
		switch flooded := strings.HasPrefix(s.Position, "flooded"); {
		case strings.HasPrefix(s.Position, "dry"):
			dry[s.Size] = ordinary.With
		case flooded && ordinary.With < 1.25*dry[s.Size]:
			t.Errorf("%s, for %d: it falls to %.0f, and a dry one to %.0f", s.Position, s.Size, ordinary.With, dry[s.Size])
		case ordinary.Gain() < 1.5*s.Cost:
			t.Errorf("%s, for %d: it costs %.0f, and gains %.0f against %s", s.Position, s.Size, s.Cost, ordinary.Gain(), ordinary.Name)
		}
		if garrison := float64(s.Size * price(standard, rts.Melee)); cheapest.Held > 0 || cheapest.With > 3*garrison {
			t.Errorf("%s, for %d: its best attack is %+v", s.Position, s.Size, cheapest)
		}
		if s.Seconds > 90 {
			t.Errorf("%s takes five workers %.0f s", s.Position, s.Seconds)
		}
	}
}

func TestATuningWithoutRampartsOrCatapultsIsMeasuredWithoutThem(t *testing.T) {
	scores := must.Get(Run(t.Context(), Plan{Tuning: must.Get(rts.ShippedTuning("classic")), Sizes: []int{4}, Layouts: 1}))
	if len(scores) != 4 || len(scores[0].Attacks) != 3 {
		t.Errorf("the scores are %+v, want the four moats under three attacks", scores)
	}
	if _, err := Run(t.Context(), Plan{Sizes: []int{MaxSize + 1}, Layouts: 1}); err == nil {
		t.Error("a garrison over the limit was accepted")
	}
}
