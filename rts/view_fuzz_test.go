package rts

import (
	"slices"
	"testing"
)

func FuzzViewText(f *testing.F) {
	f.Add([]byte("ACDegB3H+/////DhgggggE"))
	f.Add([]byte("BQAAAAEACgoBAHgA"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var numbers, sameNumbers Packed
		if numbers.UnmarshalText(text) == nil {
			if again, _ := numbers.MarshalText(); sameNumbers.UnmarshalText(again) != nil || !slices.Equal(numbers, sameNumbers) {
				t.Errorf("%v came back as %v", numbers, sameNumbers)
			}
		}
		var ground, sameGround GroundChanges
		if ground.UnmarshalText(text) == nil {
			if again, _ := ground.MarshalText(); sameGround.UnmarshalText(again) != nil || !slices.Equal(ground, sameGround) {
				t.Errorf("%v came back as %v", ground, sameGround)
			}
		}
	})
}
