// Package seasons keeps the seasons of each Echelon career, and lets its people play them together.
// Every change is saved before it is answered, and any hub can take the next one.
package seasons

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
)

// Spare runs a piece of work for a request, in processor time that live matches can do without.
type Spare func(ctx context.Context, work func() error) error

// onSpare gives what some work makes, in a turn of spare time.
func onSpare[T any](ctx context.Context, s *Service, work func() (T, error)) (result T, err error) {
	err = s.spare(ctx, func() (err error) {
		result, err = work()
		return err
	})
	return result, err
}

// Service plays seasons.
type Service struct {
	db        *store.DB
	clock     clock.Clock
	hub       *hub.Hub
	spare     Spare
	careers   *echelon.Service
	catalogue *packs.Catalogue
}

// New makes the service, and has the hub and the careers tell it of what ends a live stage.
func New(db *store.DB, clock clock.Clock, matches *hub.Hub, spare Spare, careers *echelon.Service, catalogue *packs.Catalogue) *Service {
	s := &Service{db: db, clock: clock, hub: matches, spare: spare, careers: careers, catalogue: catalogue}
	matches.OnSettle(settle)
	careers.RaceDays, careers.OnLeave = s.raceDays, s.leave
	return s
}

// saved is the stored form. The season's version covers all of it.
type saved struct {
	circuit.Save
	// Paces is indexed by side.
	Paces []season.Pace `json:"paces"`
	// Seats lists the sides that ride the live stage.
	Seats []game.Side `json:"seats,omitempty"`
	// Morning is what that stage started from.
	Morning *state.Ride `json:"morning,omitempty"`
	// Wintering lists the sides that have left the rest of the winter to their staff.
	Wintering []game.Side `json:"wintering,omitempty"`
	// Sharing lists the sides that let the others download the career.
	Sharing []game.Side `json:"sharing,omitempty"`
}

// openSeason is a season as loaded for one request.
type openSeason struct {
	*echelon.OpenCareer
	circuit  *circuit.Circuit
	paces    []season.Pace
	revision int
	// racedAt is when the last stage was run or went live, the last step of the winter closed, or the career was first touched.
	racedAt time.Time
	// match is the one in which the next stage is ridden live, if any. Its report is set once it is settled.
	match   string
	report  *live.Report
	morning *state.Ride
	// seats are the sides of those who still ride it, and leaving those whom this change takes out of it.
	seats, leaving []game.Side

	wintering, sharing []game.Side
	// closed holds the year that this change has ended, if any.
	closed *yearbook
}

// season and pack are those of the present year. The career's own pack is that of the draft.
func (o *openSeason) season() *season.Season { return o.circuit.Season() }
func (o *openSeason) pack() *pack.Pack       { return o.circuit.World().Pack }

func (o *openSeason) ownSquad() []season.Rider { return o.circuit.World().Squads[o.team()] }

func (s *Service) open(ctx context.Context, user account.ID, id string) (*openSeason, error) {
	return s.change(ctx, user, id, nil)
}

func (s *Service) load(ctx context.Context, q store.Querier, career *echelon.OpenCareer) (*openSeason, error) {
	row, err := store.One[struct {
		Revision int
		Save     string
		RacedAt  time.Time
		Match    string
		Report   store.JSON[*live.Report]
	}](ctx, q, `SELECT revision, save, raced_at, COALESCE(match_id, '') AS match_id, COALESCE(report, 'null') AS report FROM echelon_seasons WHERE draft_id = $1`, career.ID)
	if errors.Is(err, store.ErrNotFound) {
		return &openSeason{OpenCareer: career, circuit: circuit.New(career.Career), paces: make([]season.Pace, len(career.Sides)), racedAt: s.clock.Now()}, nil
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
	played, err := circuit.Load(career.Career, save.Save)
	if errors.Is(err, game.ErrNewer) {
		return nil, ErrNewerSave.With("version", save.Version)
	} else if err != nil {
		return nil, fmt.Errorf("season of %s: %w", career.ID, err)
	}
	return &openSeason{
		OpenCareer: career, circuit: played, paces: save.Paces, revision: row.Revision, racedAt: row.RacedAt,
		match: row.Match, report: row.Report.Value, morning: save.Morning, seats: save.Seats,
		wintering: save.Wintering, sharing: save.Sharing,
	}, nil
}

func (o *openSeason) person(side game.Side) season.Person {
	return season.Person{Team: season.Team(o.Sides[side]), Pace: o.paces[side]}
}

func (o *openSeason) team() season.Team { return season.Team(o.Sides[o.Side]) }

// people leaves out those who have left, whose teams the staff runs.
func (o *openSeason) people() []season.Person {
	return each(o.Members, func(member echelon.Member) season.Person { return o.person(member.Side) })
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

func (s *Service) raceDays(ctx context.Context, c *echelon.OpenCareer) ([]int, error) {
	o, err := s.load(ctx, s.db, c)
	if err != nil {
		return nil, err
	}
	return o.circuit.DraftRaceDays(), nil
}
