package tutorial_test

import (
	"errors"
	"testing"

	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
)

// begin starts a lesson, with its raiders if it has any.
func begin(t *testing.T, name string) *moattest.Match {
	setup, err := tutorial.Setup(name)
	if err != nil {
		t.Fatal(err)
	}
	if !tutorial.HasRaiders(name) {
		return moattest.Start(t, setup)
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

func TestAnUnknownLessonIsRefused(t *testing.T) {
	if _, err := tutorial.Setup("../lessons/gather"); !errors.Is(err, tutorial.ErrNoLesson) {
		t.Errorf("got %v", err)
	}
}
