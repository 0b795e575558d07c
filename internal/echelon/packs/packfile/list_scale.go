package packfile

import (
	"slices"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// studyRatings tells ratings out of 100 from marks and from points. A few numbers past 100 are ratings that are wrong.
func (l *listReader) studyRatings(list *Part, rows []sheet.Row) {
	var fields []string
	var headings strings.Builder
	for attribute := range pack.AttributeCount {
		if list.has(attribute.String()) {
			fields = append(fields, attribute.String())
			headings.WriteString(sheet.Fold(list.cell(list.Header(), attribute.String())) + " ")
		}
	}
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(headings.String(), word) })
	}
	const fewestPast100 = 3
	all := surveyOf(list, rows, fields...)
	arePoints := says("points", "pts", "onedayrace") || all.past100 >= fewestPast100 && 5*all.past100 > all.cells
	if !arePoints {
		l.list.OutOf = all.outOf()
	}
	for attribute := range pack.AttributeCount {
		l.list.Scored[attribute] = list.has(attribute.String()) && (arePoints || l.list.OutOf > 0)
	}
}

// survey sums up the numbers of some columns.
type survey struct {
	cells, past20, past100 int
	// highestMark is the highest number up to 20, in hundredths.
	highestMark  int64
	hasFractions bool
}

func surveyOf(list *Part, rows []sheet.Row, fields ...string) (s survey) {
	numbers := list.Numbers(nil, 0).Small()
	for _, field := range fields {
		for _, row := range rows {
			value, err := numbers.Hundredths(list.cell(row, field))
			if err != nil || value <= 0 {
				continue
			}
			s.cells++
			s.hasFractions = s.hasFractions || value%100 != 0
			switch {
			case value > 100_00:
				s.past100++
			case value > 20_00:
				s.past20++
			default:
				s.highestMark = max(s.highestMark, value)
			}
		}
	}
	return s
}

// outOf is the scale of marks, or zero if the numbers are not marks. One in twenty may be past it, and is then a fault.
func (s survey) outOf() int64 {
	if s.cells == 0 || 20*(s.past20+s.past100) > s.cells {
		return 0
	}
	if s.highestMark <= 1_00 && s.hasFractions {
		return 1
	}
	outOf := int64(5)
	for s.highestMark > outOf*100 {
		outOf *= 2
	}
	return outOf
}
