package account_test

import (
	"context"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/must"
)

func TestSearchIgnoresCaseAndAccents(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ctx context.Context, f fixture) {
		accounttest.Account(t, f.db, "Élodie")
		for _, name := range []string{"ÉLODIE B", "Lætitia Cœur", "Søren", "Ёлка"} {
			must.Get(f.NewGuest(ctx, name))
		}
		names := func(text string, limit, offset int) (names []string) {
			for _, user := range must.Get(f.Search(ctx, text, limit, offset)) {
				names = append(names, user.Name)
			}
			return names
		}
		both := []string{"Élodie", "ÉLODIE B"}
		for text, want := range map[string][]string{
			"élodie": both, "elodie": both, "E\u0301LO": both, " die  b": both[1:],
			"laetitia coeur": {"Lætitia Cœur"}, "soren": {"Søren"}, "елка": {"Ёлка"}, "alodie": nil,
		} {
			if got := names(text, 10, 0); !slices.Equal(got, want) {
				t.Errorf("%q finds %q", text, got)
			}
		}
		if pages := slices.Concat(names("elo", 1, 0), names("elo", 1, 1), names("elo", 1, 5)); !slices.Equal(pages, both) {
			t.Errorf("page by page, it finds %q", pages)
		}
	})
}
