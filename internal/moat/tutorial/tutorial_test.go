package tutorial_test

import (
	"errors"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
	"github.com/rejeu/rejeu/rts"
)

// lesson is a match seen by its learner, with the raiders on the other side.
type lesson struct {
	*rts.Match
	rts.Picture
	learner, enemy game.Watcher
	raiders        tutorial.Raiders
}

func begin(t *testing.T, name string) *lesson {
	t.Helper()
	setup, err := tutorial.Setup(name)
	if err != nil {
		t.Fatal(err)
	}
	match, err := rts.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	l := &lesson{Match: match, learner: match.Watch(0), enemy: match.Watch(1)}
	l.Update(l.learner.Next().(*rts.View))
	return l
}

func (l *lesson) play(t *testing.T, ticks int) {
	t.Helper()
	for range ticks {
		l.Step()
		l.Update(l.learner.Next().(*rts.View))
		for _, order := range l.raiders.Think(l.enemy.Next()) {
			if err := l.Apply(1, order); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func (l *lesson) order(t *testing.T, kind rts.Kind, order rts.Order) {
	t.Helper()
	for _, entity := range l.Entities {
		if entity.Side == 0 && entity.Kind == kind {
			order.Units = append(order.Units, entity.ID)
		}
	}
	if err := l.Apply(0, order); err != nil {
		t.Fatal(err)
	}
}

func (l *lesson) damageDealt(side game.Side) int { return l.Report().(*rts.Report).Sides[side].Damage }

func TestLessonsWaitForTheLearner(t *testing.T) {
	for _, name := range tutorial.Lessons {
		t.Run(name, func(t *testing.T) {
			l := begin(t, name)
			l.play(t, 600)
			if l.Match.Outcome() != nil || l.damageDealt(0)+l.damageDealt(1) > 0 {
				t.Error("something happened while the learner was reading")
			}
		})
	}
}

func TestRaidersChargeOnlyAFinishedMoatAndHurtNobody(t *testing.T) {
	l := begin(t, "moat")
	dig := rts.Order{Do: rts.Dig}
	for x := 18; x <= 22; x++ {
		dig.Cells = append(dig.Cells, rts.Cell{X: x, Y: 18})
	}
	l.order(t, rts.Ranged, rts.Order{Do: rts.Move, To: &rts.Cell{X: 20, Y: 21}})
	l.order(t, rts.Worker, dig)
	l.play(t, 300)
	if l.damageDealt(0) > 0 {
		t.Fatal("the raiders came at a trench of one level")
	}
	l.order(t, rts.Worker, dig)
	l.play(t, 600)
	if kills := l.Report().(*rts.Report).Sides[0].Kills; kills != 5 || l.damageDealt(1) > 0 {
		t.Errorf("%d raiders fell, and they dealt %d damage", kills, l.damageDealt(1))
	}
}

func TestAnUnknownLessonIsRefused(t *testing.T) {
	if _, err := tutorial.Setup("../lessons/gather"); !errors.Is(err, tutorial.ErrNoLesson) {
		t.Errorf("got %v", err)
	}
}
