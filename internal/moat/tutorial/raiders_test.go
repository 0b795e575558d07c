package tutorial_test

import (
	"math/rand/v2"
	"testing"

	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
	"github.com/rejeu/rejeu/rts"
)

const raiders = 5

// stroke crosses the pass from row `from` to row `to`, through cells that share a side, and changes row at column `bend`.
func stroke(from, to, bend int) (cells []rts.Cell) {
	for at := (rts.Cell{X: 18, Y: from}); at.X <= 22; {
		cells = append(cells, at)
		if at.X == bend && at.Y != to {
			at.Y += max(-1, min(1, to-at.Y))
		} else {
			at.X++
		}
	}
	return cells
}

func digMoat(l *moattest.Match, cells []rts.Cell, levels int) {
	l.Order(0, rts.Order{Do: rts.Move, Units: l.Own(rts.Ranged), To: &rts.Cell{X: 20, Y: 21}})
	for range levels {
		l.Order(0, rts.Order{Do: rts.Dig, Units: l.Own(rts.Worker), Cells: cells, Queue: true})
	}
	l.PlayUntil(l.Tick() + 1200)
}

func TestRaidersFallAtAnyMoatThatCutsThePass(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		cells := stroke(17+random.IntN(3), 17+random.IntN(3), 18+random.IntN(5))
		l := begin(t, "moat")
		digMoat(l, cells, 2)
		if kills := l.Report().Sides[0].Kills; kills != raiders || len(l.Own(rts.Ranged)) != 5 {
			t.Errorf("%v: %d raiders fell, and %d archers are left", cells, kills, len(l.Own(rts.Ranged)))
		}
	}
}

func TestRaidersWaitWhileThePassIsOpen(t *testing.T) {
	for name, dig := range map[string]func(*moattest.Match){
		"one level": func(l *moattest.Match) { digMoat(l, stroke(18, 18, 0), 1) },
		"a gap":     func(l *moattest.Match) { digMoat(l, stroke(18, 19, 20)[1:], 2) },
	} {
		l := begin(t, "moat")
		dig(l)
		if sides := l.Report().Sides; sides[0].Damage+sides[1].Damage > 0 {
			t.Errorf("%s: the raiders came", name)
		}
	}
}

func TestRaidersOfASavedLessonSeeTheWholePass(t *testing.T) {
	for row := 16; row <= 20; row++ {
		setup, err := tutorial.Setup("moat")
		if err != nil {
			t.Fatal(err)
		}
		setup.Rules, setup.Tuning = 1, moattest.Tuning("classic")
		l := moattest.Start(t, setup, nil, new(tutorial.Raiders))
		digMoat(l, stroke(row, row, 0), 2)
		if kills := l.Report().Sides[0].Kills; kills != raiders {
			t.Errorf("row %d: %d raiders fell", row, kills)
		}
	}
}
