package packfile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/country"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

var (
	unknownWords = strings.Fields("n/a #n/a n.a. na nan null none nil unknown inconnu inconnue nc n.c. tbd dnf dns")
	freeAgents   = strings.Fields("freeagent freeagents free noteam unattached libre sansequipe individuel")
	yearForm     = regexp.MustCompile(`^(\d{4})(?:[.,]0+)?$`)
	birthForm    = regexp.MustCompile(`^(?:(?:19|20)\d\d(?:-\d\d-\d\d)?|\d\d?[./]\d\d?[./]\d{4})$`)
	multipleForm = regexp.MustCompile(`(?i)^(.*\d) ?([km]) ?[€$£]?$`)
)

// isUnknown reports whether a cell says nothing: it is blank, a zero, a dash, or a word such as n/a.
func isUnknown(cell string) bool {
	const longest = 10
	return strings.Trim(cell, "0.,-–—?/ €") == "" || len(cell) <= longest && slices.Contains(unknownWords, strings.ToLower(cell))
}

func looksLikeBirth(cell string) bool { return birthForm.MatchString(cell) }

// known gives a cell, or nothing if it stands for an unknown value.
func (r *rowReader) known(field string) string {
	if cell := r.cell(field); !isUnknown(cell) {
		return cell
	}
	return ""
}

// listName joins a name that is in two columns. Beside a first or a last name, a column "name" holds the other.
func (r *rowReader) listName() string {
	first, name, last := r.cell("first_name"), r.cell("name"), r.cell("last_name")
	holds := func(part string) bool {
		return strings.Contains(" "+strings.ToLower(strings.ReplaceAll(name, ",", " "))+" ", " "+strings.ToLower(part)+" ")
	}
	switch {
	case first != "" && last != "" || name == "":
		name = strings.TrimSpace(first + " " + last)
	case first != "" && (!holds(first) || !strings.Contains(name, " ")):
		name = first + " " + name
	case last != "" && (!holds(last) || !strings.Contains(name, " ")):
		name += " " + last
	}
	if name == "" {
		r.fault("name", "empty", "", "")
	} else if !hasLetter(name) {
		r.fault("name", "notName", name, "")
	}
	return strings.Clone(name)
}

// readValues reads what both a list's row and a person's change can say. A value that is wrong is a fault, and stays unknown.
func (r *rowReader) readValues(rider *generate.Listed) {
	if cell := r.known("born"); yearForm.MatchString(cell) {
		rider.BirthYear, _ = strconv.Atoi(cell[:4])
	} else if cell != "" {
		// Zero is unknown, so 1 January 1970 is kept as its year.
		rider.Born = r.date("born")
		if rider.Born == 0 && !r.isFaulted("born") {
			rider.BirthYear = 1970
		}
	}
	const shortestInCentimetres = 3_00
	if height := r.small("height_cm", "cm", "m"); height > 0 && height < shortestInCentimetres {
		rider.HeightCm = r.within("height_cm", height*100, 120, 230)
	} else {
		rider.HeightCm = r.within("height_cm", height, 120, 230)
	}
	rider.WeightKg = r.within("weight_kg", r.small("weight_kg", "kg"), 30, 150)
	if r.known("salary") == "" {
		return
	}
	switch salary := r.money("salary"); {
	case salary < 0:
		r.fault("salary", "negative", salary.String(), "")
	case salary > generate.HighestSalary:
		r.fault("salary", "outOfRange", salary.String(), fmt.Sprint("0 … ", generate.HighestSalary))
	default:
		rider.Salary = salary
	}
}

func (r *rowReader) readRatings(ratings *pack.Ratings) {
	for attribute := range pack.AttributeCount {
		ratings[attribute] = uint8(r.within(attribute.String(), r.small(attribute.String()), 1, 100))
	}
}

func (r *rowReader) countryCode(text string) string {
	code, known := country.Code(text)
	if !known {
		r.fault("country", "unknownCountry", text, "")
	}
	return code
}

// small reads a number under a thousand, in hundredths, or zero if it is unknown.
func (r *rowReader) small(field string, units ...string) int64 {
	cell := r.known(field)
	if cell == "" {
		return 0
	}
	value, err := r.column(field, units...).Small().Hundredths(cell)
	r.check(field, err)
	return value
}

// within rounds hundredths to a whole number, which must be in range unless it is unknown.
func (r *rowReader) within(field string, hundredths int64, least, most int) int {
	value := clamped((hundredths + 50) / 100)
	if hundredths != 0 && (value < least || value > most) {
		r.fault(field, "outOfRange", r.cell(field), fmt.Sprint(least, " … ", most))
		return 0
	}
	return value
}

// amount reads points or a price, in hundredths. Its currency does not matter, and it may end in k or M.
func (r *rowReader) amount(field string) int64 {
	const largest = 1_000_000_000_000
	cell := r.known(field)
	if cell == "" {
		return 0
	}
	numbers, times := r.column(field, amountUnits...).Rounded(), int64(1)
	if parts := multipleForm.FindStringSubmatch(cell); parts != nil {
		cell, times = parts[1], 1000
		if strings.EqualFold(parts[2], "m") {
			times = 1_000_000
		}
		numbers = r.part.Numbers(nil, 0, amountUnits...).Small()
	}
	value, err := numbers.Hundredths(cell)
	r.check(field, err)
	if value < 0 {
		r.fault(field, "negative", r.cell(field), "")
		return 0
	}
	return min(value, largest/times) * times
}

var amountUnits = []string{"€", "$", "£", "euros", "eur", "points", "pts", "credits", "crédits", "cr"}
