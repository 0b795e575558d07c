package account

import (
	"context"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// Refusals of an admin's actions.
var (
	ErrGuest    = fault.Conflict("isGuest", "this player is a guest, and must create an account first")
	ErrBanAdmin = fault.Conflict("banAdmin", "an admin cannot be banned: revoke the role first")
)

// SetAdmin grants or revokes the admin role.
func (s *Service) SetAdmin(ctx context.Context, id ID, admin bool) (User, error) {
	if err := requireAccount(ctx, s.db, id); err != nil {
		return User{}, err
	}
	return update(ctx, s.db, id, `admin = $2`, admin)
}

// OnBan adds work to the transaction that bans a user.
func (s *Service) OnBan(hook func(ctx context.Context, tx *store.Tx, id ID) error) {
	s.banHooks = append(s.banHooks, hook)
}

// SetBanned bans a user or lifts the ban. Sessions and tokens are refused while it lasts.
func (s *Service) SetBanned(ctx context.Context, id ID, banned bool) (user User, err error) {
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		if user, err = update(ctx, tx, id, `banned = $2`, banned); err != nil || !banned {
			return err
		}
		if user.Admin {
			return ErrBanAdmin
		}
		for _, hook := range s.banHooks {
			if err := hook(ctx, tx, id); err != nil {
				return err
			}
		}
		return nil
	})
	return user, err
}

// ResetPassword gives an account a random password. Since the account may have been stolen, its
// tokens end with its sessions.
func (s *Service) ResetPassword(ctx context.Context, id ID) (string, error) {
	password := store.NewID()
	if err := s.SetPassword(ctx, id, password); err != nil {
		return "", err
	}
	return password, s.db.Exec(ctx, `DELETE FROM credentials WHERE user_id = $1`, id)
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
