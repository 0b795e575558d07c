package soak

import (
	"fmt"
	"testing"
)

func TestOnlyGrowthFails(t *testing.T) {
	steady := Reading{HeapMB: 30, Goroutines: 60, Handles: 20}
	for want, last := range map[string]Reading{
		"<nil>":                                             {HeapMB: 31, Goroutines: 62, Handles: 18},
		"goroutines at rest grew from 60 to 70":             {HeapMB: 30, Goroutines: 70, Handles: 20},
		"file handles at rest grew from 20 to 30":           {HeapMB: 30, Goroutines: 60, Handles: 30},
		"megabytes of live heap at rest grew from 30 to 40": {HeapMB: 40, Goroutines: 60, Handles: 20},
	} {
		result := Result{Rests: []Reading{steady, last}}
		if got := fmt.Sprint(result.Err()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
