// Package sheet reads tables as spreadsheets really save them: CSV in any common dialect and
// encoding, .xlsx workbooks, and zips of those. It knows nothing of what the tables mean.
package sheet

import (
	"slices"
	"strings"
	"unicode"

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

// Budget is what may still be read. One is shared by all the files of an import, which bounds its memory.
type Budget struct {
	bytes, cells         int
	mostBytes, mostCells int
}

// NewBudget allows that many bytes once unzipped, and that many cells.
func NewBudget(bytes, cells int) *Budget { return &Budget{mostBytes: bytes, mostCells: cells} }

// BytesLeft is the size of the largest file that could still be read.
func (b *Budget) BytesLeft() int { return b.mostBytes - b.bytes }

// SpendBytes counts a file, or refuses it.
func (b *Budget) SpendBytes(file string, bytes uint64) error {
	if bytes > uint64(b.BytesLeft()) {
		return refusal(file, 0, "tooLarge", b.mostBytes>>20)
	}
	b.bytes += int(bytes)
	return nil
}

func (b *Budget) spendCells(file string, cells int) error {
	if b.cells += cells; b.cells > b.mostCells {
		return refusal(file, 0, "tooManyCells", b.mostCells)
	}
	return nil
}

func (s *Sheet) add(line int, cells []string) {
	for i, cell := range cells {
		cells[i] = Clean(cell)
	}
	if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
		s.Rows = append(s.Rows, Row{Line: line, Cells: cells})
	}
}

// Clean trims a text, makes each run of white space one plain space, and composes its accents.
func Clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return text
	}
	gap := func(r rune) bool { return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || r == '\u200b' }
	return norm.NFC.String(strings.Join(strings.FieldsFunc(text, gap), " "))
}

// Fold reduces a heading or keyword to its bare letters and digits, so that "Height (cm)",
// "height_cm" and "HEIGHT CM" are the same word.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text))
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
