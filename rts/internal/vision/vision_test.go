package vision

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func TestAFieldIsTheUnionOfItsDiscs(t *testing.T) {
	const size = 32
	rapid.Check(t, func(t *rapid.T) {
		field, seen := NewField(size), make([]bool, size*size)
		var eyes [3]Eye
		for range 20 {
			eye := &eyes[rapid.IntRange(0, len(eyes)-1).Draw(t, "eye")]
			next := *eye
			next.At.X = min(max(next.At.X+rapid.IntRange(-1, 1).Draw(t, "dx"), 0), size-1)
			next.At.Y = min(max(next.At.Y+rapid.IntRange(-1, 1).Draw(t, "dy"), 0), size-1)
			if rapid.IntRange(0, 2).Draw(t, "jump") == 0 {
				place := rapid.IntRange(0, size-1)
				next = Eye{terrain.Cell{X: place.Draw(t, "x"), Y: place.Draw(t, "y")}, rapid.IntRange(0, MaxRadius).Draw(t, "radius")}
			}
			field.Entered = nil
			field.Move(*eye, next)
			*eye = next
			for i := range terrain.Index(size * size) {
				want := slices.ContainsFunc(eyes[:], func(e Eye) bool {
					return e.Radius > 0 && e.At.SquaredTo(terrain.Cell{X: int(i % size), Y: int(i / size)}) <= e.Radius*e.Radius
				})
				if field.Sees(i) != want || want && !seen[i] && !slices.Contains(field.Entered, i) {
					t.Fatalf("cell %d: seen %v, want %v, with %v", i, field.Sees(i), want, eyes)
				}
				seen[i] = want
			}
		}
	})
}
