package scenario

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// keys gives the keys that a table may have, in lower case, each with its own.
type keys map[string]keys

var fileKeys = keysOf(reflect.TypeFor[file]())

func keysOf(t reflect.Type) keys {
	known := keys{}
	switch t.Kind() {
	case reflect.Slice:
		return keysOf(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			known[strings.ToLower(field.Name)] = keysOf(field.Type)
		}
	default:
	}
	return known
}

// speller refuses the first unknown key of a statement, and respells the others in lower case. The
// library matches keys in any case, but would not see that "Size" repeats "size".
type speller struct {
	statement
	respelt []byte
}

// key follows the dotted key of a header or a pair. It gives its first part, and the keys that may come under it.
func (s *speller) key(node *unstable.Node, known keys) (first string, inner keys, err error) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		name := strings.ToLower(string(part.Data))
		known = known[name]
		if known == nil {
			return "", nil, fmt.Errorf(":%d: unknown key %.40q", s.lineAt(int(part.Raw.Offset)), part.Data)
		}
		if name != string(part.Data) {
			written := s.respelt[part.Raw.Offset:][:part.Raw.Length]
			copy(written, append([]byte(name), bytes.Repeat([]byte(" "), len(written))...))
		}
		if first == "" {
			first = name
		}
	}
	return first, known, nil
}

// value goes through the inline tables of a value.
func (s *speller) value(node *unstable.Node, known keys) error {
	for children := node.Children(); children.Next(); {
		child, inner := children.Node(), known
		if child.Kind == unstable.KeyValue {
			var err error
			if _, inner, err = s.key(child, known); err != nil {
				return err
			}
			child = child.Value()
		}
		if err := s.value(child, inner); err != nil {
			return err
		}
	}
	return nil
}

func (s statement) lineAt(offset int) int { return s.line + strings.Count(s.text[:offset], "\n") }
