// Package bounded reads JSON from strangers. encoding/json allocates whatever a text asks for, and
// lets the last of two keys win even if they differ in case, so the text is measured first.
package bounded

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Why a text is refused before it is decoded.
var (
	ErrTooLarge   = errors.New("it is too large")
	ErrDoubledKey = errors.New("a key is given twice")
)

// Limits that no text of ours comes near. They also keep the decoder's errors short.
const (
	maxDepth       = 16
	maxKeys        = 4096
	maxKeyBytes    = 256
	maxNumberBytes = 100
)

// Limits bound one kind of text. Bytes is required; any other that is zero is bounded by Bytes alone.
type Limits struct {
	Bytes int
	// Values counts every value, at any depth.
	Values int
	// Items is the length of the longest list.
	Items int
	// StringBytes is the length of the longest string, as it is written.
	StringBytes int
}

// Unmarshal is json.Unmarshal for a text that passes Check.
func (l Limits) Unmarshal(text []byte, into any) error {
	if err := l.Check(text); err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// Check refuses a text that is past the limits, is not UTF-8, or repeats a key of an object in any
// letter case. It goes through the text once, and leaves faults of syntax to the decoder.
func (l Limits) Check(text []byte) error {
	if len(text) > l.Bytes {
		return tooLarge(l.Bytes, "bytes")
	}
	if !utf8.Valid(text) {
		return errors.New("it is not UTF-8")
	}
	s := scanner{Limits: l}
	for len(text) > 0 {
		length, err := s.token(text)
		if err != nil {
			return err
		}
		text = text[length:]
	}
	return nil
}

func tooLarge(limit int, what string) error {
	return fmt.Errorf("%w: over %d %s", ErrTooLarge, limit, what)
}

type scanner struct {
	Limits
	values int
	open   []container
	// keys holds the folded keys of the open objects, the outermost first.
	keys []string
}

type container struct {
	isObject, expectsKey bool
	items, firstKey      int
}

// token takes in the token that starts the text, and gives its length.
func (s *scanner) token(text []byte) (int, error) {
	switch text[0] {
	case ' ', '\t', '\r', '\n', ':', ',':
		return len(text) - len(bytes.TrimLeft(text, " \t\r\n:,")), nil
	case '{', '[':
		return 1, s.enter(text[0] == '{')
	case '}', ']':
		return 1, s.leave()
	case '"':
		length := stringLength(text)
		if len(s.open) > 0 && s.open[len(s.open)-1].expectsKey {
			return length, s.key(text[:length])
		}
		if s.StringBytes > 0 && length-len(`""`) > s.StringBytes {
			return 0, tooLarge(s.StringBytes, "bytes in a string")
		}
		return length, s.value()
	}
	length := 1
	for length < len(text) && strings.IndexByte(",]} \t\r\n", text[length]) < 0 {
		length++
		if length > maxNumberBytes {
			return 0, tooLarge(maxNumberBytes, "characters in a number")
		}
	}
	return length, s.value()
}

func stringLength(text []byte) int {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(text)
}

func (s *scanner) value() error {
	s.values++
	if s.Values > 0 && s.values > s.Values {
		return tooLarge(s.Values, "values")
	}
	if len(s.open) == 0 {
		return nil
	}
	parent := &s.open[len(s.open)-1]
	parent.items, parent.expectsKey = parent.items+1, parent.isObject
	switch {
	case parent.isObject && parent.items > maxKeys:
		return tooLarge(maxKeys, "keys in an object")
	case !parent.isObject && s.Items > 0 && parent.items > s.Items:
		return tooLarge(s.Items, "items in a list")
	}
	return nil
}

func (s *scanner) enter(isObject bool) error {
	if len(s.open) == maxDepth {
		return tooLarge(maxDepth, "levels")
	}
	err := s.value()
	s.open = append(s.open, container{isObject: isObject, expectsKey: isObject, firstKey: len(s.keys)})
	return err
}

func (s *scanner) key(quoted []byte) error {
	if len(quoted)-len(`""`) > maxKeyBytes {
		return tooLarge(maxKeyBytes, "bytes in a key")
	}
	name := string(bytes.Trim(quoted, `"`))
	if strings.Contains(name, `\`) {
		if err := json.Unmarshal(quoted, &name); err != nil {
			return err
		}
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		name = strings.ToUpper(name) // the decoder takes "ſ" for "s"
	}
	s.keys = append(s.keys, strings.ToLower(name))
	s.open[len(s.open)-1].expectsKey = false
	return nil
}

func (s *scanner) leave() error {
	if len(s.open) == 0 {
		return errors.New("it closes a bracket that is not open")
	}
	first := s.open[len(s.open)-1].firstKey
	keys := s.keys[first:]
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			return fmt.Errorf("%w: %.40q", ErrDoubledKey, keys[i])
		}
	}
	s.open, s.keys = s.open[:len(s.open)-1], s.keys[:first]
	return nil
}
