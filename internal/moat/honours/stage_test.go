package honours_test

import (
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const minute game.Tick = 600

func standard(t *testing.T) rts.Tuning {
	t.Helper()
	tuning, err := rts.ShippedTuning("standard")
	if err != nil {
		t.Fatal(err)
	}
	return tuning
}

// stage is a duel that a test plays by hand.
type stage struct {
	*testing.T
	match *rts.Match
}

// newStage starts on a generated map if the scene is nil.
func newStage(t *testing.T, scene *rts.Scene) stage {
	t.Helper()
	match, err := rts.New(rts.Setup{
		Rules: rts.Version, Seed: game.NumberedSeed(1), Size: 64, Tuning: standard(t), Sides: []rts.Party{{Team: 0}, {Team: 1}}, Scene: scene,
	})
	if err != nil {
		t.Fatal(err)
	}
	return stage{t, match}
}

func piece(side game.Side, kind rts.Kind, x, y int) rts.Piece {
	return rts.Piece{Side: side, Kind: kind, At: rts.Cell{X: x, Y: y}}
}

// own gives the pieces of side 0.
func (s stage) own(kind rts.Kind) (handles []rts.Handle) {
	view, _ := s.match.Watch(0).Next().(*rts.View)
	for _, entity := range view.Entities {
		if entity.Side == 0 && entity.Kind == kind {
			handles = append(handles, entity.ID)
		}
	}
	return handles
}

func (s stage) order(side game.Side, order rts.Order) {
	s.Helper()
	if err := s.match.Apply(side, order); err != nil {
		s.Fatalf("%v at tick %d: %v", order.Do, s.match.Tick(), err)
	}
}

func (s stage) playUntil(tick game.Tick) *rts.Report {
	for s.match.Tick() < tick && s.match.Outcome() == nil {
		s.match.Step()
	}
	report, _ := s.match.Report().(*rts.Report)
	return report
}

// concedeAt ends the match in favour of side 0.
func (s stage) concedeAt(tick game.Tick) *rts.Report {
	s.playUntil(tick - 1)
	s.order(1, rts.Order{Do: rts.Resign})
	return s.playUntil(tick)
}
