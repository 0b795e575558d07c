package plaintext_test

import (
	"errors"
	"testing"

	"github.com/rejeu/rejeu/internal/base/plaintext"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	for _, saved := range []string{
		"été\nx", "\ufeffété\r\nx", "\xe9t\xe9\rx", "\xff\xfe\xe9\x00t\x00\xe9\x00\n\x00x\x00", "\x00\xe9\x00t\x00\xe9\x00\n\x00x",
	} {
		if text, err := plaintext.Decode([]byte(saved)); text != "été\nx" || err != nil {
			t.Errorf("%q gave %q, %v", saved, text, err)
		}
	}
}

func TestWhatWouldBeGarbledIsRefused(t *testing.T) {
	_, err := plaintext.Decode([]byte("été\r\nà Nîmes\r\n\xe9"))
	if mixed, ok := errors.AsType[*plaintext.MixedError](err); !ok || mixed.Line != 3 {
		t.Errorf("a stray byte on line 3 gave %v", err)
	}
	if _, err := plaintext.Decode([]byte("\x89PNG\x01\x02\x03\x04\x05\x06")); !errors.Is(err, plaintext.ErrBinary) {
		t.Errorf("a picture gave %v", err)
	}
}

func TestUnpasteKeepsLinesAndStrings(t *testing.T) {
	pasted := "```toml\nname\u00a0=\u00a0\"a\\\"\u00a0b\"\nnote = 'c\u00a0d'\n```\n"
	if got, want := plaintext.Unpaste(pasted), "\nname = \"a\\\"\u00a0b\"\nnote = 'c\u00a0d'\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
