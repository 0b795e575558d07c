package moatweb

import (
	"testing"

	"github.com/rejeu/rejeu/rts"
)

func TestEveryNoteAndUnitIsTranslated(t *testing.T) {
	used := map[string]bool{}
	for _, row := range rts.Rows() {
		for _, english := range []string{row.Note, row.Unit} {
			if used[english] = true; french()[english] == "" {
				t.Errorf("%s: french.json lacks %q", row.Key, english)
			}
		}
	}
	for english := range french() {
		if !used[english] {
			t.Errorf("french.json translates %q, which no row says", english)
		}
	}
}
