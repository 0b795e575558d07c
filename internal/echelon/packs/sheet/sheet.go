// Package sheet reads tables as spreadsheets really save them: CSV in any common dialect and
// encoding, .xlsx workbooks, and zips of those. It knows nothing of what the tables mean.
package sheet

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Sheet is a table without its empty rows. Its cells are trimmed and in Unicode form NFC.
type Sheet struct {
	// File names the sheet in faults: "riders.csv", or "book.xlsx › Riders".
	File string
	// Name is the file's name without folder or extension, or the tab's name.
	Name string
	Rows []Row
	// Separator is that of a CSV file, and zero for a workbook.
	Separator rune
	// Windows1252 is set for a file that is not Unicode, whose encoding is then only assumed.
	Windows1252 bool
	// Epoch1904 is set for a workbook that counts its days from 1904.
	Epoch1904 bool
}

// Row is one row and the line it starts on, from 1.
type Row struct {
	Line  int
	Cells []string
}

// Cell is empty past the end of the row and for a negative column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

func (s *Sheet) add(line int, cells []string, budget *Budget) error {
	// Composing accents is several times the work of reading other text.
	const composingWeight = 4
	for i, cell := range cells {
		if len(cell) > maxCellBytes {
			return &Refusal{File: s.File, Line: line, Code: "tooLong", Value: cell, Want: strconv.Itoa(maxCellBytes)}
		}
		if err := budget.spendText(s.File, composingWeight*(len(cell)-norm.NFC.QuickSpanString(cell))); err != nil {
			return err
		}
		cells[i] = Clean(cell)
	}
	if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
		s.Rows = append(s.Rows, Row{Line: line, Cells: cells})
	}
	return nil
}

// Guard keeps a spreadsheet from running a text as a formula, by a leading apostrophe.
func Guard(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// Unguard undoes Guard.
func Unguard(text string) string {
	if looksLikeFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

func looksLikeFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "'"), "=+-@\t\r") == 0
}
