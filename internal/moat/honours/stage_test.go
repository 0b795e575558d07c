package honours_test

import (
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/rts"
)

const minute game.Tick = 600

// newStage is a duel that a test plays by hand, on a generated map if the scene is nil.
func newStage(t *testing.T, scene *rts.Scene) *moattest.Match {
	return moattest.Start(t, rts.Setup{
		Rules: rts.Version, Seed: game.NumberedSeed(1), Size: 64, Tuning: moattest.Tuning("standard"), Sides: []rts.Party{{Team: 0}, {Team: 1}}, Scene: scene,
	})
}

func piece(side game.Side, kind rts.Kind, x, y int) rts.Piece {
	return rts.Piece{Side: side, Kind: kind, At: rts.Cell{X: x, Y: y}}
}

// concedeAt ends a match in favour of side 0.
func concedeAt(s *moattest.Match, tick game.Tick) *rts.Report {
	s.PlayUntil(tick-1).Order(1, rts.Order{Do: rts.Resign})
	return s.PlayUntil(tick).Report()
}
