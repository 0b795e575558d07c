package echelon

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

// Open makes a draft or a career the one that the caller has open. An account has drafts or careers
// open, never both, so exact ratings are never served beside a career. What is closed stays saved.
func (s *Service) Open(ctx context.Context, caller account.ID, id string) error {
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		if _, err := s.readAsMember(ctx, tx, caller, id); err != nil {
			return err
		}
		return markOpen(ctx, tx, caller, id)
	})
}

func markOpen(ctx context.Context, tx *store.Tx, person account.ID, id string) error {
	return tx.Exec(ctx, `
		INSERT INTO echelon_open (account_id, draft_id) VALUES ($1, $2)
		ON CONFLICT (account_id) DO UPDATE SET draft_id = excluded.draft_id`, person, id)
}

// refusalAt is given when a draft at that stage is asked for what belongs to another.
var refusalAt = map[Stage]error{InLobby: ErrNotStarted, Drafting: ErrNotFinished, InCareer: ErrFinished}

// readOpen is the way to all ratings, exact or not: the draft must be the caller's, at that stage, and open.
func (s *Service) readOpen(ctx context.Context, caller account.ID, id string, stage Stage) (*record, error) {
	r, err := s.readAsMember(ctx, s.db, caller, id)
	if err != nil {
		return nil, err
	}
	if r.Stage != stage {
		return nil, refusalAt[r.Stage]
	}
	return r, s.checkOpen(ctx, r)
}

// checkOpen refuses a draft while the caller has a career open, and the reverse. With nothing open,
// careers are served.
func (s *Service) checkOpen(ctx context.Context, r *record) error {
	open, err := store.One[Stage](ctx, s.db, `
		SELECT d.stage FROM echelon_open o JOIN echelon_drafts d ON d.id = o.draft_id WHERE o.account_id = $1`, r.caller.Account)
	if errors.Is(err, store.ErrNotFound) {
		open, err = InCareer, nil
	}
	switch {
	case err != nil:
		return err
	case r.Stage == InCareer && open != InCareer:
		return ErrDraftOpen
	case r.Stage != InCareer && open == InCareer:
		return ErrCareerOpen
	}
	return nil
}

// Progress is how far a draft has come, which says where its link leads the caller.
type Progress struct {
	Stage    Stage    `json:"stage" enum:"lobby,drafting,career"`
	Revision int      `json:"revision" doc:"Rises with every change to the lobby."`
	Names    []string `json:"names" doc:"Of the members, who can change name with no new revision."`
	Member   bool     `json:"member"`
	// Closed is set when the caller must Open it first.
	Closed bool `json:"closed" doc:"Set when a career is open and this is a draft, or the reverse."`
}

// Locate is cheap enough to poll.
func (s *Service) Locate(ctx context.Context, caller account.ID, id string) (Progress, error) {
	r, err := s.read(ctx, s.db, caller, id)
	if err != nil {
		return Progress{}, err
	}
	where := Progress{Stage: r.Stage, Revision: r.Revision, Member: r.caller != nil}
	for _, member := range r.members {
		where.Names = append(where.Names, member.Name)
	}
	if where.Member && r.Stage != InLobby {
		err = s.checkOpen(ctx, r)
		if errors.Is(err, ErrDraftOpen) || errors.Is(err, ErrCareerOpen) {
			where.Closed, err = true, nil
		}
	}
	return where, err
}
