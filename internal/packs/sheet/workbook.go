package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"

	"github.com/xuri/excelize/v2"
)

// Bounds on a workbook's XML. A few zipped kilobytes past any of them can cost gigabytes to load.
const (
	maxSheets       = 32
	maxDepth        = 32
	maxCellsInRow   = 1100 // LibreOffice may style 1,024 columns
	maxStringBytes  = 8 << 10
	maxTagBytes     = 64 << 10
	maxHeldElements = 200_000 // outside rows, which alone are streamed
	maxCellElements = 200
)

// Workbook reads the visible sheets of an .xlsx file. Cells hold stored values and not their
// display: a date is a day number, and a formula is its last result.
func (a *Archive) Workbook(budget *Budget) (sheets []*Sheet, err error) {
	parts, err := a.Files(budget, ".xml", ".rels")
	if err != nil {
		return nil, err
	}
	var inspector inspector
	for _, part := range parts {
		if code := inspector.inspect(part.Data); code != "" {
			return nil, refusal(a.name, 0, code, "", "")
		}
	}
	// The library is given only the parts that were inspected.
	inspected, err := zipWith(parts, zip.Store)
	if err != nil {
		return nil, refusal(a.name, 0, "damagedWorkbook", "", "")
	}
	defer func() {
		if _, refused := errors.AsType[*Refusal](err); recover() != nil || err != nil && !refused {
			sheets, err = nil, refusal(a.name, 0, "damagedWorkbook", "", "")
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
		return nil, refusal(file, 0, "tooManyFiles", "", maxSheets)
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

// inspector checks XML before the library loads it. The library bounds neither what it allocates
// nor reports a sheet that stops short, which would be a partial import.
type inspector struct{ held int }

func (in *inspector) inspect(part []byte) (code string) {
	// An attribute value cannot hold "<", so this bounds the attributes of one tag.
	for tag := range bytes.SplitSeq(part, []byte("<")) {
		if len(tag) > maxTagBytes {
			return "tooComplex"
		}
	}
	decoder := xml.NewDecoder(bytes.NewReader(part))
	var open []string
	var cellsInRow, cellElements, stringBytes int
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return ""
		} else if err != nil {
			return "damagedWorkbook"
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, token.Name.Local)
			inRows := len(open) > 2 && open[0] == "worksheet" && open[1] == "sheetData" && open[2] == "row"
			switch {
			case !inRows:
				in.held++
			case len(open) == 3:
				cellsInRow = 0
			case len(open) == 4:
				cellsInRow, cellElements = cellsInRow+1, 0
			default:
				cellElements++
			}
			if len(open) == 2 {
				stringBytes = 0
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 1 && open[1] == "si" {
				stringBytes += len(token)
			}
		}
		if len(open) > maxDepth || in.held > maxHeldElements || cellsInRow > maxCellsInRow ||
			cellElements > maxCellElements || stringBytes > maxStringBytes {
			return "tooComplex"
		}
	}
}
