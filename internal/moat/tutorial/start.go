package tutorial

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

const (
	lessonLabel = "lesson"
	idPrefix    = "lesson-"
	// repeatWindow is how long after a start the same request counts as a repeat of it.
	repeatWindow = 5 * time.Second
	// listedMatches is well above the unfinished matches that one account may have.
	listedMatches = 500
)

// Service starts lessons. A learner has at most one unfinished.
type Service struct {
	DB    *store.DB
	Hub   *hub.Hub
	Clock clock.Clock
}

// Request asks for a match of a lesson.
type Request struct {
	Lesson string
	// Resume takes the learner's unfinished match of that lesson, however old.
	Resume bool
	// Replace names a match that is never taken.
	Replace string
}

// IsLessonID reports whether an id is that of a lesson's match, even one that was deleted.
func IsLessonID(id string) bool { return strings.HasPrefix(id, idPrefix) }

// Saved names the learner's unfinished lesson, if any.
func (s Service) Saved(ctx context.Context, learner account.ID) (string, error) {
	if learner == "" {
		return "", nil
	}
	saved, err := s.unfinished(ctx, s.DB, learner)
	if len(saved) == 0 {
		return "", err
	}
	return saved[0].Labels[lessonLabel], err
}

// Start gives a match of a lesson, in place of any other unfinished one. Requests that come together get the same match.
func (s Service) Start(ctx context.Context, learner account.User, request Request) (id string, err error) {
	spec, err := specOf(learner, request.Lesson)
	if err != nil {
		return "", err
	}
	err = s.DB.Tx(ctx, func(tx *store.Tx) error {
		saved, err := s.unfinished(ctx, tx, learner.ID)
		if err != nil {
			return err
		}
		for _, match := range saved {
			if s.satisfies(match, request) {
				id = match.ID
				return nil
			}
			if err := s.Hub.Abandon(ctx, tx, match.ID); err != nil {
				return err
			}
		}
		id, err = s.Hub.Create(ctx, tx, spec)
		return err
	})
	return id, err
}

func (s Service) satisfies(match hub.Match, request Request) bool {
	if match.Labels[lessonLabel] != request.Lesson || match.ID == request.Replace || match.Seats[0].Out {
		return false
	}
	return request.Resume || s.Clock.Now().Sub(match.Created) < repeatWindow
}

func (s Service) unfinished(ctx context.Context, q store.Querier, learner account.ID) ([]hub.Match, error) {
	live, err := s.Hub.Matches(ctx, q, hub.Filter{Account: learner, Game: rts.Rules{}.Name(), Status: hub.Live, Limit: listedMatches})
	return slices.DeleteFunc(live, func(match hub.Match) bool { return match.Labels[lessonLabel] == "" }), err
}

func specOf(learner account.User, lesson string) (hub.Spec, error) {
	setup, err := Setup(lesson)
	if err != nil {
		return hub.Spec{}, err
	}
	spec := hub.Spec{
		ID: idPrefix + store.NewID(), Game: rts.Rules{}.Name(), Policy: table.Solo,
		Seats:  []hub.Seat{{Account: learner.ID, Name: learner.Name}},
		Labels: map[string]string{"mode": "tutorial", lessonLabel: lesson},
	}
	if HasRaiders(lesson) {
		spec.Seats = append(spec.Seats, hub.Seat{Bot: RaidersName, Name: RaidersName, Side: 1, Team: 1})
	}
	spec.Setup, err = json.Marshal(setup)
	return spec, err
}
