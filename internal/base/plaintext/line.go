package plaintext

import (
	"strings"
	"unicode"
)

// OneLine puts text on one line, without the characters that could reorder a page around it.
func OneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text))
}
