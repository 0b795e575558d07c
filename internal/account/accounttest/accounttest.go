// Package accounttest makes users for tests.
package accounttest

import (
	"testing"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/store"
)

// Password opens every account made by Account.
const Password = "correct horse"

// Guest makes a guest.
func Guest(tb testing.TB, db *store.DB) account.User {
	tb.Helper()
	return must.Get(account.NewService(db, clock.System, account.TestCost).NewGuest(tb.Context(), ""))
}

// Account makes an account.
func Account(tb testing.TB, db *store.DB, name string) account.User {
	tb.Helper()
	return must.Get(account.NewService(db, clock.System, account.TestCost).Register(tb.Context(), "", name, Password))
}
