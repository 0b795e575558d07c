package account

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

func FuzzName(f *testing.F) {
	for _, seed := range []string{"Ada", " É  ｌ ", "<b>x</b>", "ǅ İ ß", "a\u200d", "\xff\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := cleanName(typed)
		if err != nil {
			return
		}
		if again, err := cleanName(name); again != name || strings.ContainsFunc(name, unicode.IsControl) {
			t.Errorf("%q gave %q, then %q, %v", typed, name, again, err)
		}
		if key := NameKey(name); NameKey(typed) != key || NameKey(norm.NFD.String(name)) != key {
			t.Errorf("%q could not sign in as %q", typed, name)
		}
	})
}
