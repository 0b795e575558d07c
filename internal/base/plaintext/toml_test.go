package plaintext_test

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/plaintext"
)

func TestSyntaxLeavesOutStringsAndComments(t *testing.T) {
	for text, want := range map[string]string{
		`a="x\",#" # it's [`:              "a= ",
		`a=['\',""]`:                      "a=[,]",
		"a=\"\"\"x\n\\\"\"\"y\"\"\"\"\nb": "a=\nb",
		"a='''x''\n'''''.":                "a=.",
		"a=\"open\nb=1":                   "a=\nb=1",
		`a="\`:                            "a=",
	} {
		var got strings.Builder
		for _, b := range plaintext.Syntax(text) {
			got.WriteByte(b)
		}
		if got.String() != want {
			t.Errorf("%q gave %q, want %q", text, got.String(), want)
		}
	}
}

func TestPlainSpacesKeepsThoseOfStrings(t *testing.T) {
	if got := plaintext.PlainSpaces("a\u00a0=\u00a0'b\u00a0c'"); got != "a = 'b\u00a0c'" {
		t.Errorf("got %q", got)
	}
}
