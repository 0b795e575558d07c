package echelon

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
)

// OpenCareer is a career for one of its members. It holds exact ratings and the secret seed.
type OpenCareer struct {
	*career.Career
	ID   string
	Side game.Side
	Host bool
	// Members start with the host. A side whose person has left has none, nor has one whose person is banned.
	Members []Member

	record *record
}

// settle creates the career in the transaction that ends the match. A draft that ends unfinished goes with it.
func (s *Service) settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	if result.Game != (draft.Rules{}).Name() {
		return nil
	}
	r, err := s.readAny(ctx, tx, result.ID)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	report, _ := result.Report.(draft.Report)
	setup := *r.Choices.Value.Launched
	setup.Pack = r.pack
	created, err := career.New(setup, report.Picks)
	if errors.Is(err, game.Refusal(ErrNotFinished.Code)) {
		return tx.Exec(ctx, `DELETE FROM echelon_drafts WHERE id = $1`, r.ID)
	} else if err != nil {
		return err
	}
	return s.writeCareer(ctx, tx, r, created)
}

func (s *Service) writeCareer(ctx context.Context, tx *store.Tx, r *record, c *career.Career) error {
	saved, err := c.Save()
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, `UPDATE echelon_drafts SET save = $1 WHERE id = $2`, string(saved), r.ID); err != nil {
		return err
	}
	r.Stage = InCareer
	return s.write(ctx, tx, r)
}

// Career loads a career for a member who has no draft open.
func (s *Service) Career(ctx context.Context, caller account.ID, id string) (*OpenCareer, error) {
	r, err := s.readOpen(ctx, caller, id, InCareer)
	if err != nil {
		return nil, err
	}
	return loadCareer(ctx, s.db, r)
}

func loadCareer(ctx context.Context, q store.Querier, r *record) (*OpenCareer, error) {
	saved, err := store.One[string](ctx, q, `SELECT save FROM echelon_drafts WHERE id = $1`, r.ID)
	if err != nil {
		return nil, err
	}
	loaded, err := career.Load([]byte(saved), r.pack)
	if err != nil {
		return nil, ErrUnreadable.With("reason", err.Error())
	}
	present, _ := splitBanned(r.members, r.caller.Account)
	isHost := present[0].Account == r.caller.Account
	return &OpenCareer{Career: loaded, ID: r.ID, Side: r.caller.Side, Host: isHost, Members: present, record: r}, nil
}

func (s *Service) scout(ctx context.Context, c *OpenCareer) ([]career.Ratings, error) {
	if s.RaceDays == nil {
		return c.ScoutAll(nil), nil
	}
	raceDays, err := s.RaceDays(ctx, c)
	return c.ScoutAll(raceDays), err
}

// Adopt stores a career from elsewhere as the caller's alone, on one of its sides, and opens it.
func (s *Service) Adopt(ctx context.Context, tx *store.Tx, caller account.ID, c *career.Career, side game.Side) (id string, err error) {
	setup, team := c.Setup(), c.Teams[c.Sides[side]]
	r := &record{
		row: row{ID: store.NewID(), Stage: InCareer, Fingerprint: setup.Pack.Fingerprint()}, pack: setup.Pack,
		caller: &Member{Account: caller, Side: side, TeamID: team.ID},
	}
	settings := Settings{Mode: setup.Mode, Order: setup.Order, Policy: setup.Policy, Rounds: setup.Rounds}
	for _, level := range []string{"low", "high", "median"} {
		if team.Founding == nil || budgetAt(r.pack, team.Division, level) == team.Budget {
			settings.Level = level
		}
	}
	setup.Pack, r.caller.Founding.Value = nil, team.Founding
	r.Choices.Value = choices{Rules: setup.Rules, Settings: settings, Seed: setup.Seed, CareerSeed: setup.CareerSeed, Launched: &setup}
	if err := s.insert(ctx, tx, r, caller); err != nil {
		return "", err
	}
	if err := setTeam(ctx, tx, r, team.Name); err != nil {
		return "", err
	}
	return r.ID, s.writeCareer(ctx, tx, r, c)
}
