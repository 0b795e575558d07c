package honours_test

import (
	"maps"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/rts"
)

var usualJudge = honours.Judge{Tuning: moattest.Tuning("standard"), Size: rts.DefaultSize, After: honours.StyleAfter}

// trainWorkers is a real match in which side 0 does nothing else.
func trainWorkers(t *testing.T, workers int, end game.Tick) *rts.Report {
	t.Helper()
	s := newStage(t, &rts.Scene{Stocks: []rts.Stock{{Food: 1000}}, Pieces: []rts.Piece{piece(0, rts.TownHall, 4, 4), piece(1, rts.TownHall, 50, 50)}})
	for range workers {
		s.Order(0, rts.Order{Do: rts.Train, Units: s.Own(rts.TownHall), Kind: rts.Worker})
	}
	return concedeAt(s, end)
}

func TestThinEvidenceGivesNoStyle(t *testing.T) {
	sparse, early := trainWorkers(t, 5, 5*minute), trainWorkers(t, 5, 6*minute)
	sparse.Sides[0].Samples = sparse.Sides[0].Samples[:14]
	early.Sides[0].OutAt = 5*minute - 1
	for name, c := range map[string]struct {
		report *rts.Report
		styled bool
	}{
		"five minutes and five workers": {trainWorkers(t, 5, 5*minute), true},
		"a tick short":                  {trainWorkers(t, 5, 5*minute-1), false},
		"a worker short":                {trainWorkers(t, 4, 20*minute), false},
		"too few samples":               {sparse, false},
		"out early in a longer match":   {early, false},
	} {
		if style := usualJudge.StyleOf(c.report, 0); (style != nil) != c.styled {
			t.Errorf("%s: style %+v", name, style)
		}
	}
}

func TestLeaningsFollowThePublishedFormulas(t *testing.T) {
	report := &rts.Report{Ticks: 10 * minute, Sides: []rts.SideReport{{
		Gathered: rts.Stock{Wood: 15000, Food: 10000}, Explored: 500,
		// 1500 + 2400 + 1100 + 3000 + 2200, and the researches.
		Made: map[rts.Kind]int{rts.Worker: 30, rts.Melee: 30, rts.Ranged: 10, rts.Farm: 30, rts.Tower: 10, rts.Monument: 1, rts.Spades: 1, rts.Carts: 1},
		Samples: []rts.Sample{
			{Tick: 0, WorkerWorth: 200}, {Tick: 5 * minute, WorkerWorth: 590, ArmyWorth: 210},
			{Tick: 10 * minute, Workers: 30, Soldiers: 40, ArmyWorth: 3500},
		},
	}, {Party: rts.Party{Team: 1}, Explored: 400}, {Explored: 500}}}
	judge := usualJudge
	judge.After = 0
	style := judge.StyleOf(report, 0)
	want := map[string]float64{"rusher": 0.6, "technologist": 0.3, "turtle": 0.84, "economist": 0.5, "scout": 0.5, "swarm": 0.25}
	if style.Name != "turtle" || !maps.Equal(style.Leanings, want) || !maps.Equal(style.Figures, honours.Figures{"towers": 10, "share": 21}) {
		t.Errorf("got %+v", style)
	}
	judge.Size /= 2
	if got := judge.StyleOf(report, 0).Leanings["scout"]; got != 0.25 {
		t.Errorf("on a map half as wide, the scout's leaning is %v", got)
	}
}
