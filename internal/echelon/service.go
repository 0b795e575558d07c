// Package echelon takes a draft from its lobby, through its match, to its career. It is the only way
// to a draft's pack: exact ratings leave it while the draft is played, and ranges afterwards.
package echelon

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// MaxKept is how many drafts and careers one account may have.
	MaxKept = 30
	// lobbyLife is how long a lobby lasts after its last change.
	lobbyLife = 14 * 24 * time.Hour
	// hurryAfter is how long a pick with no clock waits before anyone, and not just the host, may hurry it.
	hurryAfter = 24 * time.Hour
	// packsCached is how many decoded packs a server holds.
	packsCached = 8

	shortestClockSeconds, longestClockSeconds = 30, 24 * 60 * 60
)

// The refusals of the service. Those of a setup come from the rules, with their codes.
var (
	ErrNotFound    = fault.NotFound("draftNotFound", "there is no such draft")
	ErrNotHost     = fault.Forbidden("draftNotHost", "only the host may do this")
	ErrTooMany     = fault.Conflict("tooManyDrafts", "an account keeps at most {limit} drafts and careers: delete one first")
	ErrFull        = fault.Conflict("draftFull", "the draft already has {limit} people")
	ErrUnwelcome   = fault.Forbidden("draftUnwelcome", "the host has removed you from this draft")
	ErrTeamMissing = fault.Conflict("teamMissing", "{name} has no team yet")
	ErrClock       = fault.Invalid("clockInvalid", "a pick clock is from 30 seconds to 24 hours, or 0 for none")
	ErrUnreadable  = fault.Conflict("careerUnreadable", "this career cannot be resumed: {reason}")
	ErrTeamUnknown = fault.Invalid("teamUnknown", "the pack has no such team")
	ErrNotStarted  = fault.Conflict("draftNotStarted", "the draft has not started")
	ErrStarted     = fault.Conflict("draftStarted", "the draft has started, so its teams and its order are fixed")
	ErrChanged     = fault.Conflict("draftChanged", "the lobby has changed since that revision")
	ErrNotFinished = fault.Conflict("draftNotFinished", "the draft is not finished")
	ErrFinished    = fault.Conflict("draftFinished", "the draft is over, and exact ratings with it")
	ErrDraftOpen   = fault.Conflict("draftOpen", "a draft is open: open this career first")
	ErrCareerOpen  = fault.Conflict("careerOpen", "this draft is not open: open it first")
)

// Service is safe for concurrent use, by any number of servers.
type Service struct {
	// RaceDays, if set, gives how many days each rider of a career has raced, which narrows the ranges.
	RaceDays func(context.Context, *OpenCareer) ([]int, error)
	// OnLeave, if set, runs in the transaction that takes a person out of a career, before it does. The last one's takes the career too.
	OnLeave func(ctx context.Context, tx *store.Tx, id string, person account.ID, last bool) error

	db        *store.DB
	clock     clock.Clock
	hub       *hub.Hub
	catalogue *packs.Catalogue

	mutex sync.Mutex
	packs map[string]*pack.Pack
}

// New makes the service, and has the hub turn each finished draft into a career.
func New(db *store.DB, clock clock.Clock, matches *hub.Hub, catalogue *packs.Catalogue) *Service {
	s := &Service{db: db, clock: clock, hub: matches, catalogue: catalogue, packs: map[string]*pack.Pack{}}
	matches.OnSettle(s.settle)
	return s
}

// Sweep deletes forgotten lobbies, and the packs that no draft uses any more.
func (s *Service) Sweep(ctx context.Context) error {
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `DELETE FROM echelon_drafts WHERE stage = $1 AND updated_at < $2`, InLobby, s.clock.Now().Add(-lobbyLife)); err != nil {
			return err
		}
		return tx.Exec(ctx, `
			DELETE FROM echelon_packs
			WHERE NOT EXISTS (SELECT 1 FROM echelon_drafts d WHERE d.fingerprint = echelon_packs.fingerprint)`)
	})
}

func (s *Service) packOf(ctx context.Context, q store.Querier, fingerprint string) (*pack.Pack, error) {
	s.mutex.Lock()
	p, cached := s.packs[fingerprint]
	s.mutex.Unlock()
	if cached {
		return p, nil
	}
	content, err := store.One[[]byte](ctx, q, `SELECT content FROM echelon_packs WHERE fingerprint = $1`, fingerprint)
	if err != nil {
		return nil, err
	}
	p = new(pack.Pack)
	if err := p.UnmarshalBinary(content); err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for other := range s.packs {
		if len(s.packs) >= packsCached {
			delete(s.packs, other)
		}
	}
	s.packs[fingerprint] = p
	return p, nil
}

// forUsers turns a refusal of the rules into a reply with the same code.
func forUsers(err error) error {
	if code, refused := errors.AsType[game.Refusal](err); refused {
		return fault.Invalid(string(code), err.Error())
	}
	return err
}
