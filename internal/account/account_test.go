package account_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

const password = accounttest.Password

type fixture struct {
	*account.Service
	db    *store.DB
	clock *clock.Manual
	ada   account.User
}

func onBothDatabases(t *testing.T, test func(t *testing.T, ctx context.Context, f fixture)) {
	t.Helper()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		now := clock.Stopped()
		test(t, t.Context(), fixture{account.NewService(db, now, account.TestCost), db, now, accounttest.Account(t, db, "Ada")})
	})
}

func errorOf[T any](_ T, err error) error { return err }

func expect(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGuestBecomesAnAccountOnce(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ctx context.Context, f fixture) {
		guest := must.Get(f.NewGuest(ctx, "  Grace   H "))
		expect(t, errorOf(f.Register(ctx, guest.ID, "ADA", password)), account.ErrNameTaken)
		expect(t, errorOf(f.Register(ctx, guest.ID, "Grace", "short")), account.ErrPasswordLength)
		if same := must.Get(account.Find(ctx, f.db, guest.ID)); same != guest || same.Name != "Grace H" || !same.Guest {
			t.Errorf("after refusals, the guest is %+v", same)
		}
		user := must.Get(f.Register(ctx, guest.ID, "Grace", "mot de passé"))
		if user.ID != guest.ID || user.Guest || user.Created != guest.Created {
			t.Errorf("%+v became %+v", guest, user)
		}
		expect(t, errorOf(f.Register(ctx, guest.ID, "Thief", password)), account.ErrRegistered)
		expect(t, errorOf(f.Verify(ctx, "grace ", "mot de passe\u0301")), nil)
		expect(t, errorOf(f.Verify(ctx, "Grace", password)), account.ErrWrongPassword)
		expect(t, errorOf(f.Verify(ctx, "Nobody\x00", password)), account.ErrWrongPassword)
	})
}

func TestNamesAreUniqueInEveryForm(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ctx context.Context, f fixture) {
		holder, guest := must.Get(f.Register(ctx, "", "Éloi Straße", password)), must.Get(f.NewGuest(ctx, ""))
		for _, name := range []string{"éloi straße", "E\u0301LOI STRASSE", "Éｌｏｉ\u00a0 Straße "} {
			expect(t, errorOf(f.Register(ctx, "", name, password)), account.ErrNameTaken)
			expect(t, errorOf(f.Rename(ctx, f.ada.ID, name)), account.ErrNameTaken)
			expect(t, errorOf(f.Rename(ctx, guest.ID, name)), account.ErrNameTaken)
			expect(t, errorOf(f.NewGuest(ctx, name)), account.ErrNameTaken)
		}
		for name, want := range map[string]error{
			"": account.ErrNameLength, "x": account.ErrNameLength, strings.Repeat("é", 25): account.ErrNameLength,
			"Ada\u200b": account.ErrNameCharacters, "a\u202eb": account.ErrNameCharacters, "a\nb": account.ErrNameCharacters,
			"Ada\u3164": account.ErrNameCharacters, "!!!": account.ErrNameCharacters, "ab\xff": account.ErrNameCharacters,
			"\u0410da": account.ErrNameAlphabets,
			"Наташа":   nil, "李明": nil, "O'Neil <3": nil, "ÉLOI STRASSE": nil, strings.Repeat("é", 24): nil,
		} {
			if _, err := f.Rename(ctx, holder.ID, name); !errors.Is(err, want) {
				t.Errorf("%q: got %v, want %v", name, err, want)
			}
		}

		var winners atomic.Int32
		var race sync.WaitGroup
		for range 6 {
			race.Go(func() {
				if _, err := f.Register(ctx, "", "Contested", password); err == nil {
					winners.Add(1)
				} else {
					expect(t, err, account.ErrNameTaken)
				}
			})
		}
		race.Wait()
		if winners.Load() != 1 {
			t.Errorf("%d accounts took one name", winners.Load())
		}
	})
}

func TestSessionsExpireAndTokensAreRevoked(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ctx context.Context, f fixture) {
		used, idle := must.Get(f.OpenSession(ctx, f.ada.ID)), must.Get(f.OpenSession(ctx, f.ada.ID))
		token, secret, err := f.NewToken(ctx, f.ada.ID, "bot")
		expect(t, err, nil)
		for range 3 {
			f.clock.Advance(account.SessionLife / 2)
			expect(t, errorOf(f.Authenticate(ctx, used)), nil)
		}
		expect(t, errorOf(f.Authenticate(ctx, idle)), account.ErrBadCredential)
		expect(t, f.Sweep(ctx), nil)
		if left := must.Get(store.One[int](ctx, f.db, `SELECT COUNT(*) FROM credentials`)); left != 2 {
			t.Errorf("%d credentials are left, want the session in use and the token", left)
		}

		expect(t, f.SetPassword(ctx, f.ada.ID, "another secret"), nil)
		expect(t, errorOf(f.Authenticate(ctx, used)), account.ErrBadCredential)
		expect(t, f.RevokeToken(ctx, "someone else", token.ID), account.ErrUnknownToken)
		expect(t, errorOf(f.Authenticate(ctx, secret)), nil)
		expect(t, f.RevokeToken(ctx, f.ada.ID, token.ID), nil)
		expect(t, errorOf(f.Authenticate(ctx, secret)), account.ErrBadCredential)

		for range account.MaxTokens + 1 {
			_, _, err = f.NewToken(ctx, f.ada.ID, "more")
		}
		expect(t, err, account.ErrTooManyTokens)
	})
}

func TestAdminsBanAndReset(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ctx context.Context, f fixture) {
		var hooked []account.ID
		f.OnBan(func(_ context.Context, _ *store.Tx, id account.ID) error { hooked = append(hooked, id); return nil })
		_, secret, _ := f.NewToken(ctx, f.ada.ID, "bot")

		expect(t, errorOf(f.SetAdmin(ctx, must.Get(f.NewGuest(ctx, "100% guest")).ID, true)), account.ErrGuest)
		must.Get(f.SetAdmin(ctx, f.ada.ID, true))
		expect(t, errorOf(f.Ban(ctx, "", f.ada.ID, "", 0)), account.ErrBanAdmin)
		expect(t, errorOf(f.Authenticate(ctx, secret)), nil)
		must.Get(f.SetAdmin(ctx, f.ada.ID, false))
		must.Get(f.Ban(ctx, "", f.ada.ID, "", 0))
		expect(t, errorOf(f.Authenticate(ctx, secret)), account.ErrBanned)
		expect(t, errorOf(f.Verify(ctx, "Ada", password)), account.ErrBanned)
		if census := must.Get(f.Census(ctx)); census != (account.Census{Accounts: 1, Guests: 1, Banned: 1}) || len(hooked) != 1 {
			t.Errorf("census %+v, hooks %v", census, hooked)
		}
		must.Get(f.Unban(ctx, "", f.ada.ID))

		fresh := must.Get(f.ResetPassword(ctx, "", f.ada.ID))
		expect(t, errorOf(f.Verify(ctx, "Ada", fresh)), nil)
		expect(t, errorOf(f.Verify(ctx, "Ada", password)), account.ErrWrongPassword)
		expect(t, errorOf(f.Authenticate(ctx, secret)), account.ErrBadCredential)

		for text, want := range map[string]int{"": 2, "AD": 1, "%": 1, "_": 0, string(f.ada.ID): 1} {
			if found := must.Get(f.Search(ctx, text, 10, 0)); len(found) != want {
				t.Errorf("searching %q found %v", text, found)
			}
		}
	})
}

func TestDeletionIsAllOrNothing(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ctx context.Context, f fixture) {
		must.Succeed(t, f.db.Exec(ctx, `CREATE TABLE notes AS SELECT id FROM users`))
		veto := errors.ErrUnsupported
		f.AddPersonalData(account.PersonalData{
			Name: "notes",
			Export: func(ctx context.Context, q store.Querier, id account.ID) (any, error) {
				return store.One[int](ctx, q, `SELECT COUNT(*) FROM notes WHERE id = $1`, id)
			},
			Erase: func(ctx context.Context, tx *store.Tx, id account.ID) error {
				return tx.Exec(ctx, `DELETE FROM notes WHERE id = $1`, id)
			},
		})
		f.AddPersonalData(account.PersonalData{Erase: func(context.Context, *store.Tx, account.ID) error { return veto }})
		secret := must.Get(f.OpenSession(ctx, f.ada.ID))

		expect(t, f.Delete(ctx, f.ada.ID), veto)
		if export := must.Get(f.Export(ctx, f.ada.ID)); export["notes"] != 1 || export["account"] != f.ada {
			t.Errorf("after a refused deletion, the export is %v", export)
		}
		veto = nil
		expect(t, f.Delete(ctx, f.ada.ID), nil)
		expect(t, errorOf(f.Authenticate(ctx, secret)), account.ErrBadCredential)
		expect(t, errorOf(store.One[string](ctx, f.db, `SELECT id FROM notes`)), store.ErrNotFound)
		expect(t, errorOf(f.Register(ctx, "", "Ada", password)), nil)
	})
}

func TestPasswordsAreStoredAsArgon2id(t *testing.T) {
	ctx, db := t.Context(), storetest.SQLite(t)
	must.Get(account.NewService(db, clock.System, account.FullCost).Register(ctx, "", "Ada", password))
	if stored := must.Get(store.One[string](ctx, db, `SELECT password FROM users`)); !strings.HasPrefix(stored, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("stored %q", stored)
	}
	expect(t, errorOf(account.NewService(db, clock.System, account.TestCost).Verify(ctx, "Ada", password)), nil)
}
