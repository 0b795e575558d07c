package sheet

import "fmt"

// Refusal says why a file or a cell cannot be read. Code names the kind, for translation.
type Refusal struct { //nolint:errname // named as users see it
	File              string
	Line              int
	Code, Value, Want string
}

func refusal(file string, line int, code string, want any) *Refusal {
	return &Refusal{File: file, Line: line, Code: code, Want: fmt.Sprint(want)}
}

func badCell(code, value string) *Refusal { return &Refusal{Code: code, Value: value} }

func (r *Refusal) Error() string {
	switch r.Code {
	case "emptyFile":
		return "the file is empty"
	case "tooLarge":
		return fmt.Sprintf("the files come to more than %s MiB once unzipped", r.Want)
	case "tooManyCells":
		return fmt.Sprintf("the files hold more than %s cells, empty ones included", r.Want)
	case "tooManyFiles":
		return fmt.Sprintf("there are more than %s files or sheets", r.Want)
	case "tooComplex":
		return "the workbook holds far more than a table needs: copy the values into a new one, or save as CSV"
	case "tooLong":
		return fmt.Sprintf("%.40q is longer than %s characters", r.Value, r.Want)
	case "damagedZip":
		return "the archive is damaged or protected by a password"
	case "damagedWorkbook":
		return "the workbook is damaged: save it again as .xlsx or CSV"
	case "notText":
		return "this is neither CSV text nor an .xlsx workbook without a password: if it is text, save it as UTF-8"
	case "mixedEncoding":
		return "the file is UTF-8 but this line is not: save it again as UTF-8"
	case "badQuote":
		return `a quotation mark is never closed, or text follows it: write "" for a quotation mark inside a quoted cell`
	case "notNumber":
		return fmt.Sprintf("%.40q is not a number", r.Value)
	case "notWhole":
		return fmt.Sprintf("%.40q is not a whole number", r.Value)
	case "tooPrecise":
		return fmt.Sprintf("%.40q has more than two decimals", r.Value)
	case "ambiguousNumber":
		return fmt.Sprintf("%.40q could hold thousands or decimals: write it without a thousands separator", r.Value)
	case "notDate":
		return fmt.Sprintf("%.40q is not a date: write it like 2026-07-14", r.Value)
	case "ambiguousDate":
		return fmt.Sprintf("%.40q could be day first or month first, and its column does not settle it: write dates like 2026-07-14, as `rejeu pack export PACK DIR --dates dmy` (or mdy) does", r.Value)
	default:
		return r.Code
	}
}
