package plaintext

import (
	"fmt"
	"iter"
	"strings"
)

// Syntax gives the offset and value of each byte of TOML that is in no string and no comment. It lets a
// reader measure a text before the TOML library, whose time is quadratic in the number of keys.
func Syntax(text string) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		for at := 0; at < len(text); {
			switch text[at] {
			case '#':
				comment, _, _ := strings.Cut(text[at:], "\n")
				at += len(comment)
			case '"', '\'':
				at += stringLength(text[at:])
			default:
				if !yield(at, text[at]) {
					return
				}
				at++
			}
		}
	}
}

// stringLength measures the string that starts the text. One that is never closed ends with its line,
// or with the text if it may span lines.
func stringLength(text string) int {
	quote := text[:1]
	spansLines := strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''")
	if spansLines {
		quote = text[:3]
	}
	for at := len(quote); at < len(text); at++ {
		switch {
		case text[at] == '\\' && quote[0] == '"':
			at++
		case text[at] == '\n' && !spansLines:
			return at
		case text[at] != quote[0] || !strings.HasPrefix(text[at:], quote):
		case spansLines:
			// Its content may end with quotes.
			return len(text) - len(strings.TrimLeft(text[at:], quote))
		default:
			return at + 1
		}
	}
	return len(text)
}

// IsMark reports whether a byte of Syntax brings a key, a part of one, a table or an item.
func IsMark(b byte) bool { return b == '=' || b == '.' || b == ',' || b == '[' || b == '{' }

// CheckMarks refuses TOML with more than that many marks, and gives the line where it passes the limit.
func CheckMarks(text string, most int) (line int, err error) {
	marks := 0
	for at, b := range Syntax(text) {
		if IsMark(b) {
			marks++
		}
		if marks > most {
			return 1 + strings.Count(text[:at], "\n"), fmt.Errorf("there are over %d keys and values", most)
		}
	}
	return 0, nil
}

// PlainSpaces replaces the no-break spaces outside TOML's strings, which the library reports as a stray "Â".
func PlainSpaces(text string) string {
	const noBreakSpace = "\u00a0"
	var plain strings.Builder
	copied := 0
	for at := range Syntax(text) {
		if strings.HasPrefix(text[at:], noBreakSpace) {
			plain.WriteString(text[copied:at] + " ")
			copied = at + len(noBreakSpace)
		}
	}
	return plain.String() + text[copied:]
}

// Shorten cuts a text that a message quotes.
func Shorten(text string) string {
	const longest = 120
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}
