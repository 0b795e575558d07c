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
	multipleForm = regexp.MustCompile(`(?i)^(.*\d) ?(k|m|mio\.?|millions?) ?[€$£]?$`)
	millionsForm = regexp.MustCompile(`(?i)[(\[](?:en |in )?[€$£]? ?(?:m|mio|millions?) ?[€$£]?[)\]]`)
	// metresForm is 1m81.
	metresForm = regexp.MustCompile(`^([12]) ?m ?(\d\d)$`)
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
	if parts := metresForm.FindStringSubmatch(r.cell("height_cm")); parts != nil {
		centimetres, _ := strconv.Atoi(parts[1] + parts[2])
		rider.HeightCm = r.within("height_cm", int64(centimetres)*100, 120, 230)
	} else if height := r.small("height_cm", "cm", "m"); height > 0 && height < shortestInCentimetres {
		rider.HeightCm = r.within("height_cm", height*100, 120, 230)
	} else {
		rider.HeightCm = r.within("height_cm", height, 120, 230)
	}
	rider.WeightKg = r.within("weight_kg", r.small("weight_kg", "kgs", "kg"), 30, 150)
	if r.known("salary") == "" {
		return
	}
	switch salary := r.listSalary(); {
	case salary < 0:
		r.fault("salary", "negative", salary.String(), "")
	case salary > generate.HighestSalary:
		r.fault("salary", "outOfRange", salary.String(), fmt.Sprint("0 … ", generate.HighestSalary))
	default:
		rider.Salary = salary
	}
}

func (r *rowReader) listSalary() pack.Cents {
	if cell := r.cell("salary"); multipleForm.MatchString(cell) && !hasOtherCurrency(cell) {
		return pack.Cents(r.amount("salary"))
	}
	return r.money("salary")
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
	units := amountUnits
	if field == "rank" {
		units = rankUnits
	}
	if r.numbers[field] == nil && millionsForm.MatchString(r.part.cell(r.part.Header(), field)) {
		r.column(field, units...).Small()
	}
	numbers, times := r.column(field, units...).Rounded(), int64(1)
	if parts := multipleForm.FindStringSubmatch(cell); parts != nil {
		cell, times = parts[1], 1000
		if !strings.EqualFold(parts[2], "k") {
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

var (
	amountUnits = []string{"€", "$", "£", "euros", "eur", "points", "pts", "credits", "crédits", "cr"}
	rankUnits   = []string{"=", "#", "st", "nd", "rd", "th", "ème", "ère", "er", "re", "e"}
)
