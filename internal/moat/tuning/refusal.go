package tuning

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/rts"
)

// Refusals of a tuning. Each has a "reason" in English, a "cause" that is a key of Causes, and the values that the cause names.
var (
	ErrRow  = fault.Invalid("tuningRow", "tuning row {row}: {reason}")
	ErrLine = fault.Invalid("tuningLine", "line {line}: {reason}")
	ErrFile = fault.Invalid("tuningFile", "not a tuning file: {reason}")
)

// Causes words all that can be wrong with a tuning. Pages translate each under "tunings.cause.CODE".
var Causes = map[string]string{
	"tooLarge":      "it is over {kilobytes} kB",
	"binary":        "this is not text, or is UTF-16 without a byte-order mark: save it as UTF-8",
	"mixedEncoding": "the file is UTF-8 but line {at} is not: save it again as UTF-8",
	"tooManyKeys":   "there are over {limit} keys and values",
	"syntax":        "{detail}",
	"empty":         "it is empty",
	"versionType":   "it must be a whole number, without quotes",
	"version":       "its version is {version}, and this program reads version {known}",
	"notText":       "it must be text in quotes",
	"unknownBase":   `unknown tuning "{value}" (choose from {choices})`,
	"noSuchRow":     "no such row",
	"givenTwice":    "it is given twice",
	"notNumber":     `"{value}" is not a number with three decimals at most`,
	"outside":       "{value} is outside {min} to {max}",
	"notMultiple":   "{value} is not a multiple of {step}",
	"notUnder":      "{value} must be less than {other}, which is {limit}",
	"conflict":      "{detail}",
}

// flaw is a cause with its values, and the row that it is in, if any.
type flaw struct {
	row, cause string
	values     []any
}

func newFlaw(row, cause string, values ...any) *flaw { return &flaw{row, cause, values} }

func (f *flaw) reason() string {
	var replacements []string
	for pair := range slices.Chunk(f.values, 2) {
		replacements = append(replacements, fmt.Sprint("{", pair[0], "}"), fmt.Sprint(pair[1]))
	}
	return strings.NewReplacer(replacements...).Replace(Causes[f.cause])
}

// refusal places the flaw at a line, unless that is 0.
func (f *flaw) refusal(line int) error {
	params, row := append([]any{"cause", f.cause}, f.values...), plaintext.Shorten(f.row)
	switch {
	case line > 0 && row != "":
		inRow := &rts.RowError{Key: f.row, Reason: f.reason()}
		return ErrLine.With(append(params, "line", line, "row", row, "reason", inRow.Error())...)
	case line > 0:
		return ErrLine.With(append(params, "line", line, "reason", f.reason())...)
	case row != "":
		return ErrRow.With(append(params, "row", row, "reason", f.reason())...)
	}
	return ErrFile.With(append(params, "reason", f.reason())...)
}

// SetRow changes a value, or refuses a text that is no number.
func SetRow(values rts.Tuning, key, number string) error {
	if found := setRow(values, key, number); found != nil {
		return found.refusal(0)
	}
	return nil
}

func setRow(values rts.Tuning, key, number string) *flaw {
	var value rts.Decimal
	if err := value.UnmarshalText([]byte(number)); err != nil {
		return newFlaw(key, "notNumber", "value", plaintext.Shorten(number))
	}
	values[key] = value
	return nil
}

// flawOf names the cause of what the rules refuse, which they say only in words.
func flawOf(values rts.Tuning) *flaw {
	refused, invalid := errors.AsType[*rts.RowError](values.Validate())
	if !invalid {
		return nil
	}
	index := slices.IndexFunc(rows(), func(row rts.Row) bool { return row.Key == refused.Key })
	if index < 0 {
		return newFlaw(refused.Key, "noSuchRow")
	}
	row := rows()[index]
	value := valueOf(values, row)
	switch {
	case value < row.Min || value > row.Max:
		return newFlaw(row.Key, "outside", "value", value, "min", row.Min, "max", row.Max)
	case value%row.Step != 0:
		return newFlaw(row.Key, "notMultiple", "value", value, "step", row.Step)
	}
	for other := range values {
		if strings.Contains(refused.Reason, "less than "+other+",") {
			return newFlaw(row.Key, "notUnder", "value", value, "other", other, "limit", values[other])
		}
	}
	return newFlaw(row.Key, "conflict", "detail", refused.Reason)
}
