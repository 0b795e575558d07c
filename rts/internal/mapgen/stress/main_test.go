package main

import (
	"strings"
	"testing"
)

// The smallest size is the hardest to fit everything in, and the quickest to try in full.
func TestEveryMapAtTheSmallestSize(t *testing.T) {
	var table strings.Builder
	if err := run(&table, 1, []int{32}); err != nil {
		t.Fatal(err)
	}
	if rows := strings.Count(table.String(), " 100 "); rows != len(lineups) {
		t.Errorf("%d line-ups have their 100 maps, want %d:\n%s", rows, len(lineups), &table)
	}
}
