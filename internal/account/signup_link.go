package account

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	maxLinkUses = 10_000
	maxLinkDays = 365
)

// Refusals about links.
var (
	ErrBadLink   = fault.Forbidden("badInvitation", "this invitation is unknown, used up or expired")
	ErrLinkTerms = fault.Invalid("invitationTerms", "a link creates 1 to {uses} accounts, and lasts 1 to {days} days").
			With("uses", maxLinkUses, "days", maxLinkDays)
)

// SignupLink describes an invitation to a private server, without its code.
type SignupLink struct {
	ID       string    `json:"id"`
	UsesLeft int       `json:"uses_left"`
	Expires  time.Time `json:"expires"`
}

// NewSignupLink gives a code that creates some accounts within some days. It cannot be had again.
func (s *Service) NewSignupLink(ctx context.Context, uses, days int) (string, error) {
	if uses < 1 || uses > maxLinkUses || days < 1 || days > maxLinkDays {
		return "", ErrLinkTerms
	}
	code := strings.ToLower(rand.Text())
	return code, s.db.Exec(ctx, `INSERT INTO signup_links (id, secret_hash, uses_left, expires_at) VALUES ($1, $2, $3, $4)`,
		store.NewID(), hashSecret(code), uses, s.clock.Now().AddDate(0, 0, days))
}

// SignupLinks lists those that still work, soonest to expire first.
func (s *Service) SignupLinks(ctx context.Context) ([]SignupLink, error) {
	return store.All[SignupLink](ctx, s.db, `
		SELECT id, uses_left, expires_at FROM signup_links WHERE uses_left > 0 AND expires_at > $1 ORDER BY expires_at`, s.clock.Now())
}

// RevokeSignupLink ends a link, if there is one.
func (s *Service) RevokeSignupLink(ctx context.Context, id string) error {
	return s.db.Exec(ctx, `DELETE FROM signup_links WHERE id = $1`, id)
}

// RegisterInvited is Register at the price of one use of a link. A refusal costs none.
func (s *Service) RegisterInvited(ctx context.Context, code string, guest ID, name, password string) (User, error) {
	return s.register(ctx, guest, name, password, func(tx *store.Tx) error {
		return store.ChangeOr(ctx, tx, ErrBadLink, `UPDATE signup_links SET uses_left = uses_left - 1 WHERE secret_hash = $1 AND uses_left > 0 AND expires_at > $2`,
			hashSecret(code), s.clock.Now())
	})
}
