package tutorial_test

import (
	"errors"
	"testing"

	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
	"github.com/rejeu/rejeu/rts"
)

// begin starts a lesson, with the raiders on the other side.
func begin(t *testing.T, name string) *moattest.Match {
	setup, err := tutorial.Setup(name)
	if err != nil {
		t.Fatal(err)
	}
	return moattest.Start(t, setup, nil, new(tutorial.Raiders))
}

func TestLessonsWaitForTheLearner(t *testing.T) {
	for _, name := range tutorial.Lessons {
		t.Run(name, func(t *testing.T) {
			l := begin(t, name).PlayUntil(600)
			if l.Outcome() != nil || l.Refused > 0 || l.Report().Sides[0].Damage+l.Report().Sides[1].Damage > 0 {
				t.Error("something happened while the learner was reading")
			}
		})
	}
}

func TestRaidersChargeOnlyAFinishedMoatAndHurtNobody(t *testing.T) {
	l := begin(t, "moat")
	dig := rts.Order{Do: rts.Dig, Units: l.Own(rts.Worker)}
	for x := 18; x <= 22; x++ {
		dig.Cells = append(dig.Cells, rts.Cell{X: x, Y: 18})
	}
	l.Order(0, rts.Order{Do: rts.Move, Units: l.Own(rts.Ranged), To: &rts.Cell{X: 20, Y: 21}})
	l.Order(0, dig)
	l.PlayUntil(300)
	if l.Report().Sides[0].Damage > 0 {
		t.Fatal("the raiders came at a trench of one level")
	}
	l.Order(0, dig)
	l.PlayUntil(900)
	if kills := l.Report().Sides[0].Kills; kills != 5 || l.Refused > 0 || l.Report().Sides[1].Damage > 0 {
		t.Errorf("%d raiders fell, and they dealt %d damage, with %d orders refused", kills, l.Report().Sides[1].Damage, l.Refused)
	}
}

func TestAnUnknownLessonIsRefused(t *testing.T) {
	if _, err := tutorial.Setup("../lessons/gather"); !errors.Is(err, tutorial.ErrNoLesson) {
		t.Errorf("got %v", err)
	}
}
