package fixed

import (
	"testing"

	"pgregory.net/rapid"
)

func TestSqrtRoundsDown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		root := rapid.Uint64Range(1, 1<<31-1).Draw(t, "root")
		for n, want := range map[uint64]uint64{root*root - 1: root - 1, root * root: root, root*root + 2*root: root} {
			if got := Sqrt(n); got != want {
				t.Fatalf("Sqrt(%d) is %d, want %d", n, got, want)
			}
		}
	})
}

func TestScalingRoundsTowardsZero(t *testing.T) {
	if got := (Vec{5, -5}).Scale(One, 2*One); got != (Vec{2, -2}) {
		t.Fatalf("half of (5, -5) is %v", got)
	}
}
