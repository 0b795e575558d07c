package sheet

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Clean trims a text, makes each run of white space one plain space, and composes its accents.
func Clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return text
	}
	gap := func(r rune) bool { return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || r == '\u200b' }
	var words strings.Builder
	words.Grow(len(text))
	for word := range strings.FieldsFuncSeq(text, gap) {
		if words.Len() > 0 {
			words.WriteByte(' ')
		}
		words.WriteString(word)
	}
	return norm.NFC.String(words.String())
}

// Fold reduces a heading or keyword to its bare letters and digits, so that "Height (cm)",
// "height_cm" and "HEIGHT CM" are the same word. A text too long to be one is only cut short.
func Fold(text string) string {
	const longestText, longestWord = 200, 64
	if len(text) > longestText {
		return text[:longestText]
	}
	word := make([]byte, 0, 2*longestWord)
	keep := func(r rune) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			word = utf8.AppendRune(word, unicode.ToLower(r))
		}
	}
	for at, r := range text {
		parts := decomposition(text[at:])
		if parts == nil {
			keep(r)
		}
		for _, part := range string(parts) {
			keep(part)
		}
		if len(word) > longestWord {
			break
		}
	}
	return string(word)
}

// Plain replaces the characters that are other forms of ASCII, such as "１" and "㎝". Unicode's own NFKC
// would do, but makes some texts eleven times as long, and slowly.
func Plain(text string) string {
	if !strings.ContainsFunc(text, beyondASCII) {
		return text
	}
	plain := make([]byte, 0, len(text))
	for at, r := range text {
		if parts := decomposition(text[at:]); parts != nil && !bytes.ContainsFunc(parts, beyondASCII) {
			plain = append(plain, parts...)
		} else {
			plain = utf8.AppendRune(plain, r)
		}
	}
	return string(plain)
}

func beyondASCII(r rune) bool { return r >= utf8.RuneSelf }

// decomposition gives what the first character of a text is made of, or nil if it is simple.
func decomposition(text string) []byte {
	if text[0] < utf8.RuneSelf {
		return nil
	}
	return norm.NFKD.PropertiesString(text).Decomposition()
}
