package seasons

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
)

// stagesPerSave is more than a shipped season has. A far longer one is saved as it goes, so that it
// ends even if each request is cut short.
const stagesPerSave = 500

func (s *Service) change(ctx context.Context, user account.ID, id string, act func(*openSeason) error) (*openSeason, error) {
	career, err := s.careers.Career(ctx, user, id)
	if err != nil {
		return nil, err
	}
	return s.update(ctx, career, act)
}

// changeAt applies an action at the race and the stage that the person was looking at.
func (s *Service) changeAt(ctx context.Context, user account.ID, id string, at Moment, act func(*openSeason) error) (Overview, error) {
	return s.overviewOf(s.change(ctx, user, id, func(o *openSeason) error {
		switch {
		case at.Year != 0 && at.Year != o.pack().Season:
			return ErrRaceRun
		case o.season().Over():
			return ErrOver
		case o.season().Next() != at.Race:
			return ErrRaceRun
		case at.Stage != nil && *at.Stage != o.season().NextStage():
			return ErrStageRun
		default:
			return act(o)
		}
	}))
}

// update counts a live stage that has ended, applies an action, rides the stages or closes the steps of the
// winter that are then due, and saves. It rides outside any transaction: if someone else saved meanwhile, it starts again from
// their state. Stages may be due with no action, when the last person awaited has left the career.
func (s *Service) update(ctx context.Context, career *echelon.OpenCareer, act func(*openSeason) error) (*openSeason, error) {
	for {
		o, err := s.load(ctx, s.db, career)
		if err != nil {
			return nil, err
		}
		if act == nil && o.report == nil && !o.due() {
			return o, nil
		}
		spec, err := s.apply(ctx, o, act)
		if err != nil {
			return nil, err
		}
		stored, err := s.save(ctx, o, spec)
		switch {
		case act == nil && (errors.Is(err, hub.ErrFull) || errors.Is(err, hub.ErrNoNode)):
			// A live stage that cannot start yet must not keep anyone from reading the season.
			return s.load(ctx, s.db, career)
		case err != nil || stored && !o.due():
			return o, err
		case stored:
			act = nil
		}
	}
}

// apply gives the match to create, if it stops at a stage that someone wants to ride.
func (s *Service) apply(ctx context.Context, o *openSeason, act func(*openSeason) error) (*hub.Spec, error) {
	if o.report != nil {
		if err := s.ride(ctx, o, o.report.Orders); err != nil {
			return nil, err
		}
		o.match, o.report, o.morning, o.seats = "", nil, nil, nil
	}
	if act != nil {
		if err := act(o); err != nil {
			return nil, err
		}
	}
	for ridden := 0; o.stageDue() && ridden < stagesPerSave; ridden++ {
		if slices.ContainsFunc(o.people(), o.season().RidesLive) {
			o.racedAt = s.clock.Now()
			return onSpare(ctx, s, o.goLive)
		}
		if err := s.ride(ctx, o, nil); err != nil {
			return nil, err
		}
	}
	for o.stepDue() {
		o.racedAt = s.clock.Now()
		if err := s.spare(ctx, o.closeStep); err != nil {
			return nil, err
		}
	}
	return nil, nil //nolint:nilnil // No stage goes live.
}

func (s *Service) ride(ctx context.Context, o *openSeason, orders []state.Order) error {
	o.racedAt = s.clock.Now()
	return s.spare(ctx, func() error {
		o.season().RunStageFrom(o.morning, orders)
		return nil
	})
}

func (o *openSeason) due() bool { return o.stageDue() || o.stepDue() }

// stageDue reports whether the members allow the next stage to start.
func (o *openSeason) stageDue() bool {
	people := o.people()
	due := o.season().Due(people)
	for i, member := range o.Members {
		o.paces[member.Side] = people[i].Pace
	}
	return due && o.match == ""
}

// save reports false if the season has changed since it was read. The match is created, and seats are given up, with it or not at all.
func (s *Service) save(ctx context.Context, o *openSeason, spec *hub.Spec) (stored bool, err error) {
	o.revision++
	save, err := json.Marshal(saved{o.circuit.Save(), o.paces, o.seats, o.morning, o.wintering, o.sharing})
	if err != nil {
		return false, err
	}
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		written, err := store.Change(ctx, tx, `
			INSERT INTO echelon_seasons (draft_id, revision, save, raced_at, match_id) VALUES ($1, $2, $3, $4, NULLIF($5, ''))
			ON CONFLICT (draft_id) DO UPDATE
			SET revision = excluded.revision, save = excluded.save, raced_at = excluded.raced_at, match_id = excluded.match_id, report = NULL
			WHERE echelon_seasons.revision = excluded.revision - 1`,
			o.ID, o.revision, string(save), o.racedAt, o.match)
		stored = written > 0
		if !stored || err != nil {
			return err
		}
		if o.closed != nil {
			if err := o.closed.insert(ctx, tx, o.ID); err != nil {
				return err
			}
		}
		return s.saveSeats(ctx, tx, o, spec)
	})
	return stored, err
}
