package echelon

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/seeds"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/store"
)

// change edits a lobby, all or nothing. The rules check the result. Only too small a pool is let through,
// as the lobby's problem, because mending it may take several changes.
func (s *Service) change(ctx context.Context, caller account.ID, id string, edit func(*store.Tx, *record) error) (*Lobby, error) {
	var r *record
	err := s.db.Tx(ctx, func(tx *store.Tx) (err error) {
		if r, err = s.readAsMember(ctx, tx, caller, id); err != nil {
			return err
		}
		if r.Stage != InLobby {
			return ErrStarted
		}
		if err := edit(tx, r); err != nil {
			return err
		}
		if _, _, err := r.plan(); err != nil && !errors.Is(err, errPoolTooSmall) {
			return err
		}
		return s.write(ctx, tx, r)
	})
	if err != nil {
		return nil, forUsers(err)
	}
	return s.lobby(r)
}

func (s *Service) changeAsHost(ctx context.Context, caller account.ID, id string, edit func(*store.Tx, *record) error) (*Lobby, error) {
	return s.change(ctx, caller, id, func(tx *store.Tx, r *record) error {
		if !r.callerIsHost() {
			return ErrNotHost
		}
		return edit(tx, r)
	})
}

// Found gives the caller a new team. Its budget is that of the lobby's level, whatever it says.
func (s *Service) Found(ctx context.Context, caller account.ID, id string, founding draft.Founding) (*Lobby, error) {
	founding.Budget = 0
	return s.change(ctx, caller, id, func(tx *store.Tx, r *record) error {
		// A new code is a new id, and the team must keep the place that the host gave it.
		if place := slices.Index(r.Choices.Value.ByHand, r.caller.TeamID); place >= 0 && r.caller.Founding.Value != nil {
			r.Choices.Value.ByHand[place] = founding.ID()
		}
		r.caller.TeamID, r.caller.Founding.Value = founding.ID(), &founding
		// Alone, the founder can lower the rounds next. With others, a full pool leaves the existing teams.
		if _, _, err := r.plan(); err != nil && (r.Live || !errors.Is(err, errPoolTooSmall)) {
			return err
		}
		return setTeam(ctx, tx, r, founding.Name())
	})
}

// Take gives the caller a team of the pack.
func (s *Service) Take(ctx context.Context, caller account.ID, id, teamID string) (*Lobby, error) {
	return s.change(ctx, caller, id, func(tx *store.Tx, r *record) error {
		at := slices.IndexFunc(r.pack.Teams, func(team pack.Team) bool { return team.ID == teamID })
		if at < 0 {
			return ErrTeamUnknown
		}
		r.caller.TeamID, r.caller.Founding.Value = teamID, nil
		return setTeam(ctx, tx, r, r.pack.Teams[at].Name)
	})
}

func setTeam(ctx context.Context, tx *store.Tx, r *record, name string) error {
	return tx.Exec(ctx, `UPDATE echelon_members SET team_id = $1, team_name = $2, founding = $3, side = $4 WHERE draft_id = $5 AND account_id = $6`,
		r.caller.TeamID, name, r.caller.Founding, r.caller.Side, r.ID, r.caller.Account)
}

// Configure replaces the settings.
func (s *Service) Configure(ctx context.Context, caller account.ID, id string, settings Settings) (*Lobby, error) {
	return s.changeAsHost(ctx, caller, id, func(_ *store.Tx, r *record) error {
		if clock := settings.ClockSeconds; clock != 0 && (clock < shortestClockSeconds || clock > longestClockSeconds) {
			return ErrClock
		}
		if settings.Mode != r.Choices.Value.Settings.Mode {
			r.Choices.Value.ByHand = nil // the groups are others
		}
		r.Choices.Value.Settings = settings
		return nil
	})
}

// Redraw draws the order again. The brands stay, as they come from the career's seed.
func (s *Service) Redraw(ctx context.Context, caller account.ID, id string) (*Lobby, error) {
	return s.changeAsHost(ctx, caller, id, func(_ *store.Tx, r *record) error {
		r.Choices.Value.Seed, r.Choices.Value.ByHand = seeds.Draw(fmt.Sprintf("draft after %x", r.Choices.Value.Seed)), nil
		return nil
	})
}

// Reorder sets the order by hand: for each group, a permutation of its teams' ids.
func (s *Service) Reorder(ctx context.Context, caller account.ID, id string, groups [][]string) (*Lobby, error) {
	return s.changeAsHost(ctx, caller, id, func(_ *store.Tx, r *record) error {
		setup := r.drawn()
		setup.Sequences = groups
		r.Choices.Value.ByHand = slices.Concat(groups...)
		_, err := setup.Plan()
		return err
	})
}

// Launch fixes the setup and creates the match. A revision other than 0 is that of the lobby which the host saw.
func (s *Service) Launch(ctx context.Context, caller account.ID, id string, revision int) (*Lobby, error) {
	return s.changeAsHost(ctx, caller, id, func(tx *store.Tx, r *record) error {
		if revision != 0 && revision != r.Revision {
			return ErrChanged
		}
		spec := hub.Spec{
			ID: id, Game: draft.Rules{}.Name(), Policy: table.PlayOn,
			TurnClock: time.Duration(r.Choices.Value.Settings.ClockSeconds) * time.Second,
		}
		people := launch.Plan{Host: caller}
		for side, member := range r.members {
			if member.TeamID == "" {
				return ErrTeamMissing.With("name", member.Name)
			}
			people.Sides = append(people.Sides, launch.Side{Team: side, Players: []account.ID{member.Account}})
			if err := tx.Exec(ctx, `UPDATE echelon_members SET side = $1 WHERE draft_id = $2 AND account_id = $3`, side, id, member.Account); err != nil {
				return err
			}
			if err := markOpen(ctx, tx, member.Account, id); err != nil {
				return err
			}
		}
		setup, _, err := r.plan()
		if err != nil {
			return err
		}
		if setup.Hurry {
			spec.TurnClock = hurryAfter
		}
		if spec.Seats, err = people.Seats(ctx, tx); err != nil {
			return err
		}
		if spec.Setup, err = json.Marshal(setup); err != nil {
			return err
		}
		setup.Pack = nil
		r.Stage, r.Choices.Value.Launched = Drafting, setup
		_, err = s.hub.Create(ctx, tx, spec)
		return err
	})
}
