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

// widestGuessed is how many columns are tried by their content.
const widestGuessed = 30

func (l layout) has(field string) bool {
	_, mapped := l.mapping[field]
	return mapped
}

func (l layout) hasNames() bool { return l.has("name") || l.has("first_name") || l.has("last_name") }

func findListLayout(s *sheet.Sheet) layout {
	found := findListHeader(s)
	const sampled = 200
	switch sample := s.Rows[:min(len(s.Rows), sampled)]; {
	case len(found.mapping) == 0:
		found.header, found.unheaded = countTitles(sample)-1, true
	case len(sample[found.header].Cells) == 1 && startsWithRider(sample[found.header+1:]):
		// "Riders" over rows of several columns is a title.
		found.mapping, found.unheaded = Mapping{}, true
	}
	body := s.Rows[found.header+1:]
	body = body[:min(len(body), sampled)]
	// These headings also stand over other things, such as a licence's level.
	for field, fits := range map[string]func(string) bool{
		"speciality": isSpeciality,
		"overall":    startsAsNumber, "points": startsAsNumber, "price": hasDigit, "rank": hasDigit,
	} {
		if found.has(field) && !mostly(body, found.mapping[field], fits) {
			delete(found.mapping, field)
			delete(found.twins, field)
		}
	}
	if !found.hasNames() {
		found.guessByContent(body)
	}
	found.heedUnits(s, body)
	return found
}

// heedUnits reads a unit that is on its own row, or in the cells, as if it were in the heading.
func (l layout) heedUnits(s *sheet.Sheet, body []sheet.Row) {
	units, found := (&Part{Sheet: s, layout: l}).units()
	if !found {
		units = sheet.Row{}
	}
	for _, field := range []string{"height_cm", "weight_kg", "salary"} {
		column, mapped := l.mapping[field]
		match, known := matchListHeading(field + " (" + units.Cell(column) + ")")
		isPrice := match.field == "price" || field == "salary" && mostly(body, column, hasOtherCurrency)
		if !mapped || known && !isPrice {
			continue
		}
		delete(l.mapping, field)
		delete(l.twins, field)
		if isPrice && !l.has("price") {
			l.mapping["price"] = column
		}
	}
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

// countTitles counts the titles and unknown headings above the first rider, by how they differ from the rows that follow.
func countTitles(rows []sheet.Row) (count int) {
	const most, compared = 5, 9
	columns := layout{mapping: Mapping{}}
	columns.guessByContent(rows[min(most, len(rows)/2):])
	for count < min(most, len(rows)-1) {
		next := rows[count+1 : min(len(rows), count+1+compared)]
		if columns.confirmsRider(rows[count]) || !columns.isTitle(rows[count], next, count == 0) {
			break
		}
		count++
	}
	return count
}

func startsWithRider(rows []sheet.Row) bool {
	columns := layout{mapping: Mapping{}}
	columns.guessByContent(rows)
	return len(rows) > 0 && columns.confirmsRider(rows[0])
}

// confirmsRider reports whether the row has a country, a birth or a speciality where the others have theirs.
func (l layout) confirmsRider(row sheet.Row) bool {
	holds := func(field string, fits func(string) bool) bool {
		return l.has(field) && fits(row.Cell(l.mapping[field]))
	}
	return holds("country", isCountry) || holds("born", looksLikeBirth) || holds("speciality", isSpeciality)
}

// isTitle reports whether the row stands apart, or is unlike all the next: by its digits, or as one word over full names.
func (l layout) isTitle(row sheet.Row, next []sheet.Row, isFirst bool) bool {
	if isFirst && len(next) > 1 && next[0].Line-row.Line > next[1].Line-next[0].Line {
		return true
	}
	for column, cell := range row.Cells[:min(len(row.Cells), widestGuessed)] {
		allAre := func(want bool, is func(string) bool) bool {
			return !slices.ContainsFunc(next, func(other sheet.Row) bool { return is(other.Cell(column)) != want })
		}
		isName := l.has("name") && column == l.mapping["name"]
		switch {
		case isUnknown(cell):
		case isLone(row) && hasDigit(withoutItemMark(cell)) && mostly(next, column, isText),
			!hasDigit(cell) && allAre(true, hasDigit),
			isName && isOneWord(cell) && allAre(false, isOneWord) && (isLone(row) || len(next) > 1):
			return true
		}
	}
	return false
}

// guessByContent finds the names, and the countries, specialities and births, in columns whose headings do not tell.
func (l layout) guessByContent(body []sheet.Row) {
	taken := slices.Collect(maps.Values(l.mapping))
	var texts []int
	for column := range widestGuessed {
		is := func(fits func(string) bool) bool { return mostly(body, column, fits) }
		switch {
		case slices.Contains(taken, column):
		case !l.has("speciality") && len(texts) > 0 && is(isSpeciality):
			l.mapping["speciality"] = column
		case !l.has("country") && is(isCountry):
			l.mapping["country"] = column
		case !l.has("born") && is(looksLikeBirth):
			l.mapping["born"] = column
		case is(isText):
			texts = append(texts, column)
		}
	}
	// A column that repeats itself holds teams or categories.
	if varied := slices.DeleteFunc(slices.Clone(texts), func(column int) bool { return repeats(body, column) }); len(varied) > 0 {
		texts = varied
	}
	switch {
	case len(texts) > 1 && texts[1] == texts[0]+1 && holdsPartOfNames(body, texts[0]):
		l.mapping["first_name"], l.mapping["last_name"] = texts[0], texts[1]
	case len(texts) > 0:
		l.mapping["name"] = texts[0]
	}
}

// repeats reports whether a column of four cells or more has a third as many values, or two.
func repeats(rows []sheet.Row, column int) bool {
	values, cells := map[string]bool{}, 0
	for _, row := range rows {
		if cell := row.Cell(column); cell != "" {
			values[cell], cells = true, cells+1
		}
	}
	return cells >= 4 && len(values) <= max(cells/3, 2)
}

// holdsPartOfNames asks that only half be single words, since many a surname is like "Van Dalen".
func holdsPartOfNames(rows []sheet.Row, column int) bool {
	return !mostly(rows, column, func(cell string) bool { return !isOneWord(withoutItemMark(cell)) })
}

func isOneWord(cell string) bool    { return !strings.Contains(cell, " ") }
func isText(cell string) bool       { return hasLetter(cell) && !hasDigit(withoutItemMark(cell)) }
func isSpeciality(cell string) bool { return specialityOf(cell) != 0 }

// isCountry is stricter than a column of countries, which would take Jo, Ben and Jr. for codes.
func isCountry(cell string) bool {
	const longestCode = 3
	_, known := country.Code(cell)
	_, named := country.Named(cell)
	isOneCase := cell == strings.ToUpper(cell) || cell == strings.ToLower(cell)
	if len(sheet.Fold(cell)) <= longestCode {
		return isOneCase && (named || known && len(sheet.Fold(cell)) < longestCode)
	}
	return known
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
