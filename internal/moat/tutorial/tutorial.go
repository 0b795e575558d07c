// Package tutorial hosts Moat's lessons. Each is a scenario, played as an ordinary solo match; the
// page says what to do in it.
package tutorial

import (
	"embed"
	"slices"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/moat/scenario"
	"github.com/rejeu/rejeu/rts"
)

const (
	// unit is 1 in a tuning.
	unit rts.Decimal = 1000
	// farthestSight is the most that a tuning allows.
	farthestSight = 24 * unit
)

//go:embed lessons/*.toml
var scenarios embed.FS

// Lessons are in the order that they are taught.
var Lessons = []string{"gather", "build", "fight", "moat", "flood", "rampart", "counters"}

// farSighted names the row of each lesson's tuning that is set to the farthest sight. In "moat", the raiders must
// see a moat wherever it is dug. In the others, the learner must see the enemy's army, and that it is beaten.
var farSighted = map[string]string{"moat": "melee.sight", "rampart": "town_hall.sight", "counters": "town_hall.sight"}

// HasRaiders reports whether a lesson seats Raiders on side 1. In the others, the enemy only defends itself.
func HasRaiders(lesson string) bool { return lesson == "moat" || lesson == "rampart" }

// ErrNoLesson refuses a name that is not among the Lessons.
var ErrNoLesson = fault.NotFound("lessonNotFound", "there is no such lesson")

// Setup gives the start of a lesson. The learner has side 0.
func Setup(lesson string) (rts.Setup, error) {
	if !slices.Contains(Lessons, lesson) {
		return rts.Setup{}, ErrNoLesson
	}
	name := "lessons/" + lesson + ".toml"
	text, err := scenarios.ReadFile(name)
	if err != nil {
		return rts.Setup{}, err
	}
	parsed, err := scenario.Parse(name, text)
	if err != nil {
		return rts.Setup{}, err
	}
	if row, found := farSighted[lesson]; found {
		parsed.Setup.Tuning[row] = farthestSight
	}
	return parsed.Setup, nil
}
