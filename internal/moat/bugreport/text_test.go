package bugreport

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzTextIsStorable(f *testing.F) {
	for _, text := range []string{"two\r\nlines", "\x00", "\xff\xfe", "\u202eevil", " \n ", strings.Repeat("é", MaxText+1)} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		clean, err := cleanText(text)
		if err != nil {
			return
		}
		if clean == "" || !utf8.ValidString(clean) || utf8.RuneCountInString(clean) > MaxText || strings.ContainsAny(clean, "\x00\r\u202e") {
			t.Errorf("%q is stored as %q", text, clean)
		}
	})
}
