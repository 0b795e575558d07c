package echelon

import (
	"context"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/store"
)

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
