package sheet

import (
	"bytes"
	"strconv"
	"strings"
)

// maxColumns is the width of a spreadsheet.
const maxColumns = 16384

// holdsText tells the text of a string, or of one of its runs, from its phonetic guide.
func holdsText(e *element) bool { return e.is("t") && (e.isIn("si") || e.isIn("is") || e.isIn("r")) }

// readShared reads the strings that cells refer to by number.
func (w *workbook) readShared(part string) error {
	var text []byte
	return w.walk(part, nil, func(e *element) error {
		switch {
		case holdsText(e):
			text = append(text, e.text...)
		case e.is("si"):
			w.shared, text = append(w.shared, restoreControls(string(text))), text[:0]
		}
		if len(text) > maxCellBytes || len(w.shared) > w.budget.most.Cells {
			return errTooComplex
		}
		return nil
	})
}

// restoreControls undoes the _x000D_ by which a workbook writes a character that XML cannot hold.
func restoreControls(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	const length = len("_x000D_")
	var restored strings.Builder
	for text != "" {
		if len(text) >= length && text[:2] == "_x" && text[length-1] == '_' {
			if code, err := strconv.ParseUint(text[2:length-1], 16, 16); err == nil {
				restored.WriteRune(rune(code))
				text = text[length:]
				continue
			}
		}
		restored.WriteByte(text[0])
		text = text[1:]
	}
	return restored.String()
}

// cellReader fills a sheet from its XML.
type cellReader struct {
	*workbook
	sheet *Sheet

	line  int
	cells []string
	// The rest is about the cell being read. Its column counts from 1.
	column             int
	isShared, isNumber bool
	value, inline      []byte
}

func (r *cellReader) opened(e *element) (err error) {
	switch {
	case e.is("row") && e.isIn("sheetData"):
		r.line, r.column, r.cells = r.line+1, 0, nil
		if number := e.attribute("r"); len(number) > 0 {
			r.line, err = strconv.Atoi(string(number))
		}
	case e.is("c") && e.isIn("row"):
		kind := e.attribute("t")
		r.column, r.isShared, r.isNumber = r.column+1, string(kind) == "s", len(kind) == 0 || string(kind) == "n"
		r.value, r.inline = r.value[:0], r.inline[:0]
		if reference := e.attribute("r"); len(reference) > 0 {
			r.column = columnOf(reference)
		} else if r.column > maxColumns {
			return refusal(r.sheet.File, r.line, "tooManyCells", maxColumns)
		}
	}
	if err != nil || r.line < 0 || r.column > maxColumns {
		return errDamaged
	}
	return nil
}

// columnOf gives 28 for "AB7", and 0 for what names no column.
func columnOf(reference []byte) (column int) {
	for _, b := range bytes.TrimPrefix(reference, []byte("$")) {
		letter := b | ' '
		if letter < 'a' || letter > 'z' || column > maxColumns {
			break
		}
		column = column*26 + int(letter-'a') + 1
	}
	return column
}

func (r *cellReader) closed(e *element) error {
	switch {
	case e.is("v"):
		r.value = append(r.value[:0], e.text...)
	case holdsText(e):
		r.inline = append(r.inline, e.text...)
		if len(r.inline) > maxCellBytes {
			return errTooComplex
		}
	case e.is("c") && e.isIn("row"):
		return r.addCell()
	case e.is("row") && len(r.cells) > 0:
		cells := r.cells
		r.cells = nil
		return r.sheet.add(r.line, cells, r.budget)
	}
	return nil
}

func (r *cellReader) addCell() error {
	text := string(r.value)
	switch {
	case len(r.inline) > 0:
		text = restoreControls(string(r.inline))
	case r.isShared && text != "":
		index, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || index < 0 || index >= len(r.shared) {
			return errDamaged
		}
		text = r.shared[index]
	case r.isNumber:
		text = unambiguous(text)
	}
	if text == "" {
		return nil
	}
	added := max(r.column-len(r.cells), 0)
	if r.column < 1 || added == 0 && r.cells[r.column-1] != "" {
		return errDamaged
	}
	if err := r.budget.spendCells(r.sheet.File, added); err != nil {
		return err
	}
	r.cells = append(r.cells, make([]string, added)...)
	r.cells[r.column-1] = text
	// A shared string is counted for each cell that uses it.
	return r.budget.spendText(r.sheet.File, len(text))
}
