package scenario

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rejeu/rejeu/internal/base/plaintext"
)

// decoder reads a scenario's TOML in linear time. It words its errors as ":LINE: cause".
type decoder struct {
	file file
	// keyLines and itemLines say where each top-level key is, and each item of its list.
	keyLines  map[string]int
	itemLines map[string][]int

	parser unstable.Parser
	// tables gathers the [[key]] tables by their key, since the library would search all the others for each.
	tables    map[string]*excerpt
	table     *excerpt
	tableKeys keys
}

// excerpt is some statements of the file, and the line in the file of each of their lines.
type excerpt struct {
	text  []byte
	lines []int32
}

func (e *excerpt) add(text []byte, line int) {
	e.text = append(e.text, text...)
	for range strings.Lines(string(text)) {
		e.lines = append(e.lines, int32(line))
		line++
	}
}

func decode(text string) (*decoder, error) {
	d := &decoder{keyLines: map[string]int{}, itemLines: map[string][]int{}, tables: map[string]*excerpt{}}
	err := eachStatement(text, d.read)
	for _, key := range slices.Sorted(maps.Keys(d.tables)) {
		if err == nil {
			err = d.unmarshal(d.tables[key])
		}
	}
	return d, err
}

func (d *decoder) read(next statement) error {
	if next.text == "\n" {
		return nil
	}
	s := speller{next, []byte(next.text)}
	d.parser.Reset([]byte(next.text))
	if !d.parser.NextExpression() {
		return d.syntaxError(next)
	}
	node := d.parser.Expression()
	isPair, known := node.Kind == unstable.KeyValue, fileKeys
	if isPair && d.table != nil {
		known = d.tableKeys
	}
	key, known, err := s.key(node, known)
	if err == nil && isPair {
		err = s.value(node.Value(), known)
	}
	switch {
	case err != nil:
	case !isPair:
		d.tableKeys, err = known, d.openTable(key, node, next)
	case d.table == nil:
		return d.readTopLevel(key, node.Value(), s)
	}
	if err == nil {
		d.table.add(s.respelt, next.line)
	}
	return err
}

func (d *decoder) syntaxError(in statement) error {
	syntax, ok := errors.AsType[*unstable.ParserError](d.parser.Error())
	if !ok {
		return nil // it is only a comment
	}
	offset := cap(d.parser.Data()) - cap(syntax.Highlight)
	return fmt.Errorf(":%d: %s", in.lineAt(min(offset, len(in.text)-1)), plaintext.Shorten(syntax.Message))
}

func (d *decoder) openTable(key string, header *unstable.Node, in statement) error {
	if d.tables[key] == nil {
		if err := d.define(key, in.line); err != nil {
			return err
		}
		d.tables[key] = new(excerpt)
	}
	d.table = d.tables[key]
	if parts := header.Key(); parts.Next() && parts.IsLast() {
		return d.addItem(key, in.line)
	}
	return nil
}

func (d *decoder) readTopLevel(key string, value *unstable.Node, s speller) error {
	if !s.continued {
		if err := d.define(key, s.line); err != nil {
			return err
		}
	}
	line, counted := s.line, 0
	for items := value.Children(); items.Next(); {
		offset := max(int(items.Node().Raw.Offset), counted)
		line, counted = line+strings.Count(s.text[counted:offset], "\n"), offset
		if err := d.addItem(key, line); err != nil {
			return err
		}
	}
	var alone excerpt
	alone.add(s.respelt, s.line)
	return d.unmarshal(&alone)
}

func (d *decoder) define(key string, line int) error {
	if first, defined := d.keyLines[key]; defined {
		return fmt.Errorf(":%d: key %s is already defined, on line %d", line, key, first)
	}
	d.keyLines[key] = line
	return nil
}

func (d *decoder) addItem(key string, line int) error {
	if len(d.itemLines[key]) == maxItems {
		return fmt.Errorf(":%d: %s has over %d items", line, key, maxItems)
	}
	d.itemLines[key] = append(d.itemLines[key], line)
	return nil
}

// unmarshal adds an excerpt to the file. The library would replace a list, so they are joined here.
func (d *decoder) unmarshal(e *excerpt) error {
	f, before := &d.file, d.file
	f.Sides, f.Terrain, f.Entities, f.Orders = nil, nil, nil, nil
	err := toml.Unmarshal(e.text, f)
	f.Sides, f.Terrain = append(before.Sides, f.Sides...), append(before.Terrain, f.Terrain...)
	f.Entities, f.Orders = append(before.Entities, f.Entities...), append(before.Orders, f.Orders...)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return fmt.Errorf(":%d: %s", e.lines[min(line, len(e.lines))-1], plaintext.Shorten(plainCause(syntax)))
	} else if err != nil {
		return fmt.Errorf(": %s", plaintext.Shorten(err.Error()))
	}
	return nil
}

// lineOf finds a top-level key or, if index is not negative, one of its items. It gives 0 if there is none.
func (d *decoder) lineOf(key string, index int) int {
	if items := d.itemLines[key]; index >= 0 && index < len(items) {
		return items[index]
	}
	return d.keyLines[key]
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
