package path

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const size = 36

var costs = Costs{MaxSlope: 1, Uphill: 1600, Downhill: 900, Wading: 2000, Diagonal: 1414}

func drawCell(t *rapid.T) terrain.Cell {
	return terrain.Cell{X: rapid.IntRange(0, size-1).Draw(t, "x"), Y: rapid.IntRange(0, size-1).Draw(t, "y")}
}

func everyCell(yield func(terrain.Index) bool) {
	for i := terrain.Index(0); i < size*size && yield(i); {
		i++
	}
}

// drawBoard changes a board patch by patch, and asks it questions in between.
func drawBoard(t *rapid.T) *Board {
	b := NewBoard(terrain.NewGrid(size, make([]terrain.Ground, size*size), rapid.IntRange(0, 7).Draw(t, "orientation")), costs, nil)
	for range 30 {
		corner := drawChange(t, b).Min
		b.Joined(corner, corner)
	}
	return b
}

func drawChange(t *rapid.T, b *Board) terrain.Rect {
	corner, sort := drawCell(t), rapid.IntRange(0, 6).Draw(t, "sort")
	patch := terrain.Span(corner, corner.Add(terrain.Cell{X: drawCell(t).X / 4, Y: drawCell(t).Y / 4}))
	for _, i := range b.Within(patch) {
		b.Built[i] = sort == 6
		b.Ground[i] = terrain.Ground{Altitude: []uint8{0, 1, 2, 3, 1, 1, 0}[sort], Fluid: terrain.Fluid(max(sort-3, 0) % 3)}
	}
	b.Update(patch)
	return patch
}

// cheapest is the cost from one cell to every other, by relaxing until nothing changes.
func cheapest(b *Board, from terrain.Cell) []int32 {
	best := slices.Repeat([]int32{math.MaxInt32}, size*size)
	best[b.Index(from)] = 0
	for queue := []terrain.Index{b.Index(from)}; len(queue) > 0; queue = queue[1:] {
		for direction, step := range b.Compass {
			if here, next := queue[0], queue[0]+b.offsets[direction]; b.Allows(here, step) && best[here]+b.cost(here, next) < best[next] {
				best[next], queue = best[here]+b.cost(here, next), append(queue, next)
			}
		}
	}
	return best
}

func (b *Board) cost(from, to terrain.Index) int32 {
	if cost := b.surcharge(from, to) + Level; b.Cell(from).SquaredTo(b.Cell(to)) == 1 {
		return cost
	}
	return (b.surcharge(from, to) + Level) * costs.Diagonal / Level
}

func TestARouteIsLegalNearlyTheCheapestAndEndsAsNearAsItCan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, from, to := drawBoard(t), drawCell(t), drawCell(t)
		if !b.Open(b.Index(from)) {
			return
		}
		best, found := cheapest(b, from), b.Find(from, Point(terrain.Centre(to), 0), NoLimit)
		here, cost := walked(t, b, from, found.Cells)
		if found.Short != (best[b.Index(to)] == math.MaxInt32) || cost > best[here]+best[here]/5+Level {
			t.Fatalf("short %v at cost %d; the cheapest is %d", found.Short, cost, best[here])
		}
		for i, reached := range best {
			if cell := b.Cell(terrain.Index(i)); reached != math.MaxInt32 && cell.SquaredTo(to) < b.Cell(here).SquaredTo(to) {
				t.Fatalf("it ends at %v, but %v is nearer to %v", b.Cell(here), cell, to)
			}
		}
		corner := from
		for _, turn := range b.Straighten(terrain.Centre(from), found.Cells) {
			if _, ok := b.Line(terrain.Centre(corner), terrain.Centre(b.Cell(turn))); !ok {
				t.Fatalf("the leg from %v to %v cannot be walked", corner, b.Cell(turn))
			}
			corner = b.Cell(turn)
		}
		if corner != b.Cell(here) {
			t.Fatalf("straightened, it ends at %v and not %v", corner, b.Cell(here))
		}
	})
}

func TestARouteIntoAPocketIsFoundFromInsideIt(t *testing.T) {
	const wide = 200
	ground := make([]terrain.Ground, wide*wide)
	// A wall across the map, open at its southern end, with a hill before it.
	for y := range wide - 40 {
		ground[y*wide+190].Altitude, ground[y*wide+100].Altitude = 5, 1
	}
	b := NewBoard(terrain.NewGrid(wide, ground, 0), costs, nil)
	from, to := terrain.Cell{X: 5, Y: 100}, terrain.Cell{X: 195, Y: 100}
	found, here := b.Find(from, Point(terrain.Centre(to), 0), NoLimit), from
	for _, next := range found.Cells {
		if !b.Allows(b.Index(here), b.Cell(next).Sub(here)) {
			t.Fatalf("an illegal step from %v to %v", here, b.Cell(next))
		}
		here = b.Cell(next)
	}
	if here != to || found.Short || len(found.Cells) > 250 {
		t.Errorf("the route ends at %v after %d steps", here, len(found.Cells))
	}
	if oneWay := b.Find(from, Point(terrain.Centre(to), 0), NoLimit-1); 2*found.Effort > oneWay.Effort {
		t.Errorf("it took %d cells, against %d from the start alone", found.Effort, oneWay.Effort)
	}
}

func TestABoardThatFollowedChangesAnswersLikeANewOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		warm := drawBoard(t)
		cold := NewBoard(warm.Grid, costs, nil)
		for range 5 {
			from, goal := drawCell(t), Area(terrain.Square(drawCell(t), 1), 1<<16)
			if warm.Region(from) != cold.Region(from) {
				t.Fatalf("the region of %v differs", from)
			}
			if a, b := warm.Find(from, goal, NoLimit), cold.Find(from, goal, NoLimit); a.Effort != b.Effort || !slices.Equal(a.Cells, b.Cells) {
				t.Fatalf("from %v: %+v against %+v", from, a, b)
			}
		}
	})
}

func TestAChartThatFollowedExploringAnswersLikeANewOneAndBarsNoTrueWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		truth, seen := drawBoard(t), map[terrain.Index]bool{}
		survey := func(i terrain.Index) Footing {
			if seen[i] {
				return truth.footings[i]
			}
			return Unexplored
		}
		warm := NewChart(truth.Grid, costs, survey, everyCell)
		for range 8 {
			for _, i := range truth.Within(terrain.Square(drawCell(t), 1).Grow(6)) {
				if !seen[i] {
					seen[i] = true
					warm.Reveal(i)
				}
			}
			from, goal := drawCell(t), Area(terrain.Square(drawCell(t), 1), 1<<16)
			reaches, cold := warm.Reaches(from, &goal), NewChart(truth.Grid, costs, survey, everyCell)
			cold.Region(from)
			if reaches != cold.Reaches(from, &goal) || !reaches && truth.Open(truth.Index(from)) && truth.Reaches(from, &goal) {
				t.Fatalf("from %v, it reaches %v: %v", from, goal.Cells(), reaches)
			}
			if a, b := warm.Find(from, goal, NoLimit), cold.Find(from, goal, NoLimit); a.Effort != b.Effort || !slices.Equal(a.Cells, b.Cells) {
				t.Fatalf("from %v: %+v against %+v", from, a, b)
			}
		}
	})
}

// mayEnter is the rule of one step, cell by cell.
func mayEnter(b *Board, from, to terrain.Cell) bool {
	if !b.Holds(to) || !b.Holds(from) {
		return false
	}
	here, there := b.Index(from), b.Index(to)
	return b.Level(here, there) && !b.Blocked(here) && !b.Blocked(there) && (b.Open(there) || !b.Open(here))
}

func TestAStepIsLegalOnLevelOpenGroundAndADiagonalIfBothDetoursAre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		truth, hidden := drawBoard(t), terrain.Span(drawCell(t), drawCell(t))
		chart := NewChart(truth.Grid, costs, func(i terrain.Index) Footing {
			if hidden.Holds(truth.Cell(i)) {
				return Unexplored
			}
			return truth.footings[i]
		}, everyCell)
		for _, b := range []*Board{truth, chart} {
			for cell, i := range b.Within(terrain.Square(terrain.Cell{}, size)) {
				b.needExits()
				for _, step := range b.Compass {
					end, want := cell.Add(step), mayEnter(b, cell, cell.Add(step))
					for _, by := range []terrain.Cell{{X: cell.X, Y: end.Y}, {X: end.X, Y: cell.Y}} {
						want = want && (step.X*step.Y == 0 || mayEnter(b, cell, by) && mayEnter(b, by, end))
					}
					if b.Allows(i, step) != want || b.judgeStep(i, step) != want {
						t.Fatalf("from %v to %v, it is not %v", cell, end, want)
					}
				}
			}
		}
	})
}
