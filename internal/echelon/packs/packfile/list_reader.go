package packfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// listReader reads a list's rows, once it has seen what its columns hold.
type listReader struct {
	list generate.List
	// worthField is the column that orders riders who have no ratings.
	worthField     string
	countriesAsKey bool
	teams          map[string]string
	countries      map[string]string
	teamsByLine    map[int]string
}

func (s *Source) newListReader(list *Part) *listReader {
	body := list.listBody()
	l, rows := &listReader{teamsByLine: body.teams}, body.riders
	for _, part := range s.Sheets {
		switch part.NamesKeysOf {
		case "team":
			l.teams = part.namesByKey()
		case "country":
			l.countries = part.namesByKey()
		}
	}
	l.countriesAsKey = list.has("country") && mostly(rows, list.mapping["country"], startsAsNumber)
	l.studyRatings(list, rows)
	// An overall that is not out of 100 only orders the riders.
	if overall := surveyOf(list, rows, "overall"); overall.cells > 0 && (overall.outOf() > 0 || 2*overall.past100 > overall.cells) {
		l.worthField, l.list.WorthFrom = "overall", generate.FromOverall
		return l
	}
	for _, from := range []generate.Origin{generate.FromPrice, generate.FromPoints, generate.FromRank, generate.FromSalary} {
		if list.has(string(from)) {
			l.worthField, l.list.WorthFrom = string(from), from
			break
		}
	}
	return l
}

func (l *listReader) read(r *rowReader) generate.Listed {
	var rider generate.Listed
	rider.Name = r.listName()
	if id := r.cell("id"); id == "0" || !isUnknown(id) {
		rider.ID = strings.Clone(id)
	}
	l.readCountry(r, &rider)
	if !r.part.has("country") {
		rider.Name, rider.Country = cutCountry(rider.Name)
	}
	l.readTeam(r, &rider)
	r.readValues(&rider)
	if age := r.small("age", "ans", "years", "yrs", "y"); age != 0 {
		rider.Age = r.within("age", cmp.Or(age/100*100, age), 10, 99)
	}
	if cell := r.known("speciality"); cell != "" {
		if rider.Speciality = specialityOf(cell); rider.Speciality == 0 {
			r.fault("speciality", "unknownWord", cell, "sprinter, climber, gc, puncheur, classics, time trial, baroudeur, domestique")
		}
	}
	l.readStrength(r, &rider)
	return rider
}

func (l *listReader) readCountry(r *rowReader, rider *generate.Listed) {
	cell := r.known("country")
	if r.cell("country") == "NA" { // Namibia
		cell = "NA"
	}
	switch name := l.countries[cell]; {
	case cell == "":
	case name != "":
		rider.Country = r.countryCode(name)
	case l.countriesAsKey && !hasLetter(cell):
		rider.CountryKey = cell
	default:
		rider.Country = r.countryCode(cell)
	}
}

func (l *listReader) readTeam(r *rowReader, rider *generate.Listed) {
	cell := cmp.Or(r.known("team"), l.teamsByLine[r.row.Line])
	if cell == "" || !r.isSound("team", cell) {
		return
	}
	name := cmp.Or(l.teams[cell], cell)
	if slices.Contains(freeAgents, sheet.Fold(name)) {
		return
	}
	// The name becomes a team's, and is held to the same rules.
	const longest = 100
	switch {
	case utf8.RuneCountInString(name) > longest:
		r.fault("team", "tooLong", name, strconv.Itoa(longest))
	case strings.ContainsFunc(name, unicode.IsControl):
		r.fault("team", "badText", name, "")
	default:
		rider.Team = strings.Clone(name)
	}
}

func (l *listReader) readStrength(r *rowReader, rider *generate.Listed) {
	if !slices.Contains(l.list.Scored[:], true) {
		r.readRatings(&rider.Ratings)
	}
	for attribute := range pack.AttributeCount {
		switch field := attribute.String(); {
		case !l.list.Scored[attribute]:
		case l.list.OutOf == 0:
			rider.Scores[attribute] = r.amount(field)
		default:
			if mark := r.small(field); mark < 0 || mark > 100*l.list.OutOf {
				r.fault(field, "outOfRange", r.cell(field), fmt.Sprint("0 … ", l.list.OutOf))
			} else {
				rider.Scores[attribute] = mark
			}
		}
	}
	if l.worthField != "overall" {
		rider.Overall = 10 * pack.Tenths(r.within("overall", r.small("overall"), 1, 100))
	}
	switch l.worthField {
	case "salary":
		rider.Worth = int64(rider.Salary)
	case "rank":
		rider.Worth = -r.amount("rank")
	default:
		rider.Worth = r.amount(l.worthField)
	}
}
