package sheet

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Text decodes UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and gives every
// line the same ending.
func Text(file string, data []byte) (string, error) {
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
			return "", refusal(file, 0, "notText", "")
		}
		text = string(decoded)
	}
	if isBinary(text) {
		return "", refusal(file, 0, "notText", "")
	}
	if from == charmap.Windows1252 {
		// Reading damaged UTF-8 as Windows-1252 would garble every accent without a word.
		if first, mostly := mostlyUTF8(data); mostly || marked {
			return "", refusal(file, 1+strings.Count(lineEnds.Replace(string(data[:first])), "\n"), "mixedEncoding", "")
		}
	}
	return lineEnds.Replace(text), nil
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
