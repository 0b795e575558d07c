package path

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func drawGoal(t *rapid.T) Goal {
	goal := Area(terrain.Square(drawCell(t), 1), fixed.FromInt(rapid.IntRange(0, 5).Draw(t, "reach")))
	goal.Slope = rapid.SampledFrom([]uint8{1, AnySlope}).Draw(t, "slope")
	return goal
}

// walked gives the end and the cost of a route, every step of which must be legal.
func walked(t *rapid.T, b *Board, from terrain.Cell, cells []terrain.Index) (end terrain.Index, cost int32) {
	end = b.Index(from)
	for _, next := range cells {
		if !b.Allows(end, b.Cell(next).Sub(b.Cell(end))) {
			t.Fatalf("an illegal step from %v to %v", b.Cell(end), b.Cell(next))
		}
		end, cost = next, cost+b.cost(end, next)
	}
	return end, cost
}

func TestAGuidedRouteMeetsItsGoalForLittleMoreThanDijkstras(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, from, goal := drawBoard(t), drawCell(t), drawGoal(t)
		if !b.Open(b.Index(from)) || !b.Reaches(from, &goal) {
			return
		}
		best, cells := cheapest(b, from), b.guided(from, &goal).Cells
		end, cost := walked(t, b, from, cells)
		if !b.Meets(&goal, terrain.Centre(b.Cell(end)), 0) || cost > best[end]+best[end]/5+blockSide*Level {
			t.Fatalf("it ends at %v for %d; the cheapest is %d", b.Cell(end), cost, best[end])
		}
		if least := b.LeastCosts(b.Index(from))[end]; abs(least-best[end]) > best[end]/Level || abs(b.Cost(b.Index(from), cells)-cost) > cost/Level {
			t.Fatalf("the board reckons %d and at least %d, against %d and %d", b.Cost(b.Index(from), cells), least, cost, best[end])
		}
	})
}

func TestAnAtlasThatFollowedExploringAndChangesGuidesLikeANewOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		truth, seen := drawBoard(t), map[terrain.Index]bool{}
		survey := func(i terrain.Index) Footing {
			if seen[i] {
				return truth.footings[i]
			}
			return Unexplored
		}
		// The ends of what a tuning allows.
		tuned := rapid.SampledFrom([]Costs{
			costs,
			{MaxSlope: 2, Uphill: 4000, Downhill: 700, Wading: 4000, Diagonal: 2000},
			{MaxSlope: 1, Uphill: 1000, Downhill: 1000, Wading: 1000, Diagonal: 1000},
		}).Draw(t, "costs")
		warm := NewChart(truth.Grid, tuned, survey, everyCell)
		for range 8 {
			for _, i := range truth.Within(terrain.Square(drawCell(t), 1).Grow(6)) {
				if !seen[i] {
					seen[i] = true
					warm.Reveal(i)
				}
			}
			warm.Update(drawChange(t, truth))
			from, goal, cold := drawCell(t), drawGoal(t), NewChart(truth.Grid, tuned, survey, everyCell)
			if !warm.Open(warm.Index(from)) || !warm.Reaches(from, &goal) {
				continue
			}
			a, b := warm.guided(from, &goal), cold.guided(from, &goal)
			if a.Effort != b.Effort || !slices.Equal(a.Cells, b.Cells) {
				t.Fatalf("from %v: %+v against %+v", from, a, b)
			}
			walked(t, warm, from, a.Cells)
		}
	})
}
