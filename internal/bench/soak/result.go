package soak

import (
	"errors"
	"fmt"
)

// What may be added without counting as growth: a pool can open a late connection, and a table reach a new size.
const spareGoroutines, spareHandles, spareHeapMB = 5, 5, 2

// Result is what a soak saw.
type Result struct {
	// Visits counts them by kind.
	Visits map[string]int `json:"visits"`
	Rounds []Reading      `json:"rounds"`
	// Rests follow the first round and the last.
	Rests []Reading `json:"rests"`
}

// Err names whatever grew from one rest to the other. In play, a leak would hide behind the bus's
// buffers, which swell to 40 MB and shrink again as its files fill.
func (r Result) Err() error {
	var faults []error
	check := func(what string, before, after, spare float64) {
		if after > before+spare {
			faults = append(faults, fmt.Errorf("%s at rest grew from %.0f to %.0f", what, before, after))
		}
	}
	first, last := r.Rests[0], r.Rests[1]
	check("goroutines", first.Goroutines, last.Goroutines, spareGoroutines)
	check("file handles", first.Handles, last.Handles, spareHandles)
	check("megabytes of live heap", first.HeapMB, last.HeapMB, spareHeapMB)
	return errors.Join(faults...)
}
