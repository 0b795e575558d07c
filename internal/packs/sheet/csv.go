package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/plaintext"
)

// ReadCSV reads cells separated by commas, semicolons, tabs or bars.
func ReadCSV(file string, data []byte, budget *Budget) (*Sheet, error) {
	text, err := Text(file, data)
	if err != nil {
		return nil, err
	}
	text = blankDirectives(text)
	separator := separatorOf(text)
	if err := budget.spendCells(file, strings.Count(text, string(separator))+strings.Count(text, "\n")); err != nil {
		return nil, err
	}
	sheet, err := parseCSV(text, separator, false)
	if errors.Is(err, csv.ErrBareQuote) {
		sheet, err = parseCSV(text, separator, true)
	}
	if fault := (*csv.ParseError)(nil); errors.As(err, &fault) {
		return nil, refusal(file, fault.StartLine, "badQuote", "")
	} else if err != nil {
		return nil, err
	}
	sheet.File, sheet.Name = file, strings.TrimSuffix(path.Base(file), path.Ext(file))
	return sheet, nil
}

// blankDirectives empties the lines that wrap a table without being part of it, and keeps their
// line ends: Excel's "sep=;" and the fences of a Markdown code block.
func blankDirectives(text string) string {
	if first, _, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		return text[len(first):]
	}
	return plaintext.Unfence(text)
}

// parseCSV with bareQuotes takes Jo "Flash" Doe as it stands. An unclosed quote could then swallow
// whole rows unnoticed, so in that mode no cell may span lines.
func parseCSV(text string, separator rune, bareQuotes bool) (*Sheet, error) {
	reader, sheet := newReader(text, separator, bareQuotes), &Sheet{Separator: separator}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return sheet, nil
		} else if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		if bareQuotes && slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
			return nil, &csv.ParseError{StartLine: line, Err: csv.ErrQuote}
		}
		sheet.add(line, cells)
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
