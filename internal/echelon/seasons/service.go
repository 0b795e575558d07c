// Package seasons keeps the season of each Echelon career, and lets its people play it together.
// Every change is saved before it is answered, and any hub can take the next one.
package seasons

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/store"
)

// Service plays seasons.
type Service struct {
	db        *store.DB
	clock     clock.Clock
	careers   *echelon.Service
	catalogue *packs.Catalogue
}

// New makes the service.
func New(db *store.DB, clock clock.Clock, careers *echelon.Service, catalogue *packs.Catalogue) *Service {
	return &Service{db: db, clock: clock, careers: careers, catalogue: catalogue}
}

// saved is the stored form. The season's version covers all of it.
type saved struct {
	season.Save
	// Paces is indexed by side.
	Paces []season.Pace `json:"paces"`
}

// openSeason is a season as loaded for one request.
type openSeason struct {
	*echelon.OpenCareer
	season   *season.Season
	paces    []season.Pace
	revision int
	// racedAt is when the last race was run, or the season first touched.
	racedAt time.Time
}

func (s *Service) open(ctx context.Context, user account.ID, id string) (*openSeason, error) {
	career, err := s.careers.Career(ctx, user, id)
	if err != nil {
		return nil, err
	}
	return s.update(ctx, career, nil)
}

func (s *Service) load(ctx context.Context, career *echelon.OpenCareer) (*openSeason, error) {
	world := season.WorldOf(career.Career)
	row, err := store.One[struct {
		Revision int
		Save     string
		RacedAt  time.Time
	}](ctx, s.db, `SELECT revision, save, raced_at FROM echelon_seasons WHERE draft_id = $1`, career.ID)
	if errors.Is(err, store.ErrNotFound) {
		return &openSeason{OpenCareer: career, season: season.New(world), paces: make([]season.Pace, len(career.Sides)), racedAt: s.clock.Now()}, nil
	} else if err != nil {
		return nil, err
	}
	var save saved
	// A newer save may not decode, and its version is the better explanation.
	err = json.Unmarshal([]byte(row.Save), &save)
	if save.Version > season.Version {
		return nil, ErrNewerSave.With("version", save.Version)
	} else if err != nil || len(save.Paces) != len(career.Sides) {
		return nil, fmt.Errorf("season of %s: %w", career.ID, errors.Join(errors.New("the save is damaged"), err))
	}
	played, err := season.Load(world, save.Save)
	if err != nil {
		return nil, fmt.Errorf("season of %s: %w", career.ID, err)
	}
	return &openSeason{OpenCareer: career, season: played, paces: save.Paces, revision: row.Revision, racedAt: row.RacedAt}, nil
}

// change applies an action at the race that the person was looking at.
func (s *Service) change(ctx context.Context, user account.ID, id string, race season.Race, act func(*openSeason) error) (Overview, error) {
	career, err := s.careers.Career(ctx, user, id)
	if err != nil {
		return Overview{}, err
	}
	o, err := s.update(ctx, career, func(o *openSeason) error {
		if o.season.Over() {
			return ErrOver
		} else if o.season.Next() != race {
			return ErrRaceRun
		}
		return act(o)
	})
	if err != nil {
		return Overview{}, err
	}
	return o.overview(s.clock.Now()), nil
}

// update applies an action, runs the races that are then allowed, and saves. If someone else saved
// meanwhile, it starts again from their state. Races may be due with no action, when the last
// person awaited has left the career.
func (s *Service) update(ctx context.Context, career *echelon.OpenCareer, act func(*openSeason) error) (*openSeason, error) {
	for {
		o, err := s.load(ctx, career)
		if err == nil && act != nil {
			err = act(o)
		}
		if err != nil {
			return nil, err
		}
		before := o.season.Next()
		o.advance()
		if o.season.Next() != before {
			o.racedAt = s.clock.Now()
		} else if act == nil {
			return o, nil
		}
		stored, err := s.save(ctx, o)
		if stored || err != nil {
			return o, err
		}
	}
}

func (s *Service) save(ctx context.Context, o *openSeason) (bool, error) {
	o.revision++
	written, err := store.Change(ctx, s.db, `
		INSERT INTO echelon_seasons (draft_id, revision, save, raced_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (draft_id) DO UPDATE SET revision = excluded.revision, save = excluded.save, raced_at = excluded.raced_at
		WHERE echelon_seasons.revision = excluded.revision - 1`,
		o.ID, o.revision, store.JSON[saved]{Value: saved{o.season.Save(), o.paces}}, o.racedAt)
	return written > 0, err
}

func (o *openSeason) person(side game.Side) season.Person {
	return season.Person{Team: season.Team(o.Sides[side]), Pace: o.paces[side]}
}

func (o *openSeason) team() season.Team { return season.Team(o.Sides[o.Side]) }

// advance runs the races that the members allow. The staff runs the teams of those who have left.
func (o *openSeason) advance() {
	people := each(o.Members, func(member echelon.Member) season.Person { return o.person(member.Side) })
	o.season.Advance(people)
	for i, member := range o.Members {
		o.paces[member.Side] = people[i].Pace
	}
}

// Revision grows with every change to the season, and is cheap to ask for.
func (s *Service) Revision(ctx context.Context, user account.ID, id string) (int, error) {
	return store.One[int](ctx, s.db, `
		SELECT COALESCE(s.revision, 0) FROM echelon_members m LEFT JOIN echelon_seasons s ON s.draft_id = m.draft_id
		WHERE m.draft_id = $1 AND m.account_id = $2`, id, user)
}

// Names are those of a career's people, in the order of an overview. They change with no new revision.
func (s *Service) Names(ctx context.Context, user account.ID, id string) ([]string, error) {
	return store.All[string](ctx, s.db, `
		SELECT u.name FROM echelon_members m JOIN users u ON u.id = m.account_id
		WHERE m.draft_id = $1 AND NOT u.banned AND EXISTS (SELECT 1 FROM echelon_members c WHERE c.draft_id = $1 AND c.account_id = $2)
		ORDER BY m.arrival`, id, user)
}

// RaceDays gives every rider's days of racing in a career.
func (s *Service) RaceDays(ctx context.Context, c *echelon.OpenCareer) ([]int, error) {
	o, err := s.load(ctx, c)
	if err != nil {
		return nil, err
	}
	return o.season.RaceDays(), nil
}
