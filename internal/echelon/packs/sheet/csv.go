package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// ReadCSV reads cells separated by commas, semicolons, tabs or bars.
func ReadCSV(file string, data []byte, budget *Budget) (*Sheet, error) {
	if err := budget.spendText(file, textBytes(data)); err != nil {
		return nil, err
	}
	text, err := Text(file, data)
	if err != nil {
		return nil, err
	}
	lines := strings.Count(text, "\n")
	if err := budget.spendCells(file, lines); err != nil {
		return nil, err
	}
	text = blankDirective(text)
	separator := separatorOf(text)
	if err := budget.spendCells(file, strings.Count(text, string(separator))); err != nil {
		return nil, err
	}
	if line, found := wideLine(text, separator); found {
		return nil, refusal(file, line, "tooManyCells", maxColumns)
	}
	sheet := &Sheet{
		File: file, Name: strings.TrimSuffix(path.Base(file), path.Ext(file)), Separator: separator, Rows: make([]Row, 0, lines+1),
		Windows1252: !utf8.Valid(data) && bytes.IndexByte(data, 0) < 0,
	}
	err = sheet.parseCSV(text, false, budget)
	if errors.Is(err, csv.ErrBareQuote) {
		err = sheet.parseCSV(text, true, budget)
	}
	if fault := (*csv.ParseError)(nil); errors.As(err, &fault) {
		return nil, refusal(file, fault.StartLine, "badQuote", "")
	} else if err != nil {
		return nil, err
	}
	return sheet, nil
}

// wideLine finds a line with more cells than a spreadsheet has columns.
func wideLine(text string, separator rune) (number int, found bool) {
	for line := range strings.Lines(text) {
		number++
		if len(line) > maxColumns && strings.Count(line, string(separator)) >= maxColumns {
			return number, true
		}
	}
	return 0, false
}

// textBytes is about the most that a file takes as UTF-8. A byte of Windows-1252 may become three.
func textBytes(data []byte) int {
	size := len(data)
	if !utf8.Valid(data) {
		for _, b := range data {
			size += 2 * int(b/utf8.RuneSelf)
		}
	}
	return size
}

// blankDirective empties a first line that is Excel's "sep=;", and keeps its line end.
func blankDirective(text string) string {
	if first, _, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		return text[len(first):]
	}
	return text
}

// parseCSV with bareQuotes takes Jo "Flash" Doe as it stands. An unclosed quote could then swallow
// whole rows unnoticed, so in that mode no cell may span lines.
func (s *Sheet) parseCSV(text string, bareQuotes bool, budget *Budget) error {
	s.Rows = s.Rows[:0]
	for reader := newReader(text, s.Separator, bareQuotes); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		if bareQuotes && slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
			return &csv.ParseError{StartLine: line, Err: csv.ErrQuote}
		}
		if err := s.add(line, cells, budget); err != nil {
			return err
		}
	}
}

func newReader(text string, separator rune, bareQuotes bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, bareQuotes
	// Trimming would take the tabs around an empty cell for white space.
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// separatorOf picks the separator that cuts the most lines into the same number of cells. Decimal
// commas lose to it, because the header has none.
func separatorOf(text string) rune {
	head := text[:min(len(text), 16<<10)]
	best, bestScore := ',', 0
	for _, separator := range ",;\t|" {
		reader, linesByWidth := newReader(head, separator, true), map[int]int{}
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			linesByWidth[len(cells)]++
			// Width counts only up to that of a narrow table: a long list inside a cell must not win.
			if score := linesByWidth[len(cells)] * min(len(cells)-1, 5); score > bestScore {
				best, bestScore = separator, score
			}
		}
	}
	return best
}
