package main

import (
	"testing"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts"
)

func TestItBeatsAnOpponentThatDoesNothing(t *testing.T) {
	tuning, _ := rts.ShippedTuning("standard")
	match, err := rts.New(rts.Setup{
		Rules: rts.Version, Seed: game.NumberedSeed(1), Size: 48, Tuning: tuning, Sides: []rts.Party{{Team: 0}, {Team: 1}},
	})
	must.Succeed(t, err)
	watcher, turn, player := match.Watch(0), &client.Turn{Picture: new(rts.Picture)}, new(bot)
	for ; match.Outcome() == nil; match.Step() {
		turn.Update(watcher.Next().(*rts.View))
		for _, order := range player.think(turn) {
			_ = match.Apply(0, order)
		}
	}
	if outcome := match.Outcome(); outcome.Reason != rts.ByElimination || outcome.Winners[0] != 0 {
		t.Fatalf("%+v", outcome)
	}
}
