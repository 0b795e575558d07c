package sheet

import (
	"archive/zip"
	"bytes"
	"errors"

	"github.com/xuri/excelize/v2"
)

const maxSheets = 32

// Workbook reads the visible sheets of an .xlsx file. Cells hold stored values and not their
// display: a date is a day number, and a formula is its last result.
func (a *Archive) Workbook(budget *Budget) (sheets []*Sheet, err error) {
	parts, err := a.Files(budget, ".xml", ".rels")
	if err != nil {
		return nil, err
	}
	if err := inspect(a.name, parts, budget); err != nil {
		return nil, err
	}
	// The library is given only the parts that were inspected.
	inspected, err := zipWith(parts, zip.Store)
	if err != nil {
		return nil, refusal(a.name, 0, "damagedWorkbook", "")
	}
	defer func() {
		if _, refused := errors.AsType[*Refusal](err); recover() != nil || err != nil && !refused {
			sheets, err = nil, refusal(a.name, 0, "damagedWorkbook", "")
		}
	}()
	return readWorkbook(a.name, inspected, budget)
}

func readWorkbook(file string, data []byte, budget *Budget) ([]*Sheet, error) {
	// With equal limits the library never spills to a temporary file.
	size := int64(len(data))
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: size, UnzipXMLSizeLimit: size})
	if err != nil {
		return nil, err
	}
	defer book.Close()
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	names := book.GetSheetList()
	if len(names) > maxSheets {
		return nil, refusal(file, 0, "tooManyFiles", maxSheets)
	}
	var sheets []*Sheet
	for _, name := range names {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		sheet := &Sheet{File: file + " › " + name, Name: name, Epoch1904: properties.Date1904 != nil && *properties.Date1904}
		if err := sheet.readRows(book, budget); err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

func (s *Sheet) readRows(book *excelize.File, budget *Budget) error {
	rows, err := book.Rows(s.Name)
	if err != nil {
		return err
	}
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return err
		}
		// Each cell is a copy of its shared string, so text is counted again here.
		var size uint64
		for _, cell := range cells {
			size += uint64(len(cell))
		}
		if err := budget.spendCells(s.File, len(cells)); err != nil {
			return err
		}
		if err := budget.SpendBytes(s.File, size); err != nil {
			return err
		}
		s.add(line, cells)
	}
	return rows.Close()
}
