package packfile

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/rejeu/rejeu/internal/echelon/packs/country"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// noHeaderRow is the header of a list whose first row is already a rider.
const noHeaderRow = -1

func (l layout) has(field string) bool {
	_, mapped := l.mapping[field]
	return mapped
}

func (l layout) hasNames() bool { return l.has("name") || l.has("first_name") || l.has("last_name") }

func findListLayout(s *sheet.Sheet) layout {
	found := findListHeader(s)
	if len(found.mapping) == 0 && startsWithHeader(s.Rows) {
		found.header = 0
	}
	const sampled = 200
	body := s.Rows[found.header+1:]
	body = body[:min(len(body), sampled)]
	// These headings also stand over other things, such as a licence's level.
	for field, fits := range map[string]func(string) bool{
		"speciality": func(cell string) bool { return specialityOf(cell) != 0 },
		"overall":    startsAsNumber, "points": startsAsNumber, "price": hasDigit, "rank": startsAsNumber,
	} {
		if found.has(field) && !mostly(body, found.mapping[field], fits) {
			delete(found.mapping, field)
			delete(found.twins, field)
		}
	}
	if !found.hasNames() {
		found.guessByContent(body)
	}
	return found
}

// findListHeader takes the row that names the most fields. Without a heading for names one field is
// too few, since a rider's row may hold a word such as "Sprinter".
func findListHeader(s *sheet.Sheet) layout {
	best, bestScore, tries := layout{header: noHeaderRow, mapping: Mapping{}}, 2, headerSearchCells
	for index, row := range s.Rows[:min(len(s.Rows), headerSearchRows)] {
		found := matchRow(row, matchListHeading, &tries)
		score := 2 * len(found.mapping)
		if found.hasNames() || index == 0 && (found.has("team") || found.has("country")) {
			score += 3
		}
		if score > bestScore {
			best, best.header, bestScore = found, index, score
		}
	}
	return best
}

// startsWithHeader tells unknown headings or a title from a first rider. They stand apart, or are unlike all the
// next rows: by their digits, or by being one word over full names.
func startsWithHeader(rows []sheet.Row) bool {
	const compared = 10
	if len(rows) < 2 {
		return false
	}
	first, next := rows[0], rows[1:min(len(rows), compared)]
	if len(next) > 1 && next[0].Line-first.Line > next[1].Line-next[0].Line {
		return true
	}
	allAre := func(want bool, is func(sheet.Row) bool) bool {
		return !slices.ContainsFunc(next, func(row sheet.Row) bool { return is(row) != want })
	}
	hasDigits := func(row sheet.Row) bool { return slices.ContainsFunc(row.Cells, hasDigit) }
	isOneWord := func(row sheet.Row) bool { return len(row.Cells) == 1 && !strings.Contains(row.Cells[0], " ") }
	return allAre(!hasDigits(first), hasDigits) || isOneWord(first) && allAre(false, isOneWord)
}

// guessByContent finds the names, and the countries, specialities and births, in columns whose headings do not tell.
func (l layout) guessByContent(body []sheet.Row) {
	if len(body) == 0 {
		return
	}
	const widest = 30
	taken := slices.Collect(maps.Values(l.mapping))
	var texts []int
	for column := range min(len(body[0].Cells), widest) {
		is := func(fits func(string) bool) bool { return mostly(body, column, fits) }
		switch {
		case slices.Contains(taken, column):
		case !l.has("country") && len(texts) > 0 && is(func(cell string) bool { _, known := country.Code(cell); return known }):
			l.mapping["country"] = column
		case !l.has("speciality") && len(texts) > 0 && is(func(cell string) bool { return specialityOf(cell) != 0 }):
			l.mapping["speciality"] = column
		case !l.has("born") && is(looksLikeBirth):
			l.mapping["born"] = column
		case is(func(cell string) bool { return hasLetter(cell) && !hasDigit(cell) }):
			texts = append(texts, column)
		}
	}
	switch {
	case len(texts) > 1 && texts[1] == texts[0]+1 && mostly(body, texts[0], func(cell string) bool { return !strings.Contains(cell, " ") }):
		l.mapping["first_name"], l.mapping["last_name"] = texts[0], texts[1]
	case len(texts) > 0:
		l.mapping["name"] = texts[0]
	}
}

// mostly reports whether over half of a column's known cells fit.
func mostly(rows []sheet.Row, column int, fits func(cell string) bool) bool {
	balance := 0
	for _, row := range rows {
		if cell := row.Cell(column); isUnknown(cell) {
			continue
		} else if fits(cell) {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}

func hasDigit(text string) bool  { return strings.ContainsFunc(text, unicode.IsDigit) }
func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func startsAsNumber(cell string) bool { return strings.IndexAny(cell, "0123456789-") == 0 }
