package sheet_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

func column(cells string) (rows []sheet.Row) {
	for cell := range strings.SplitSeq(cells, "|") {
		rows = append(rows, sheet.Row{Cells: []string{sheet.Clean(cell)}})
	}
	return rows
}

func outcome(value any, err error) string {
	if refusal, refused := errors.AsType[*sheet.Refusal](err); refused {
		return refusal.Code
	}
	return fmt.Sprint(value)
}

// Each case reads the first cell of its column.
func TestNumbers(t *testing.T) {
	const workbook = 0
	for _, c := range []struct {
		separator   rune
		cells, want string
	}{
		{',', "603900", "60390000"},
		{',', "603900.5", "60390050"},
		{';', "603900,50", "60390050"},
		{',', "1,234,567.89", "123456789"},
		{';', "1.234.567,89 €", "123456789"},
		{';', "1\u202f234\u00a0567,89", "123456789"},
		{';', "1’234’567.89", "123456789"},
		{',', "EUR 45,500|80000", "4550000"},
		{';', "45.500|1.200.000|80000", "4550000"},
		{';', "45.500|80000,50", "4550000"},
		{';', "45.500|900", "4550000"},
		{',', "45.500|80000", "ambiguousNumber"},
		{';', "45,500|80000,50", "ambiguousNumber"},
		{';', "450,125|80 000", "ambiguousNumber"},
		{';', "450,125|80.000", "ambiguousNumber"},
		{',', "1234.567", "tooPrecise"},
		{workbook, "1234.5699999999999", "123457"},
		{workbook, "45.500|80000", "ambiguousNumber"},
		{workbook, "45.5|80000", "4550"},
		{',', "6.039E+05", "60390000"},
		{',', "-€1,000", "-100000"},
		{',', "(1,000.00)", "-100000"},
		{',', "１２", "1200"},
		{';', "1.23.456", "notNumber"},
		{';', "1.234.567.89", "notNumber"},
		{',', "$1000", "notNumber"},
		{',', "12k", "notNumber"},
		{',', "NaN", "notNumber"},
		{',', "99999999999999999999", "notNumber"},
	} {
		rows := column(c.cells)
		numbers := (&sheet.Sheet{Separator: c.separator}).Numbers(rows, 0, "€", "eur")
		if got := outcome(numbers.Hundredths(rows[0].Cell(0))); got != c.want {
			t.Errorf("%q gave %s, want %s", c.cells, got, c.want)
		}
	}
}

func TestDates(t *testing.T) {
	for _, c := range []struct {
		order       sheet.DateOrder
		cells, want string
	}{
		{"", "1996-09-03", "1996-09-03"},
		{"", "1996/9/3", "1996-09-03"},
		{"", "19960903", "1996-09-03"},
		{"", "19960903.0", "1996-09-03"},
		{"", "19 960 903", "1996-09-03"},
		{"", "1996-09-03T00:00:00Z", "1996-09-03"},
		{"", "03/09/1996|21/09/1996", "1996-09-03"},
		{"", "9/3/96 12:00:00 AM|9/21/96", "1996-09-03"},
		{"", "3.9.1996", "1996-09-03"},
		{"", "03-Sep-04", "2004-09-03"},
		{"", "Tuesday, September 3rd, 1996", "1996-09-03"},
		{"", "1er août 1996", "1996-08-01"},
		{"", "3 juil. 1996", "1996-07-03"},
		{"", "35311", "1996-09-03"},
		{"", "03/09/1996|04/09/1996", "ambiguousDate"},
		{"", "03/09/1996|21/09/1996|09/21/1996", "ambiguousDate"},
		{sheet.MonthFirst, "09/03/1996", "1996-09-03"},
		{sheet.DayFirst, "09/21/1996", "notDate"},
		{"", "1996-02-30", "notDate"},
		{"", "3 jui 1996", "notDate"},
		{"", "1996", "notDate"},
	} {
		rows := column(c.cells)
		day, err := new(sheet.Sheet).Dates(rows, 0, c.order, 2027).Read(rows[0].Cell(0))
		if got := outcome(day.Format(time.DateOnly), err); got != c.want {
			t.Errorf("%q gave %s, want %s", c.cells, got, c.want)
		}
	}
	day, err := (&sheet.Sheet{Epoch1904: true}).Dates(nil, 0, "", 2027).Read("33849")
	if got := outcome(day.Format(time.DateOnly), err); got != "1996-09-03" {
		t.Errorf("a day number from 1904 gave %s", got)
	}
}

func TestGuardedTextIsNoFormulaAndReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`['=+@a-]{0,4}`).Draw(t, "text")
		if guarded := sheet.Guard(text); strings.IndexAny(guarded, "=+-@") == 0 || sheet.Unguard(guarded) != text {
			t.Fatalf("%q became %q", text, guarded)
		}
	})
}

func FuzzCell(f *testing.F) {
	for _, seed := range []string{"1.234,50 €", "1e-9", "(5)", "3 Sep 1996", "9/3/96 1:00", "35311.5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		table, rows := &sheet.Sheet{Separator: ';'}, []sheet.Row{{Cells: []string{cell}}}
		if value, err := table.Numbers(rows, 0, "€").Hundredths(cell); err == nil && value != 0 && strings.TrimSpace(cell) == "" {
			t.Fatalf("%q read as %d", cell, value)
		}
		dates := table.Dates(rows, 0, "", 2027)
		if day, err := dates.Read(cell); err == nil {
			if again, err := dates.Read(day.Format(time.DateOnly)); err != nil || !again.Equal(day) {
				t.Fatalf("%q read as %v, which does not read back", cell, day)
			}
		}
	})
}
