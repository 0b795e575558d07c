package vision

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

type circle struct {
	centre terrain.Cell
	radius int
}

// changeAnEye closes one, or moves or opens one at a cell.
func changeAnEye(t *rapid.T, sight *Sight, eyes map[Eye]circle, at terrain.Cell) {
	switch open, action := slices.Sorted(maps.Keys(eyes)), rapid.IntRange(0, 3).Draw(t, "action"); {
	case len(open) > 0 && action == 0:
		sight.Close(open[0])
		delete(eyes, open[0])
	case len(open) > 0 && action == 1:
		sight.Move(open[0], at)
		eyes[open[0]] = circle{at, eyes[open[0]].radius}
	default:
		radius := rapid.IntRange(0, MaxRadius).Draw(t, "radius")
		eyes[sight.Open(at, radius)] = circle{at, radius}
	}
}

func TestSightIsTheUnionOfItsDiscs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(8, 70).Draw(t, "size")
		grid := terrain.NewGrid(size, make([]terrain.Ground, size*size), 0)
		cells := rapid.Map(rapid.IntRange(0, size*size-1), func(i int) terrain.Cell { return grid.Cell(terrain.Index(i)) })
		sight, eyes := NewSight(grid), map[Eye]circle{}
		wasSeen, visited := make([]bool, size*size), make([]bool, size*size)
		known := NewCells(size)
		for i := range rapid.IntRange(0, size*size).Draw(t, "known") {
			known.Add(terrain.Index(i))
			visited[i] = true
		}
		sight.Skip(known)
		for range 8 {
			changeAnEye(t, &sight, eyes, cells.Draw(t, "cell"))
			if rapid.Bool().Draw(t, "at once") {
				sight.Draw(new(sight.Changed))
			}
			var fresh []terrain.Index
			circles := slices.Collect(maps.Values(eyes))
			for cell, i := range grid.Within(terrain.Square(terrain.Cell{}, size)) {
				seen := slices.ContainsFunc(circles, func(c circle) bool { return c.centre.SquaredTo(cell) <= c.radius*c.radius })
				if sight.Has(i) != seen || seen != wasSeen[i] && !sight.Changed.Has(cell) {
					t.Fatalf("cell %v: has %v, changed %v, want %v after %v", cell, sight.Has(i), sight.Changed.Has(cell), seen, wasSeen[i])
				}
				if seen && !visited[i] {
					fresh = append(fresh, i)
				}
				wasSeen[i], visited[i] = seen, visited[i] || seen
			}
			if got := sight.Visited(NewCells(size)); !slices.Equal(got, fresh) {
				t.Fatalf("visited %v, want %v", got, fresh)
			}
			if i := grid.Index(cells.Draw(t, "changed")); !wasSeen[i] {
				sight.Unvisit(i)
				visited[i] = false
			}
			sight.Changed = zone.Set{}
		}
	})
}

func TestARunEndsWhereTheSetChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const size = 20
		cells, want := NewCells(size), make([]bool, size*size)
		from := rapid.IntRange(0, len(want)-1).Draw(t, "from")
		for i := range rapid.IntRange(0, len(want)-from).Draw(t, "length") {
			cells.Add(terrain.Index(from + i))
			want[from+i] = true
		}
		first := rapid.IntRange(0, len(want)-1).Draw(t, "first")
		run := slices.Index(append(want[first:], !want[first]), !want[first])
		if got := cells.Run(terrain.Index(first), len(want)-first); got != run {
			t.Fatalf("the run from %d is %d long, want %d", first, got, run)
		}
	})
}
