package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// DateOrder says how to read 03/04/2026. The zero value lets the column decide.
type DateOrder string

// The orders that a person can ask for.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// Dates reads the dates of one column.
type Dates struct {
	order      DateOrder
	epoch      time.Time
	latestYear int
}

var (
	timeOfDay = regexp.MustCompile(`(?i)[ T]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?( ?(Z|UTC|[+-]\d\d:?\d\d))?$`)
	dayNumber = regexp.MustCompile(`^(\d{5})([.,]\d+)?$`)
	// packedDate is 20260714, also once a program has taken it for a number and given it thousands or decimals.
	packedDate = regexp.MustCompile(`^(\d\d) ?(\d{3}) ?(\d{3})(?: 0+)?$`)
	ordinal    = regexp.MustCompile(`^(\d{1,2})(st|nd|rd|th|er)$`)

	monthNames = [12]string{
		"january janvier januar enero gennaio januari", "february fevrier februar febrero febbraio februari",
		"march mars marz marzo maart mrt mrz", "april avril abril aprile", "may mai mayo maggio mei",
		"june juin juni junio giugno", "july juillet juli julio luglio", "august aout agosto augustus",
		"september septembre septiembre settembre", "october octobre oktober octubre ottobre",
		"november novembre noviembre", "december decembre dezember diciembre dicembre",
	}
)

// Dates studies a column: one 31/01 shows that all of it is day first. A year of two digits is
// taken as the last such year up to latestYear.
func (s *Sheet) Dates(rows []Row, column int, order DateOrder, latestYear int) *Dates {
	d := &Dates{order: order, latestYear: latestYear, epoch: time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)}
	if s.Epoch1904 {
		d.epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	if order != "" {
		return d
	}
	var dayFirst, monthFirst bool
	for _, row := range rows {
		cell := row.Cell(column)
		if len(cell) == len(time.DateOnly) && cell[4] == '-' && cell[7] == '-' {
			continue
		}
		if parts := dateParts(cell); len(parts) == 3 && len(parts[0]) <= 2 && allDigits(parts[0]) && allDigits(parts[1]) {
			first, second := atoi(parts[0]), atoi(parts[1])
			dayFirst = dayFirst || first > 12 && second <= 12
			monthFirst = monthFirst || second > 12 && first <= 12
		}
	}
	if dayFirst && !monthFirst {
		d.order = DayFirst
	} else if monthFirst && !dayFirst {
		d.order = MonthFirst
	}
	return d
}

// Read gives the day at midnight UTC.
func (d *Dates) Read(cell string) (time.Time, error) {
	if day, err := time.Parse(time.DateOnly, cell); err == nil {
		return day, nil
	}
	if number := dayNumber.FindStringSubmatch(cell); number != nil {
		return d.epoch.AddDate(0, 0, atoi(number[1])), nil
	}
	parts := dateParts(cell)
	if packed := packedDate.FindStringSubmatch(strings.Join(parts, " ")); packed != nil {
		digits := strings.Join(packed[1:], "")
		parts = []string{digits[:4], digits[4:6], digits[6:]}
	}
	if len(parts) != 3 {
		return time.Time{}, badCell("notDate", cell)
	}
	first, second := atoi(parts[0]), atoi(parts[1])
	switch {
	case len(parts[0]) == 4 && first > 0:
		return d.civil(cell, parts[0], parts[1], parts[2])
	case !allDigits(parts[0]):
		return d.civil(cell, parts[2], parts[0], parts[1])
	case !allDigits(parts[1]), d.order == DayFirst:
		return d.civil(cell, parts[2], parts[1], parts[0])
	case d.order == MonthFirst, second > 12:
		return d.civil(cell, parts[2], parts[0], parts[1])
	case first > 12, first == second, strings.Count(cell, ".") >= 2: // no country writes 12.31.2026
		return d.civil(cell, parts[2], parts[1], parts[0])
	default:
		return time.Time{}, badCell("ambiguousDate", cell)
	}
}

func (d *Dates) civil(cell, yearText, monthText, dayText string) (time.Time, error) {
	year, month, day := atoi(yearText), monthOf(monthText), atoi(dayText)
	if len(yearText) == 2 {
		year = d.latestYear - (d.latestYear-year)%100
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if !allDigits(yearText) || len(yearText) != 2 && len(yearText) != 4 || date.Day() != day || int(date.Month()) != month {
		return time.Time{}, badCell("notDate", cell)
	}
	return date, nil
}

// dateParts cuts a date into its words and numbers, without a time of day or a leading weekday.
func dateParts(cell string) []string {
	const longest = 60
	if len(cell) > longest {
		return nil
	}
	text := timeOfDay.ReplaceAllString(Plain(cell), "")
	parts := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, part := range parts {
		parts[i] = ordinal.ReplaceAllString(Fold(part), "$1")
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "de" || part == "of" })
	if len(parts) == 4 && !allDigits(parts[0]) {
		return parts[1:]
	}
	return parts
}

// monthOf reads a month's number, or three letters or more of its name. It gives 0 for neither.
func monthOf(text string) (month int) {
	if len(text) < 3 {
		return atoi(text)
	}
	for index, names := range monthNames {
		if strings.Contains(" "+names, " "+text) {
			if month != 0 {
				return 0
			}
			month = index + 1
		}
	}
	return month
}

func atoi(text string) int {
	value, err := strconv.ParseUint(text, 10, 20)
	if err != nil {
		return 0
	}
	return int(value)
}
