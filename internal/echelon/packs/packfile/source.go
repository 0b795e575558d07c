// Package packfile reads and writes packs as the files that people edit: a pack.toml with its
// tables, in a folder, a zip or a workbook. A pack is read whole or not at all, and a refusal lists
// every fault by file and line.
package packfile

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// Limits bound one import: its bytes once unzipped, the text among them, its cells, and the rows of each table.
type Limits struct{ Bytes, Text, Cells, Rows int }

// FolderLimits are for the host's own files.
var FolderLimits = Limits{Bytes: 128 << 20, Text: 128 << 20, Cells: 8_000_000, Rows: pack.MaxRiders}

const (
	maxSheets = 32
	// maxZippedFiles bounds the tables, settings and notes of all the zips together.
	maxZippedFiles = 100
)

// Source is a set of files cut into sheets, before any meaning is checked. A caller may correct
// what was guessed, then Build.
type Source struct {
	Sheets []*Part
	// Settings is nil when no file holds any.
	Settings *Settings
	// Base, if set, supplies the settings and the tables that the files lack.
	Base *pack.Pack
	// KeepBaseRiders adds the files' riders to Base's. A rider with the same id replaces Base's.
	KeepBaseRiders bool
	DateOrder      sheet.DateOrder

	limits Limits
	budget *sheet.Budget
	faults Faults
	zipped int
}

// Part is a sheet and what it is taken for.
type Part struct {
	*sheet.Sheet
	// Table is empty for a sheet that is left out.
	Table Table
	// NamesKeysOf is "team" or "country" for a sheet that only gives the names of a list's keys.
	NamesKeysOf string
	layout
	named, isList bool
}

// Fields lists the fields that the sheet's columns can give.
func (p *Part) Fields() []string {
	if p.isList {
		return ListFields()
	}
	return p.Table.Fields()
}

// Use takes the sheet as that table, and guesses its columns again.
func (p *Part) Use(table Table) { p.Table, p.layout = table, table.findLayout(p.Sheet) }

// LeftOut reports whether the sheet has content, and is taken for no table.
func (p *Part) LeftOut() bool { return p.Table == "" && p.NamesKeysOf == "" && len(p.Rows) > 0 }

// LeftOut names the sheets that are left out.
func (s *Source) LeftOut() (files []string) {
	for _, part := range s.Sheets {
		if part.LeftOut() {
			files = append(files, part.File)
		}
	}
	return files
}

// Map replaces the guessed columns.
func (p *Part) Map(mapping Mapping) { p.mapping, p.twins = mapping, nil }

// Mapping gives the columns in use.
func (p *Part) Mapping() Mapping { return p.mapping }

// Header is the row of headings. They are empty for a list that has none.
func (p *Part) Header() sheet.Row {
	if len(p.Rows) == 0 {
		return sheet.Row{}
	}
	if p.unheaded {
		widest := slices.MaxFunc(p.Rows, func(a, b sheet.Row) int { return len(a.Cells) - len(b.Cells) })
		header := sheet.Row{Cells: make([]string, len(widest.Cells))}
		if p.header != noHeaderRow {
			header.Line = p.Rows[p.header].Line
			copy(header.Cells, p.Rows[p.header].Cells)
		}
		return header
	}
	return p.Rows[p.header]
}

// Body gives the rows of data, without a row of units above them or of totals below. Every true
// row has a name, and none is called Total and lacks a country or a date.
func (p *Part) Body() []sheet.Row {
	if p.isList {
		return p.listBody().riders
	}
	rows := p.Rows[min(p.header+1, len(p.Rows)):]
	if _, found := p.units(); found {
		rows = rows[1:]
	}
	if len(rows) > 1 {
		last := rows[len(rows)-1]
		label := sheet.Fold(firstFilled(last))
		if slices.Contains([]string{"total", "totals", "totaux", "grandtotal", "sum", "somme"}, label) &&
			p.cell(last, "country")+p.cell(last, "date") == "" {
			rows = rows[:len(rows)-1]
		}
	}
	return rows
}

// units gives the row of units under the header, if there is one.
func (p *Part) units() (row sheet.Row, found bool) {
	if len(p.Rows) <= p.header+2 {
		return row, false
	}
	row = p.Rows[p.header+1]
	return row, p.cell(row, "name")+p.cell(row, "first_name")+p.cell(row, "last_name") == "" && !strings.ContainsAny(strings.Join(row.Cells, ""), "0123456789")
}

func (p *Part) cell(row sheet.Row, field string) string {
	if column, mapped := p.mapping[field]; mapped {
		return row.Cell(column)
	}
	return ""
}

// NewSource opens CSV files, a pack.toml, workbooks and zips of those. A file that cannot be opened
// becomes a fault of Build.
func NewSource(files []sheet.File, limits Limits) *Source {
	s := &Source{limits: limits, budget: sheet.NewBudget(sheet.Amounts{Bytes: limits.Bytes, Text: limits.Text, Cells: limits.Cells})}
	for _, file := range files {
		err := s.budget.SpendBytes(file.Name, uint64(len(file.Data)))
		if err == nil {
			err = s.open(file, true)
		}
		s.refuse(file.Name, err)
	}
	// A sheet that merely looks like a table gives way to one that is named after it.
	for _, part := range s.Sheets {
		if !part.named && slices.ContainsFunc(s.Sheets, func(other *Part) bool { return other.named && other.Table == part.Table }) {
			part.Table = ""
		}
	}
	return s
}

func (s *Source) refuse(file string, err error) {
	if err != nil {
		s.faults = append(s.faults, refused(file, 0, "", err))
	}
}

func (s *Source) open(file sheet.File, outermost bool) error {
	if len(file.Data) == 0 && outermost {
		return &sheet.Refusal{Code: "emptyFile"}
	}
	if strings.EqualFold(path.Ext(file.Name), ".toml") {
		s.useSettings(file.Name, func() *Settings { return readSettings(file) })
		return nil
	}
	if !sheet.IsZip(file.Data) {
		table, err := sheet.ReadCSV(file.Name, file.Data, s.budget)
		if err != nil {
			return err
		}
		return s.add(table)
	}
	archive, err := sheet.OpenArchive(file)
	switch {
	case err != nil:
		return err
	case archive.IsWorkbook():
		sheets, err := archive.Workbook(s.budget)
		if err != nil {
			return err
		}
		return s.add(sheets...)
	case !outermost:
		return &sheet.Refusal{Code: "notText"}
	}
	inner, err := archive.Files(s.budget, ".csv", ".tsv", ".txt", ".toml", ".xlsx")
	s.zipped += len(inner)
	if s.zipped > maxZippedFiles {
		return &sheet.Refusal{Code: "tooManyFiles", Want: strconv.Itoa(maxZippedFiles)}
	}
	inner = slices.DeleteFunc(inner, s.isNote)
	if err == nil && len(inner) == 0 {
		return &sheet.Refusal{Code: "notText"}
	}
	for _, file := range inner {
		s.refuse(file.Name, s.open(file, false))
	}
	return err
}

// isNote tells a zip's README.txt from a table saved as text.
func (s *Source) isNote(file sheet.File) bool {
	extension := path.Ext(file.Name)
	if !strings.EqualFold(extension, ".txt") {
		return false
	}
	if _, named := guessTable(&sheet.Sheet{Name: strings.TrimSuffix(path.Base(file.Name), extension)}); named {
		return false
	}
	text, err := sheet.ReadCSV(file.Name, file.Data, s.budget)
	if err != nil {
		return !s.budget.Exceeded()
	}
	table, _ := guessTable(text)
	return table == ""
}

func (s *Source) add(sheets ...*sheet.Sheet) error {
	for _, table := range sheets {
		if len(s.Sheets) == maxSheets {
			return &sheet.Refusal{Code: "tooManyFiles", Want: strconv.Itoa(maxSheets)}
		}
		if name := sheet.Fold(table.Name); name == "pack" || isAlias("pack", name) {
			if guessed, _ := guessTable(table); guessed == "" {
				s.useSettings(table.File, func() *Settings { return settingsOfSheet(table) })
				continue
			}
		}
		part := &Part{Sheet: table}
		part.Table, part.named = guessTable(table)
		part.Use(part.Table)
		s.Sheets = append(s.Sheets, part)
	}
	return nil
}

// useSettings reads only the first settings that it is given.
func (s *Source) useSettings(file string, read func() *Settings) {
	if s.Settings != nil {
		s.faults = append(s.faults, newFault(file, 0, "", "twoSources", s.Settings.File, ""))
		return
	}
	s.Settings = read()
}
