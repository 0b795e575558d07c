package plaintext_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/plaintext"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	for _, saved := range []string{
		"été\nx", "\ufeffété\r\nx", "\xe9t\xe9\rx", "\xff\xfe\xe9\x00t\x00\xe9\x00\n\x00x\x00", "\xfe\xff\x00\xe9\x00t\x00\xe9\x00\n\x00x",
	} {
		if text, err := plaintext.Decode([]byte(saved)); text != "été\nx" || err != nil {
			t.Errorf("%q gave %q, %v", saved, text, err)
		}
	}
}

func TestALateFirstAccentReadsRight(t *testing.T) {
	start := strings.Repeat("name\n", 10_000)
	// The last is Windows-1252 of which three bytes are also valid UTF-8.
	for saved, want := range map[string]string{"Zoé": "Zoé", "Zo\xe9": "Zoé", "\ufffd": "\ufffd", "\xab\xa0Zo\xe9\xa0\xbb": "«\u00a0Zoé\u00a0»"} {
		if text, err := plaintext.Decode([]byte(start + saved)); text != start+want {
			t.Errorf("%q gave %q, %v", saved, strings.TrimPrefix(text, start), err)
		}
	}
}

func TestWhatWouldBeGarbledIsRefused(t *testing.T) {
	for _, saved := range []string{"été\r\nà Nîmes\r\n\xe9", "\ufeff\n\n\xe9t\xe9"} {
		_, err := plaintext.Decode([]byte(saved))
		if mixed, ok := errors.AsType[*plaintext.MixedError](err); !ok || mixed.Line != 3 {
			t.Errorf("%q gave %v", saved, err)
		}
	}
	for _, saved := range []string{"\x89PNG\r\n\x1a\n\x00", "a\x00=\x001\x00"} {
		if _, err := plaintext.Decode([]byte(saved)); !errors.Is(err, plaintext.ErrBinary) {
			t.Errorf("%q gave %v", saved, err)
		}
	}
}
