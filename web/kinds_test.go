package web

import (
	"testing"

	"github.com/rejeu/rejeu/rts"
)

// Scripts put these keys together as they run, so no other check sees a missing one.
func TestEveryKindHasItsTexts(t *testing.T) {
	messages := embeddedSite(t).Messages
	for _, kind := range rts.Kinds() {
		for _, key := range []string{"kind." + kind.String(), "moat.help." + kind.String()} {
			if !messages.Has(key) {
				t.Errorf("%s has no text in src/moat/en.json", key)
			}
		}
	}
}
