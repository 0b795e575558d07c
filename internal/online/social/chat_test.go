package social

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestWhatCanBeSaid(t *testing.T) {
	for _, c := range []struct {
		speech   Speech
		freeText bool
		want     error
	}{
		{Speech{Phrase: "hello"}, false, nil},
		{Speech{Text: strings.Repeat("é", MaxText)}, true, nil},
		{Speech{Text: strings.Repeat("é", MaxText+1)}, true, ErrText},
		{Speech{Text: " \n\x00"}, true, ErrText},
		{Speech{Phrase: "hello", Text: "and more"}, false, ErrText},
		{Speech{Phrase: "an insult"}, true, ErrPhrase},
		{Speech{Text: "hello"}, false, ErrPhrasesOnly},
	} {
		if _, err := c.speech.clean(c.freeText); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v, want %v", c.speech, err, c.want)
		}
	}
}

func FuzzTextIsOneStorableLine(f *testing.F) {
	f.Add("two\nlines\x00 \u202ereversed \xff")
	f.Fuzz(func(t *testing.T, text string) {
		speech, err := Speech{Text: text}.clean(true)
		if err == nil && (!utf8.ValidString(speech.Text) || strings.ContainsAny(speech.Text, "\x00\r\n\u202e")) {
			t.Errorf("%q became %q", text, speech.Text)
		}
	})
}
