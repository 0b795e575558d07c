package packfile

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// rowReader reads the cells of one row after another. A cell that cannot be read gives a fault and
// a zero value, so that reading goes on.
type rowReader struct {
	builder *builder
	part    *Part
	rows    []sheet.Row
	index   int
	row     sheet.Row

	numbers map[string]*sheet.Numbers
	dates   *sheet.Dates
	// datesInDoubt is set once the order of day and month has been reported: it is one fault, not one a row.
	datesInDoubt bool
}

func (b *builder) newRowReader(part *Part, rows []sheet.Row) *rowReader {
	return &rowReader{builder: b, part: part, rows: rows, numbers: map[string]*sheet.Numbers{}}
}

func (r *rowReader) cell(field string) string { return sheet.Unguard(r.part.cell(r.row, field)) }

func (r *rowReader) line(field string) int {
	if r.index < 0 {
		return r.builder.settingLines[field]
	}
	return r.row.Line
}

func (r *rowReader) fault(field, code, value, want string) {
	r.report(newFault(r.part.File, r.line(field), field, code, value, want))
}

func (r *rowReader) report(fault Fault) {
	r.builder.faults = append(r.builder.faults, fault)
	r.silence(fault.Field)
}

// silence keeps validation from faulting the zero value that stands for an unread cell.
func (r *rowReader) silence(field string) {
	r.builder.faulted[place{string(r.part.Table), r.index, field}] = true
}

func (r *rowReader) isFaulted(field string) bool {
	return r.builder.faulted[place{string(r.part.Table), r.index, field}]
}

func (r *rowReader) check(field string, err error) {
	if err != nil {
		r.report(refused(r.part.File, r.line(field), field, err))
	}
}

func (r *rowReader) required(field string) string {
	cell := r.cell(field)
	if _, mapped := r.part.mapping[field]; cell == "" && mapped {
		if r.index < 0 {
			r.fault(field, "missingSetting", "", "")
		} else {
			r.fault(field, "empty", "", "")
		}
	}
	return cell
}

// text copies the cell, which is a slice of its whole line, so that a pack does not keep its files alive.
func (r *rowReader) text(field string) string { return strings.Clone(r.required(field)) }

func (r *rowReader) code(field string) string {
	return strings.Clone(strings.ToUpper(strings.TrimSuffix(sheet.Plain(plaintext.Shorten(r.required(field))), ".")))
}

func (r *rowReader) column(field string, units ...string) *sheet.Numbers {
	if r.numbers[field] == nil {
		r.numbers[field] = r.part.Numbers(r.rows, r.part.mapping[field], units...)
	}
	return r.numbers[field]
}

func (r *rowReader) whole(field string) int {
	cell := r.required(field)
	if cell == "" {
		return 0
	}
	value, err := r.column(field).Whole(cell)
	r.check(field, err)
	return value
}

func (r *rowReader) hundredths(field string, units ...string) int64 {
	cell := r.required(field)
	if cell == "" {
		return 0
	}
	value, err := r.column(field, units...).Hundredths(cell)
	r.check(field, err)
	return value
}

func (r *rowReader) money(field string) pack.Cents {
	return pack.Cents(r.hundredths(field, "€", "euros", "euro", "eur"))
}

// measure rounds a height or a weight, which are shown and never computed with.
func (r *rowReader) measure(field, unit string) int {
	r.column(field, unit).Small()
	return clamped((r.hundredths(field, unit) + 50) / 100)
}

func (r *rowReader) kilometres(field string) pack.Metres {
	return 10 * pack.Metres(clamped(r.hundredths(field, "km")))
}

func (r *rowReader) gradient(field string) pack.Gradient {
	return pack.Gradient(clamped((r.hundredths(field, "%") + 5) / 10))
}

// clamped keeps a number that validation will refuse from wrapping round to one that it would accept.
func clamped(value int64) int {
	const bound = 1 << 27
	return int(min(max(value, -bound), bound))
}

func (r *rowReader) rating(field string) uint8 {
	value := r.whole(field)
	if value != int(uint8(value)) {
		r.fault(field, "outOfRange", strconv.Itoa(value), "1 … 100")
	}
	return uint8(value)
}

func (r *rowReader) date(field string) pack.Date {
	cell := r.required(field)
	if cell == "" {
		return 0
	}
	if r.dates == nil {
		r.dates = r.part.Dates(r.rows, r.part.mapping[field], r.builder.source.DateOrder, max(r.builder.pack.Season, 1900)+1)
	}
	day, err := r.dates.Read(cell)
	if err != nil {
		fault := refused(r.part.File, r.row.Line, field, err)
		if r.part.isList && fault.Code == "ambiguousDate" {
			fault.Cause = fmt.Sprintf("%.40q could be day first or month first, and its column does not settle it: say which, with --dates dmy or mdy", cell)
		}
		if doubt := fault.Code == "ambiguousDate"; doubt && r.datesInDoubt {
			r.silence(field)
		} else {
			r.report(fault)
			r.datesInDoubt = r.datesInDoubt || doubt
		}
		return 0
	}
	return pack.NewDate(day.Year(), int(day.Month()), day.Day())
}

type enumeration interface {
	~uint8
	fmt.Stringer
}

func lookUp[T enumeration](folded string, first, end T) (T, bool) {
	meant := cmp.Or(meanings[folded], folded)
	for value := first; value < end; value++ {
		if value.String() == meant {
			return value, true
		}
	}
	return 0, false
}

// keyword reads one of the values from first up to end. An empty text gives the zero value.
func keyword[T enumeration](r *rowReader, field, text string, first, end T) T {
	value, known := lookUp(sheet.Fold(text), first, end)
	if !known && text != "" {
		var names []string
		for value := first; value < end; value++ {
			names = append(names, value.String())
		}
		r.fault(field, "unknownWord", text, strings.Join(names, ", "))
	}
	return value
}

// keywords reads a list, however it is punctuated. A keyword may be up to three words, as in "time trial".
func keywords[T enumeration](r *rowReader, field string, end T) (values []T) {
	const longest = 2000
	cell := r.required(field)
	if len(cell) > longest {
		r.fault(field, "tooLong", cell, strconv.Itoa(longest))
		return nil
	}
	tokens := strings.FieldsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	const longestKeyword, longestList = 3, 40
	if len(tokens) > longestKeyword*longestList {
		r.fault(field, "count", strconv.Itoa(len(tokens)), fmt.Sprint("1 … ", longestList))
		return nil
	}
	folded := make([]string, len(tokens))
	for i, token := range tokens {
		folded[i] = sheet.Fold(token)
	}
	for at := 0; at < len(tokens); {
		var value T
		length, known := min(len(tokens)-at, longestKeyword)+1, false
		for !known && length > 1 {
			length--
			value, known = lookUp(strings.Join(folded[at:at+length], ""), 0, end)
		}
		if !known {
			keyword(r, field, tokens[at], 0, end) // reports the word, with the choices
			return nil
		}
		values, at = append(values, value), at+length
	}
	return values
}
