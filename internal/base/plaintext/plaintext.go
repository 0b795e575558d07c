// Package plaintext undoes what editors and spreadsheets do to a text file, for every reader of users' files.
package plaintext

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ErrBinary refuses a file that is no text at all.
var ErrBinary = errors.New("this is not a text file")

// MixedError refuses a UTF-8 file that has a line in another encoding.
type MixedError struct{ Line int }

func (e *MixedError) Error() string {
	return fmt.Sprintf("the file is UTF-8 but line %d is not: save it again as UTF-8", e.Line)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and gives every
// line the same ending.
func Decode(data []byte) (string, error) {
	data, marked := bytes.CutPrefix(data, []byte("\xef\xbb\xbf"))
	var from encoding.Encoding
	if order, is := utf16Order(data); is && !marked {
		from = unicode.UTF16(order, unicode.UseBOM)
	} else if !utf8.Valid(data) {
		from = charmap.Windows1252
	}
	text := string(data)
	if from != nil {
		decoded, err := from.NewDecoder().Bytes(data)
		if err != nil {
			return "", ErrBinary
		}
		text = string(decoded)
	}
	if isBinary(text) {
		return "", ErrBinary
	}
	if from == charmap.Windows1252 {
		// Reading damaged UTF-8 as Windows-1252 would garble every accent without a word.
		if first, mostly := mostlyUTF8(data); mostly || marked {
			return "", &MixedError{Line: 1 + strings.Count(lineEnds.Replace(string(data[:first])), "\n")}
		}
	}
	return lineEnds.Replace(text), nil
}

// Unfence removes the fences of a Markdown code block. Lines keep their numbers.
func Unfence(text string) string {
	if !strings.HasPrefix(text, "```") {
		return text
	}
	_, body, _ := strings.Cut(text, "\n")
	return "\n" + strings.TrimSuffix(strings.TrimRight(body, " \n"), "```")
}

func utf16Order(data []byte) (unicode.Endianness, bool) {
	var zeros [2]int
	head := data[:min(len(data), 200)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), zeros[1] > len(head)/4 && zeros[0] < zeros[1]/4:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte("\xfe\xff")), zeros[0] > len(head)/4 && zeros[1] < zeros[0]/4:
		return unicode.BigEndian, true
	default:
		return unicode.LittleEndian, false
	}
}

func isBinary(text string) bool {
	head, controls := text[:min(len(text), 1024)], 0
	for _, b := range []byte(head) {
		if b < ' ' && b != '\t' && b != '\n' && b != '\r' {
			controls++
		}
	}
	return controls > 4+len(head)/25
}

// mostlyUTF8 finds the first byte that is not UTF-8, and says whether such bytes are the exception.
func mostlyUTF8(data []byte) (first int, mostly bool) {
	accents, strays := 0, 0
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if size > 1 {
			accents++
		} else if r == utf8.RuneError {
			if strays++; strays == 1 {
				first = at
			}
		}
		at += size
	}
	return first, accents >= strays
}
