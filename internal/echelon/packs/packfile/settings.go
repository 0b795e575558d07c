package packfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// formatVersion is that of the files. A pack.toml without a format is of the first.
const formatVersion = 1

const (
	maxSettingsBytes = 64 << 10
	// maxSettingsMarks is several times the keys and values of a whole pack.toml.
	maxSettingsMarks = 256
)

// Settings are the content of a pack.toml as text, by dotted key, whether they came from that
// file, from a workbook's sheet or from a form.
type Settings struct {
	File   string
	Values map[string]string
	lines  map[string]int
	faults Faults
}

// SettingKeys lists every key, in the order they are written.
func SettingKeys() []string {
	keys := []string{"format", "id", "name", "season", "invitations", "salary_cap"}
	for division := range pack.DivisionCount {
		for _, key := range []string{"rounds", "min_rounds", "max_rounds"} {
			keys = append(keys, roundsKey(division, key))
		}
	}
	return keys
}

func roundsKey(division pack.Division, key string) string {
	return "divisions." + division.String() + "." + key
}

// SettingsOf gives a pack's settings.
func SettingsOf(p *pack.Pack) *Settings {
	values := map[string]string{
		"format": strconv.Itoa(formatVersion), "id": p.ID, "name": p.Name,
		"season": strconv.Itoa(p.Season), "invitations": p.Invitations.String(),
	}
	if p.SalaryCap != 0 {
		values["salary_cap"] = p.SalaryCap.String()
	}
	for division := range pack.DivisionCount {
		if rounds := p.Rounds[division]; rounds != (pack.Rounds{}) {
			values[roundsKey(division, "rounds")] = strconv.Itoa(rounds.Default)
			values[roundsKey(division, "min_rounds")] = strconv.Itoa(rounds.Min)
			values[roundsKey(division, "max_rounds")] = strconv.Itoa(rounds.Max)
		}
	}
	return &Settings{File: settingsFile, Values: values}
}

func emptySettings(file string) *Settings {
	return &Settings{File: file, Values: map[string]string{}, lines: map[string]int{}}
}

func readSettings(file sheet.File) *Settings {
	s := emptySettings(file.Name)
	if len(file.Data) > maxSettingsBytes {
		s.faults = Faults{newFault(s.File, 0, "", "tooLong", s.File, strconv.Itoa(maxSettingsBytes))}
		return s
	}
	text, err := sheet.Text(file.Name, file.Data)
	if err != nil {
		s.faults = Faults{refused(s.File, 0, "", err)}
		return s
	}
	text = plaintext.PlainSpaces(text)
	if line, err := plaintext.CheckMarks(text, maxSettingsMarks); err != nil {
		s.faults = Faults{newFault(s.File, line, "", "tooManySettings", "", strconv.Itoa(maxSettingsMarks))}
		return s
	}
	var tree map[string]any
	if err := toml.Unmarshal([]byte(text), &tree); err != nil {
		line := 0
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = syntax.Position()
		}
		s.faults = Faults{newFault(s.File, line, "", "badSettings", strings.TrimPrefix(err.Error(), "toml: "), "")}
		return s
	}
	s.flatten("", tree, keyLines(text))
	return s
}

func (s *Settings) flatten(prefix string, tree map[string]any, lines map[string]int) {
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		key := prefix + name
		switch value := tree[name].(type) {
		case map[string]any:
			s.flatten(key+".", value, lines)
		case float64:
			s.set(key, strconv.FormatFloat(value, 'f', -1, 64), lines[sheet.Fold(key)])
		default:
			s.set(key, fmt.Sprint(value), lines[sheet.Fold(key)])
		}
	}
}

// keyLines finds the line of each folded key, which the TOML decoder does not keep.
func keyLines(text string) map[string]int {
	lines, section := map[string]int{}, ""
	for index, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(strings.TrimSpace(line), "#")
		if strings.HasPrefix(line, "[") {
			section = sheet.Fold(line)
		} else if key, _, assigned := strings.Cut(line, "="); assigned {
			lines[section+sheet.Fold(key)] = index + 1
		}
	}
	return lines
}

// settingsOfSheet reads rows of a key and a value.
func settingsOfSheet(table *sheet.Sheet) *Settings {
	s := emptySettings(table.File)
	for _, row := range table.Rows[:min(len(table.Rows), 100)] {
		if heading := sheet.Fold(row.Cell(1)); row.Cell(1) != "" && heading != "value" && heading != "valeur" {
			s.set(row.Cell(0), sheet.Unguard(row.Cell(1)), row.Line)
		}
	}
	return s
}

// set refuses an unknown key: a misspelt salary_cap would otherwise silently mean no cap.
func (s *Settings) set(written, value string, line int) {
	keys, folded := SettingKeys(), sheet.Fold(written)
	index := slices.IndexFunc(keys, func(key string) bool { return sheet.Fold(key) == folded })
	if index < 0 {
		s.faults = append(s.faults, newFault(s.File, line, strconv.QuoteToGraphic(plaintext.Shorten(written)), "unknownSetting", "", ""))
		return
	}
	key := keys[index]
	if first, seen := s.lines[key]; seen {
		s.faults = append(s.faults, newFault(s.File, line, "", "duplicateOf", key, strconv.Itoa(first)))
	}
	s.Values[key], s.lines[key] = value, line
}

// settings fills the pack's own fields.
func (b *builder) settings(s *Settings) {
	b.faults = append(b.faults, s.faults...)
	if len(s.Values) == 0 && len(s.faults) > 0 {
		b.unread["pack"] = true
		return
	}
	b.settingsFile, b.settingLines = s.File, s.lines
	// One row with a column a key lets settings be read like any other cells.
	part := &Part{Sheet: &sheet.Sheet{File: s.File, Separator: ';'}, Table: "pack", layout: layout{mapping: Mapping{}}}
	var cells []string
	for column, key := range SettingKeys() {
		part.mapping[key], cells = column, append(cells, sheet.Guard(sheet.Clean(s.Values[key])))
	}
	r := b.newRowReader(part, []sheet.Row{{Cells: cells}})
	r.index, r.row = -1, r.rows[0]
	if r.cell("format") != "" {
		if format := r.whole("format"); format > formatVersion {
			r.fault("format", "newerFormat", strconv.Itoa(format), strconv.Itoa(formatVersion))
		}
	}
	p := b.pack
	p.ID, p.Name, p.Season = strings.ToLower(r.code("id")), r.text("name"), r.whole("season")
	p.Invitations = keyword(r, "invitations", r.required("invitations"), pack.Official, pack.Open+1)
	if r.cell("salary_cap") != "" {
		p.SalaryCap = r.money("salary_cap")
	}
	for division := range pack.DivisionCount {
		rounds, least, most := roundsKey(division, "rounds"), roundsKey(division, "min_rounds"), roundsKey(division, "max_rounds")
		if r.cell(rounds)+r.cell(least)+r.cell(most) != "" {
			p.Rounds[division] = pack.Rounds{Default: r.whole(rounds), Min: r.whole(least), Max: r.whole(most)}
		}
	}
}
