// Package account knows who is playing: guests, accounts, their sessions and API tokens.
package account

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// ErrUnknown is given for an identifier or a name that is nobody's.
var ErrUnknown = fault.NotFound("unknownPlayer", "there is no such player")

// ID names a user for good: a guest keeps it on becoming an account.
type ID string

// User is a guest or an account. The zero value is a stranger.
type User struct {
	ID      ID        `json:"id"`
	Name    string    `json:"name"`
	Guest   bool      `json:"guest"`
	Admin   bool      `json:"admin"`
	Bot     bool      `json:"bot" doc:"The account is played by a program."`
	Banned  bool      `json:"banned"`
	Created time.Time `json:"created"`
}

// Marks names what sets a user apart from a plain account.
func (u User) Marks() []string {
	var marks []string
	for mark, applies := range map[string]bool{"guest": u.Guest, "admin": u.Admin, "bot": u.Bot, "banned": u.Banned} {
		if applies {
			marks = append(marks, mark)
		}
	}
	slices.Sort(marks)
	return marks
}

const userColumns = `users.id, users.name, users.guest, users.admin, users.bot, users.banned, users.created_at`

// Find gives a user, or ErrUnknown.
func Find(ctx context.Context, q store.Querier, id ID) (User, error) {
	return oneUser(ctx, q, `SELECT `+userColumns+` FROM users WHERE id = $1`, id)
}

// FindByName gives the account of that name, whatever its case or Unicode form, or ErrUnknown.
func FindByName(ctx context.Context, q store.Querier, name string) (User, error) {
	return oneUser(ctx, q, `SELECT `+userColumns+` FROM users WHERE name_key = $1`, NameKey(name))
}

// FindByIDOrName is for what an admin has typed.
func FindByIDOrName(ctx context.Context, q store.Querier, text string) (User, error) {
	user, err := Find(ctx, q, ID(text))
	if errors.Is(err, ErrUnknown) {
		return FindByName(ctx, q, text)
	}
	return user, err
}

func oneUser(ctx context.Context, q store.Querier, statement string, args ...any) (User, error) {
	return store.OneOr[User](ctx, q, ErrUnknown, statement, args...)
}
