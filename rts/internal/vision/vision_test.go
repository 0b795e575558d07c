package vision

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func TestAFieldIsTheUnionOfItsDiscs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(8, 90).Draw(t, "size")
		place := rapid.IntRange(0, size-1)
		field, want := NewField(size), make([]bool, size*size)
		for range 3 {
			eye, radius := terrain.Cell{X: place.Draw(t, "x"), Y: place.Draw(t, "y")}, rapid.IntRange(0, MaxRadius).Draw(t, "radius")
			field.Open(eye, radius)
			for i := range want {
				want[i] = want[i] || eye.SquaredTo(terrain.Cell{X: i % size, Y: i / size}) <= radius*radius
			}
		}
		listed := slices.Collect(field.Outside(NewCells(size)))
		for i, seen := range want {
			_, found := slices.BinarySearch(listed, terrain.Index(i))
			if field.Has(terrain.Index(i)) != seen || found != seen {
				t.Fatalf("cell %d: has %v, listed %v, want %v", i, field.Has(terrain.Index(i)), found, seen)
			}
			if corner := (terrain.Cell{X: i % size, Y: i / size}); corner.X < size-1 && corner.Y < size-1 &&
				field.HasAny(terrain.Square(corner, 2)) != (seen || want[i+1] || want[i+size] || want[i+size+1]) {
				t.Fatalf("the square at %v is misjudged", corner)
			}
		}
		if len(listed) > 0 && (listed[0] < 0 || int(listed[len(listed)-1]) >= len(want)) {
			t.Fatalf("cells off the map are in sight: %v", listed)
		}
		first := rapid.IntRange(0, len(want)-1).Draw(t, "first")
		run := slices.Index(append(want[first:], !want[first]), !want[first])
		if got := field.Run(terrain.Index(first), len(want)-first); got != run {
			t.Fatalf("the run from %d is %d long, want %d", first, got, run)
		}
	})
}
