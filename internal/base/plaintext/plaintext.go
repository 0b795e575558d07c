// Package plaintext turns users' files into text, and measures TOML before it is parsed.
package plaintext

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrBinary refuses a file that holds zero bytes once decoded.
var ErrBinary = errors.New("this is not text, or is UTF-16 without a byte-order mark: save it as UTF-8")

// MixedError refuses a UTF-8 file that has a line in another encoding.
type MixedError struct{ Line int }

func (e *MixedError) Error() string {
	return fmt.Sprintf("the file is UTF-8 but line %d is not: save it again as UTF-8", e.Line)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, UTF-16 with a byte-order mark or Windows-1252, and ends every line with "\n".
func Decode(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarkedEncoding(data).NewDecoder()), data)
	text := lineEnds.Replace(string(decoded))
	switch {
	case err != nil || strings.Contains(text, "\x00"):
		return "", ErrBinary
	case !utf8.ValidString(text):
		return "", &MixedError{Line: 1 + strings.Count(text[:strings.IndexRune(text, utf8.RuneError)], "\n")}
	}
	return text, nil
}

// unmarkedEncoding is Windows-1252 if most accents are not UTF-8. The libraries that guess read
// only the start of a file, or misread short ones.
func unmarkedEncoding(data []byte) encoding.Encoding {
	balance := 0
	for _, r := range string(data) {
		if r == utf8.RuneError {
			balance--
		} else if r >= utf8.RuneSelf {
			balance++
		}
	}
	if balance < 0 && !utf8.Valid(data) {
		return charmap.Windows1252
	}
	return encoding.Nop
}
