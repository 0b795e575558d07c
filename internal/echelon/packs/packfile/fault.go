package packfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// MaxFaults is where reading gives up: past it the file is not a pack with mistakes, but something else.
const MaxFaults = 50_000

// Fault is one thing wrong with a pack's files.
type Fault struct { //nolint:errname // named as users see it
	File string `json:"file"`
	// Line counts from 1, and is 0 for a fault of the whole file.
	Line  int    `json:"line"`
	Field string `json:"field"`
	// Code names the kind of fault, Value is what was found and Want what is allowed: with them a
	// page says Cause in another language.
	Code  string `json:"code"`
	Value string `json:"value"`
	Want  string `json:"want"`
	Cause string `json:"cause"`
	// Count is how many times the file has this kind of fault in this field, and Others are the next few.
	Count  int      `json:"count"`
	Others []Repeat `json:"others,omitempty"`
}

// Repeat is another place that has a fault.
type Repeat struct {
	Line  int    `json:"line"`
	Value string `json:"value"`
}

func (f Fault) Error() string {
	place := f.File
	if f.Line > 0 {
		place += fmt.Sprintf(":%d", f.Line)
	}
	return strings.Join(slices.DeleteFunc([]string{place, f.Field, f.Cause}, func(part string) bool { return part == "" }), ": ") + f.repeats()
}

func (f Fault) repeats() string {
	if f.Count < 2 {
		return ""
	}
	var others []string
	for _, other := range f.Others {
		if other.Value == f.Value {
			others = append(others, fmt.Sprintf("line %d", other.Line))
		} else {
			others = append(others, fmt.Sprintf("line %d %.40q", other.Line, other.Value))
		}
	}
	if len(others) == 0 {
		return fmt.Sprintf(" (%d times)", f.Count)
	} else if f.Count > len(others)+1 {
		others = append(others, "…")
	}
	return fmt.Sprintf(" (%d times: also %s)", f.Count, strings.Join(others, ", "))
}

// Faults is the error of every reader in this package.
type Faults []Fault //nolint:errname // named as users see it

func (faults Faults) Error() string {
	if len(faults) == 1 {
		return faults[0].Error()
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%d faults", len(faults))
	for _, fault := range faults {
		text.WriteString("\n  " + fault.Error())
	}
	return text.String()
}

// grouped sorts the faults by place, and tells each that repeats once, at its first line.
func (faults Faults) grouped() (told Faults) {
	const othersShown = 5
	type kind struct{ file, field, code string }
	slices.SortStableFunc(faults, func(x, y Fault) int { return cmp.Or(strings.Compare(x.File, y.File), cmp.Compare(x.Line, y.Line)) })
	firsts := map[kind]int{}
	for _, f := range faults {
		at, repeated := firsts[kind{f.File, f.Field, f.Code}]
		if !repeated {
			firsts[kind{f.File, f.Field, f.Code}], told = len(told), append(told, f)
			continue
		}
		first := &told[at]
		first.Count++
		if f.Line > 0 && len(first.Others) < othersShown {
			first.Others = append(first.Others, Repeat{f.Line, f.Value})
		}
	}
	return told
}

func newFault(file string, line int, field, code, value, want string) Fault {
	value = plaintext.Shorten(value)
	return Fault{File: file, Line: line, Field: field, Code: code, Value: value, Want: want, Cause: cause(code, value, want, field), Count: 1}
}

// refused places an error of package sheet, which knows its file and line or else is about a cell.
func refused(file string, line int, field string, err error) Fault {
	refusal, ok := errors.AsType[*sheet.Refusal](err)
	if !ok {
		return newFault(file, line, field, "unreadable", err.Error(), "")
	}
	if refusal.File != "" {
		file, line = refusal.File, refusal.Line
	}
	return Fault{File: file, Line: line, Field: field, Code: refusal.Code, Value: plaintext.Shorten(refusal.Value), Want: refusal.Want, Cause: refusal.Error(), Count: 1}
}

func cause(code, value, want, field string) string {
	switch code {
	case "unreadable":
		return "cannot be read: " + value
	case "missingFile":
		return "the file is missing"
	case "twoSources":
		return fmt.Sprintf("%q holds the same table: keep one of the two", value)
	case "noHeader":
		return "no header row found: the columns are " + want
	case "noNames":
		return "no column holds the riders' names: give it the heading name"
	case "notName":
		return fmt.Sprintf("%.40q is not a name: it has no letter", value)
	case "cellError":
		return fmt.Sprintf("%s is a formula's error: mend the cell", value)
	case "garbled":
		return fmt.Sprintf("%.40q is garbled, as the file is neither UTF-8 nor Windows-1252: save it as CSV UTF-8 or as a workbook", value)
	case "unknownCountry":
		return fmt.Sprintf("%.40q is not a country's name or code", value)
	case "notEuros":
		return fmt.Sprintf("the amounts are in %q: write them in euros", value)
	case "noRows":
		return "there is no row under the header"
	case "tooManyRows":
		return fmt.Sprintf("there are %s rows, and the limit is %s", value, want)
	case "missingColumn":
		return "the column is missing"
	case "twoColumns":
		return fmt.Sprintf("columns %s and %s both have this name", want, value)
	case "extraCells":
		return fmt.Sprintf("the row has %s cells and the header %s: put quotation marks around a cell that holds the separator", value, want)
	case "unknownWord":
		return fmt.Sprintf("%q is not one of %s", value, want)
	case "badSettings":
		return "not valid TOML: " + value
	case "tooManySettings":
		return fmt.Sprintf("there are over %s keys and values", want)
	case "unknownSetting":
		return "unknown setting"
	case "missingSetting":
		return "the setting is missing"
	case "newerFormat":
		return fmt.Sprintf("the pack is of format %s, and this build reads format %s", value, want)
	case "duplicateOf":
		return fmt.Sprintf("duplicate %s %q, first used on line %s", field, value, want)
	case "tooManyFaults":
		return fmt.Sprintf("reading stopped here, after %s faults", want)
	default:
		return pack.Fault{Field: field, Code: code, Value: value, Want: want}.Cause()
	}
}
