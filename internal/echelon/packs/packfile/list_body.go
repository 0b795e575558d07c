package packfile

import (
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

var summaryWords = strings.Fields("total totals totaux totalgeneral grandtotal subtotal soustotal sum somme summe gesamt totaal totale average mean moyenne")

// listBody sorts a list's rows into riders and the rest.
type listBody struct {
	riders []sheet.Row
	// skipped are the rows that say something and are neither riders nor known headings.
	skipped []sheet.Row
	// teams gives, by a rider's line, the team whose name heads his group of rows.
	teams map[int]string
}

func (p *Part) listBody() (body listBody) {
	header, start := p.Header(), min(p.header+1, len(p.Rows))
	body.skipped = slices.Clone(p.Rows[:start])
	if start > 0 && !p.unheaded {
		body.skipped = body.skipped[:start-1]
	}
	units, hasUnits := p.units()
	for _, row := range p.Rows[start:] {
		switch {
		case slices.Equal(row.Cells, header.Cells), !slices.ContainsFunc(row.Cells, func(cell string) bool { return hasLetter(cell) || hasDigit(cell) }):
			// A list pasted page by page repeats its header, and a typed one has lines of dashes.
		case hasUnits && row.Line == units.Line, p.isSummary(row), isRemark(row):
			body.skipped = append(body.skipped, row)
		default:
			body.riders = append(body.riders, row)
		}
	}
	if !p.has("team") && areGrouped(body.riders) {
		body.group()
	}
	return body
}

// isSummary goes by the rider's name if there is one, since a team may be called Total.
func (p *Part) isSummary(row sheet.Row) bool {
	label := p.cell(row, "first_name") + p.cell(row, "name") + p.cell(row, "last_name")
	if !hasLetter(label) {
		label = firstFilled(row)
	}
	return slices.Contains(summaryWords, sheet.Fold(label)) && p.cell(row, "country") == ""
}

// isRemark reports whether the row is a text such as "Source: the club's site".
func isRemark(row sheet.Row) bool {
	label, _, labelled := strings.Cut(firstFilled(row), ":")
	return labelled && isLone(row) && slices.Contains([]string{"source", "sources", "note", "notes", "nb", "http", "https"}, sheet.Fold(label))
}

// areGrouped recognises a start list: each team's name alone on its row, over the fuller rows of its riders.
func areGrouped(rows []sheet.Row) bool {
	const fewestGroups, fewestRiders = 2, 4
	groups, riders := 0, fewestRiders
	for _, row := range rows {
		switch {
		case !isLone(row) && groups > 0:
			riders++
		case !isLone(row), riders < fewestRiders:
			return false
		default:
			groups, riders = groups+1, 0
		}
	}
	return groups >= fewestGroups && riders >= fewestRiders
}

func (b *listBody) group() {
	rows, team := b.riders, ""
	b.riders, b.teams = nil, map[int]string{}
	for _, row := range rows {
		if isLone(row) {
			team, b.skipped = sheet.Unguard(firstFilled(row)), append(b.skipped, row)
		} else {
			b.riders, b.teams[row.Line] = append(b.riders, row), team
		}
	}
	slices.SortFunc(b.skipped, func(x, y sheet.Row) int { return x.Line - y.Line })
}

func isFilled(cell string) bool { return cell != "" }

func firstFilled(row sheet.Row) string { return row.Cell(slices.IndexFunc(row.Cells, isFilled)) }

func isLone(row sheet.Row) bool {
	return !slices.ContainsFunc(row.Cells[slices.IndexFunc(row.Cells, isFilled)+1:], isFilled)
}
