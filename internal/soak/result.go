package soak

import (
	"errors"
	"fmt"
)

// What may be added without counting as growth: a pool can open a late connection, and the heap
// follows the mix of visits.
const (
	spareGoroutines, spareHandles = 5, 5
	spareHeapShare, spareHeapMB   = 0.1, 2
)

// Result is what a soak saw.
type Result struct {
	// Visits counts them by kind.
	Visits map[string]int `json:"visits"`
	Rounds []Reading      `json:"rounds"`
	// Rests follow the first round and the last.
	Rests []Reading `json:"rests"`
}

// Err names whatever grew. Goroutines and handles are compared at rest, where they are exact. The
// live heap is known only after a collection, so it is compared in play.
func (r Result) Err() error {
	var faults []error
	check := func(what string, before, after, spare float64) {
		if after > before+spare {
			faults = append(faults, fmt.Errorf("%s grew from %.0f to %.0f", what, before, after))
		}
	}
	check("goroutines at rest", r.Rests[0].Goroutines, r.Rests[1].Goroutines, spareGoroutines)
	check("file handles at rest", r.Rests[0].Handles, r.Rests[1].Handles, spareHandles)
	warm, last := r.Rounds[1].HeapMB, r.Rounds[len(r.Rounds)-1].HeapMB
	check("megabytes of live heap", warm, last, warm*spareHeapShare+spareHeapMB)
	return errors.Join(faults...)
}
