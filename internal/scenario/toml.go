package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// decode words its errors as ":LINE: cause".
func decode(text []byte, into *file) error {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		key := unknown.Errors[0].Key()
		return fmt.Errorf(":%d: unknown key %.40q", line, key[len(key)-1])
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return fmt.Errorf(":%d: %s", line, plainCause(syntax))
	}
	if err != nil {
		return fmt.Errorf(": %w", err)
	}
	return nil
}

// plainCause rewords a mismatch of types, which the library tells in terms of Go.
func plainCause(err *toml.DecodeError) string {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	found, rest, mismatch := strings.Cut(strings.TrimPrefix(cause, "cannot decode TOML "), " into ")
	if !mismatch {
		return cause
	}
	wanted, goType := "a table", strings.TrimLeft(rest[strings.LastIndex(rest, " ")+1:], "*")
	for prefix, words := range map[string]string{
		"[]": "a list", "int": "a whole number", "float": "a number", "string": "text in quotes", "bool": "true or false",
	} {
		if strings.HasPrefix(goType, prefix) {
			wanted = words
		}
	}
	return fmt.Sprintf("expected %s, found a TOML %s", wanted, found)
}

// lineOf finds a top-level key or, if index is not negative, one of its items, whether they are
// written in one list or as [[key]] tables. It gives 0 if there is none.
func lineOf(text []byte, key string, index int) int {
	var parser unstable.Parser
	inTable := false
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		name := node.Key()
		name.Next()
		at, named := name.Node(), string(name.Node().Data) == key
		if node.Kind != unstable.KeyValue {
			inTable = true
			if named && index > 0 {
				index, named = index-1, false
			}
		} else if named = named && !inTable; named {
			for items := node.Value().Children(); index >= 0 && items.Next(); index-- {
				at = items.Node()
			}
		}
		if named {
			return parser.Shape(at.Raw).Start.Line
		}
	}
	return 0
}
