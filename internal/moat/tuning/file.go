package tuning

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/rts"
)

const (
	fileVersion = 1
	// MaxFile is the size limit of a tuning file, in bytes.
	MaxFile = 128 << 10
	// maxMarks is several times the keys and values of a whole tuning.
	maxMarks = 4096
)

// Load gives the shipped tuning of that name, or else reads the file at that path.
func Load(nameOrPath string) (rts.Tuning, error) {
	shipped, unknown := rts.ShippedTuning(nameOrPath)
	if unknown == nil {
		return shipped, nil
	}
	draft, err := ReadFile(nameOrPath)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%w, and no file has that name", unknown)
	}
	return draft.Values, err
}

// ReadFile reads a tuning file.
func ReadFile(path string) (Draft, error) {
	content, err := bounded.ReadFile(path, MaxFile)
	if err != nil {
		return Draft{}, err
	}
	draft, err := Parse(content)
	if err != nil {
		return Draft{}, fmt.Errorf("%s: %w", path, err)
	}
	return draft, nil
}

// Parse reads a valid tuning from TOML. Rows that it leaves out come from its base.
func Parse(content []byte) (Draft, error) {
	if len(content) > MaxFile {
		return Draft{}, newFlaw("", "tooLarge", "kilobytes", MaxFile>>10).refusal(0)
	}
	text, err := plaintext.Decode(content)
	if mixed, isMixed := errors.AsType[*plaintext.MixedError](err); isMixed {
		return Draft{}, newFlaw("", "mixedEncoding", "at", mixed.Line).refusal(0)
	} else if err != nil {
		return Draft{}, newFlaw("", "binary").refusal(0)
	}
	text = plaintext.PlainSpaces(text)
	if line, err := plaintext.CheckMarks(text, maxMarks); err != nil {
		return Draft{}, newFlaw("", "tooManyKeys", "limit", maxMarks).refusal(line)
	}
	content = []byte(text)
	var document map[string]any
	if err := toml.Unmarshal(content, &document); err != nil {
		line := 0
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = syntax.Position()
		}
		return Draft{}, newFlaw("", "syntax", "detail", plaintext.Shorten(strings.TrimPrefix(err.Error(), "toml: "))).refusal(line)
	}
	draft, found := interpret(document)
	if found != nil {
		return Draft{}, found.refusal(lineOf(content, found.row))
	}
	return draft, nil
}

func interpret(document map[string]any) (draft Draft, found *flaw) {
	version, given := document["version"]
	switch number, whole := version.(int64); {
	case len(document) == 0:
		return draft, newFlaw("", "empty")
	case given && !whole:
		return draft, newFlaw("version", "versionType")
	case given && number != fileVersion:
		return draft, newFlaw("", "version", "version", number, "known", fileVersion)
	}
	delete(document, "version")
	var base string
	for key, text := range map[string]*string{"name": &draft.Name, "note": &draft.Note, "base": &base} {
		value, given := document[key]
		var isText bool
		*text, isText = value.(string)
		if given && !isText {
			return draft, newFlaw(key, "notText")
		}
		delete(document, key)
	}
	var unknown error
	if draft.Values, unknown = rts.ShippedTuning(cmp.Or(base, Standard)); unknown != nil {
		return draft, newFlaw("base", "unknownBase", "value", plaintext.Shorten(base), "choices", Standard+", "+Classic)
	}
	if found := readRows(draft.Values, map[string]bool{}, "", document); found != nil {
		return draft, found
	}
	return draft, flawOf(draft.Values)
}

func readRows(into rts.Tuning, seen map[string]bool, prefix string, table map[string]any) (found *flaw) {
	const deepest = 3
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := prefix + name
		inner, isTable := table[name].(map[string]any)
		switch _, known := into[key]; {
		case isTable && strings.Count(key, ".") < deepest:
			found = readRows(into, seen, key+".", inner)
		case !known:
			found = newFlaw(key, "noSuchRow")
		case seen[key]:
			found = newFlaw(key, "givenTwice")
		default:
			found, seen[key] = setRow(into, key, numberText(table[name])), true
		}
		if found != nil {
			return found
		}
	}
	return nil
}

func numberText(value any) string {
	switch number := value.(type) {
	case float64:
		return strconv.FormatFloat(number, 'f', -1, 64)
	case bool:
		return map[bool]string{true: "1", false: "0"}[number]
	default:
		return fmt.Sprint(value)
	}
}

// lineOf gives the line that sets a key, or 0.
func lineOf(content []byte, key string) int {
	key += "."
	var parser unstable.Parser
	var table string
	for parser.Reset(content); parser.NextExpression(); {
		expression := parser.Expression()
		var path []string
		var place unstable.Range
		for parts := expression.Key(); parts.Next(); {
			path, place = append(path, string(parts.Node().Data)), parts.Node().Raw
		}
		if expression.Kind != unstable.KeyValue {
			table = strings.Join(path, ".") + "."
		} else if rest, under := strings.CutPrefix(key, table); under && strings.HasPrefix(rest, strings.Join(path, ".")+".") {
			return parser.Shape(place).Start.Line
		}
	}
	return 0
}

// Format writes a whole tuning as TOML, each row with its unit, bounds and note.
func Format(draft Draft) ([]byte, error) {
	// On the classic base, a row that is added later keeps the behaviour that the file had.
	header, err := toml.Marshal(struct {
		Version int    `toml:"version"`
		Name    string `toml:"name"`
		Note    string `toml:"note,omitempty"`
		Base    string `toml:"base" comment:"Rows left out come from this tuning: standard or classic."`
	}{fileVersion, draft.Name, draft.Note, Classic})
	file := bytes.NewBuffer(header)
	for _, group := range Groups(draft.Values) {
		fmt.Fprintf(file, "\n[%s]\n", group.Name)
		for _, row := range group.Rows {
			fmt.Fprintf(file, "%-26s # %s, %v to %v. %s\n", fmt.Sprint(row.Name, " = ", row.Value), row.Unit, row.Min, row.Max, row.Note)
		}
	}
	return file.Bytes(), err
}
