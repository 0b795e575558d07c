package account

import (
	"context"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// ErrGuest refuses what needs an account.
var ErrGuest = fault.Conflict("isGuest", "this player is a guest, and must create an account first")

// SetAdmin grants or revokes the admin role.
func (s *Service) SetAdmin(ctx context.Context, id ID, admin bool) (user User, err error) {
	act := Act{Kind: "revoke", Player: id}
	if admin {
		act.Kind = "grant"
	}
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		if err := requireAccount(ctx, tx, id); err != nil {
			return err
		}
		if user, err = update(ctx, tx, id, `admin = $2`, admin); err != nil {
			return err
		}
		return s.Record(ctx, tx, act)
	})
	return user, err
}

// ResetPassword gives an account a random password. Since the account may have been stolen, its
// tokens end with its sessions. The admin is empty for the command line.
func (s *Service) ResetPassword(ctx context.Context, admin, id ID) (string, error) {
	password := store.NewID()
	return password, s.setPassword(ctx, id, password, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `DELETE FROM credentials WHERE user_id = $1`, id); err != nil {
			return err
		}
		return s.Record(ctx, tx, Act{Kind: "resetPassword", Actor: admin, Player: id})
	})
}

// Census counts the users of a server.
type Census struct{ Accounts, Guests, Banned int }

// Census counts users.
func (s *Service) Census(ctx context.Context) (Census, error) {
	return store.One[Census](ctx, s.db, `
		SELECT COUNT(*) FILTER (WHERE NOT guest) AS accounts, COUNT(*) FILTER (WHERE guest) AS guests, COUNT(*) FILTER (WHERE banned) AS banned FROM users`)
}

func requireAccount(ctx context.Context, q store.Querier, id ID) error {
	user, err := Find(ctx, q, id)
	if err == nil && user.Guest {
		return ErrGuest
	}
	return err
}

// after gives the end of a length of time, where 0 has none.
func (s *Service) after(length time.Duration) time.Time {
	if length == 0 {
		return time.Time{}
	}
	return s.clock.Now().Add(length).UTC().Truncate(time.Second)
}

// oneLine makes single spaces of the breaks and control characters in an admin's text.
func oneLine(text string, limit int) (line string, fits bool) {
	line = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " ")
	return line, utf8.RuneCountInString(line) <= limit
}
