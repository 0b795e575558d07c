package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/rts"
)

func TestThePythonExampleIsShortAndBeatsEasy(t *testing.T) {
	const path = "../../examples/python/bot.py"
	if count := strings.Count(string(must.Get(os.ReadFile(path))), "\n"); count >= 150 {
		t.Errorf("it has %d lines", count)
	}
	series := arena.Series{Bots: []string{"exec:python3 " + path, "easy"}, Games: 2, Seed: 1, Size: 96, Tuning: must.Get(rts.ShippedTuning("standard"))}
	series.Programs = must.Get(programFlags{}.starters(series.Bots, ""))
	for _, match := range must.Get(series.Play(t.Context(), func(*arena.Result) {})) {
		if example := match.Players[0]; !example.Won {
			t.Errorf("it did not win the match of seed %d; its fault: %#v", match.Seed, example.Fault)
		}
	}
}
