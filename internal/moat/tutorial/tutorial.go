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
var Lessons = []string{"gather", "build", "fight", "moat", "flood"}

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
	if lesson == "moat" {
		// The raiders must see a moat wherever it is dug, from too far away to start a fight.
		parsed.Setup.Tuning["melee.sight"] = farthestSight
	}
	return parsed.Setup, nil
}
