package echelon

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/seeds"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/store"
)

const usualClockSeconds = 90

// Create opens a lobby on a copy of a pack. Anyone with the link may join a live one.
func (s *Service) Create(ctx context.Context, host account.ID, packKey string, live bool) (id string, err error) {
	p, err := s.catalogue.Get(ctx, host, packKey)
	if err != nil {
		return "", err
	}
	first := choices{
		Rules: draft.Version, Origin: s.catalogue.OriginOf(packKey), Seed: seeds.Draw("draft"), CareerSeed: seeds.Draw("career"),
		Settings: Settings{Mode: draft.ModeMono, Order: draft.OrderSnake, Policy: draft.PolicyCareful, Level: "median"},
	}
	if live {
		first.Settings.ClockSeconds = usualClockSeconds
	}
	r := &record{row: row{ID: store.NewID(), Stage: InLobby, Live: live, Fingerprint: p.Fingerprint()}, pack: p}
	r.Choices.Value = first
	return r.ID, s.db.Tx(ctx, func(tx *store.Tx) error { return s.insert(ctx, tx, r, host) })
}

func (s *Service) insert(ctx context.Context, tx *store.Tx, r *record, host account.ID) error {
	content, err := r.pack.MarshalBinary()
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, `INSERT INTO echelon_packs (fingerprint, name, content) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		r.Fingerprint, r.pack.Name, content); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `
		INSERT INTO echelon_drafts (id, stage, live, fingerprint, revision, choices, updated_at) VALUES ($1, $2, $3, $4, 1, $5, $6)`,
		r.ID, r.Stage, r.Live, r.Fingerprint, r.Choices, s.clock.Now()); err != nil {
		return err
	}
	return admit(ctx, tx, host, r.ID, 0)
}

// Join adds the caller to a live lobby. Joining twice is harmless.
func (s *Service) Join(ctx context.Context, caller account.ID, id string) error {
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		r, err := s.read(ctx, tx, caller, id)
		switch {
		case err != nil || r.caller != nil:
			return err
		case r.Stage != InLobby:
			return ErrStarted
		}
		if err := r.members.CheckJoin(caller, r.Choices.Value.Removed, draft.MaxSides); errors.Is(err, lobby.ErrFull) {
			return ErrFull.With("limit", draft.MaxSides)
		} else if err != nil {
			return ErrUnwelcome
		}
		if err := admit(ctx, tx, caller, id, r.Revision); err != nil {
			return err
		}
		return s.write(ctx, tx, r)
	})
}

func admit(ctx context.Context, tx *store.Tx, person account.ID, id string, arrival int) error {
	kept, err := store.One[int](ctx, tx, `SELECT COUNT(*) FROM echelon_members WHERE account_id = $1`, person)
	if err != nil {
		return err
	}
	if kept >= MaxKept {
		return ErrTooMany.With("limit", MaxKept)
	}
	if err := tx.Exec(ctx, `
		INSERT INTO echelon_members (draft_id, account_id, arrival, side, team_id, team_name, founding)
		VALUES ($1, $2, $3, 0, '', '', 'null')`, id, person, arrival); err != nil {
		return err
	}
	return markOpen(ctx, tx, person, id)
}

// Remove takes a person out of a draft or its career: the caller or, for good, anyone in the caller's own lobby.
// The next to have come becomes the host, and the last to leave deletes it all. Leaving a running draft
// hands the team to its staff.
func (s *Service) Remove(ctx context.Context, caller account.ID, id string, person account.ID) error {
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		r, err := s.readAsMember(ctx, tx, caller, id)
		switch {
		case err != nil:
			return err
		case person == caller:
			return s.remove(ctx, tx, r, person)
		case !r.callerIsHost():
			return ErrNotHost
		case r.Stage != InLobby:
			return ErrStarted
		case r.members.Find(person) == nil:
			return nil
		}
		if err := r.members.MarkRemoved(person, &r.Choices.Value.Removed); err != nil {
			return err
		}
		return s.remove(ctx, tx, r, person)
	})
}

func (s *Service) remove(ctx context.Context, tx *store.Tx, r *record, person account.ID) error {
	if r.Stage == InCareer && s.OnLeave != nil {
		if err := s.OnLeave(ctx, tx, r.ID, person, len(r.members) == 1); err != nil {
			return err
		}
	}
	if len(r.members) == 1 {
		if err := tx.Exec(ctx, `DELETE FROM echelon_drafts WHERE id = $1`, r.ID); err != nil {
			return err
		}
		if r.Stage == Drafting {
			return s.hub.Abandon(ctx, tx, r.ID)
		}
		// The draft's replay holds the whole pack.
		return archive.Delete(ctx, tx, r.ID)
	}
	if r.Stage == Drafting {
		if err := s.hub.Resign(ctx, tx, r.ID, person); err != nil {
			return err
		}
	}
	if err := deleteMember(ctx, tx, r.ID, person); err != nil {
		return err
	}
	return s.write(ctx, tx, r)
}

func deleteMember(ctx context.Context, tx *store.Tx, id string, person account.ID) error {
	for _, table := range []string{"echelon_members", "echelon_open"} {
		if err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE draft_id = $1 AND account_id = $2`, id, person); err != nil {
			return err
		}
	}
	return nil
}

// splitBanned sets apart those whom nobody should wait for. The caller always stays, so that a banned account can be deleted.
func splitBanned(members []Member, caller account.ID) (present, banned []Member) {
	for _, member := range members {
		if member.Banned && member.Account != caller {
			banned = append(banned, member)
		} else {
			present = append(present, member)
		}
	}
	return present, banned
}
