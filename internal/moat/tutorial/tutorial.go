// Package tutorial hosts Moat's lessons. Each is a scenario, played as an ordinary solo match; the
// page says what to do in it.
package tutorial

import (
	"context"
	"embed"
	"encoding/json"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/scenario"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

const lessonLabel = "lesson"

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
	return parsed.Setup, nil
}

// Start creates the match of a lesson, in place of any lesson that the learner left unfinished.
func Start(ctx context.Context, db *store.DB, matches *hub.Hub, learner account.User, lesson string) (id string, err error) {
	spec, err := specOf(learner, lesson)
	if err != nil {
		return "", err
	}
	err = db.Tx(ctx, func(tx *store.Tx) error {
		saved, err := matches.Matches(ctx, tx, hub.Filter{Account: learner.ID, Game: spec.Game, Status: hub.Live})
		if err != nil {
			return err
		}
		for _, match := range saved {
			if match.Labels[lessonLabel] == "" {
				continue
			}
			if err := matches.Abandon(ctx, tx, match.ID); err != nil {
				return err
			}
		}
		id, err = matches.Create(ctx, tx, spec)
		return err
	})
	return id, err
}

func specOf(learner account.User, lesson string) (hub.Spec, error) {
	setup, err := Setup(lesson)
	if err != nil {
		return hub.Spec{}, err
	}
	spec := hub.Spec{
		Game: rts.Rules{}.Name(), Policy: table.Solo,
		Seats:  []hub.Seat{{Account: learner.ID, Name: learner.Name}},
		Labels: map[string]string{"mode": "tutorial", lessonLabel: lesson},
	}
	if lesson == "moat" {
		spec.Seats = append(spec.Seats, hub.Seat{Bot: RaidersName, Name: RaidersName, Side: 1, Team: 1})
	}
	spec.Setup, err = json.Marshal(setup)
	return spec, err
}
