package packfile

import (
	"maps"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// FindList gives the sheet to read as a list of riders. It is nil if there is none, or if the files hold
// other parts of a pack. The sheets that are settled keep their table.
func (s *Source) FindList(settled func(index int) bool) *Part {
	var riders *Part
	var candidates []*Part
	for index, part := range s.Sheets {
		_, funded := part.mapping["budget"]
		switch {
		case part.Table == Riders && riders == nil:
			riders = part
		case part.Table == Riders, part.Table == "" && settled(index):
		case part.Table == "", part.Table == Teams && !funded && !settled(index):
			candidates = append(candidates, part)
		default:
			return nil
		}
	}
	if s.Settings != nil {
		return nil
	}
	if riders == nil {
		return likeliestList(slices.DeleteFunc(candidates, func(part *Part) bool { return part.named }))
	}
	return riders
}

// likeliestList prefers a heading for names, then more rows.
func likeliestList(parts []*Part) (best *Part) {
	bestScore := 0
	for _, part := range parts {
		found := findListLayout(part.Sheet)
		if !found.hasNames() {
			continue
		}
		score := len(part.Rows)
		if lookupField(part.Name) == "" {
			score += 2 * pack.MaxRiders
		}
		if headed := findListHeader(part.Sheet); headed.hasNames() {
			score += pack.MaxRiders
		}
		if score > bestScore {
			best, bestScore = part, score
		}
	}
	return best
}

// UseAsList takes the sheet as a list of riders and guesses its columns again. A sheet of teams or countries
// beside it then serves only to name the list's keys.
func (s *Source) UseAsList(list *Part) {
	list.Table, list.isList, list.layout = Riders, true, findListLayout(list.Sheet)
	if len(list.Header().Cells) == 1 && list.Separator == ',' {
		// Under a lone heading, the comma of "Verrin, Aldo" separates no columns.
		for i, row := range list.Rows {
			list.Rows[i].Cells = []string{strings.TrimRight(strings.Join(row.Cells, ", "), ", ")}
		}
	}
	for _, part := range s.Sheets {
		if part != list && part.Table != Riders {
			part.Use("")
			if field := lookupField(part.Name); field != "" && part.namesKeysIn(list, field) {
				part.NamesKeysOf = field
			}
		}
	}
}

func (p *Part) namesKeysIn(list *Part, field string) bool {
	names := p.namesByKey()
	return list.has(field) && mostly(list.Body(), list.mapping[field], func(key string) bool { return names[key] != "" })
}

// FitsInto reports whether the sheet is a whole table of riders that names no team but the pack's. It may lack ids.
func (p *Part) FitsInto(base *pack.Pack) bool {
	teams := map[string]bool{"": true}
	for _, team := range base.Teams {
		teams[team.ID] = true
	}
	lacks := func(field string) bool { return !p.has(field) && field != "id" && field != "team" }
	return p.Table == Riders && !slices.ContainsFunc(Riders.Fields(), lacks) &&
		!slices.ContainsFunc(p.Body(), func(row sheet.Row) bool { return !teams[p.cell(row, "team")] })
}

// lookupField says whose keys a sheet of that name could give the names of.
func lookupField(name string) string {
	folded := sheet.Fold(name)
	for _, prefix := range []string{"dyn", "sta"} {
		folded = strings.TrimPrefix(folded, prefix)
	}
	switch {
	case slices.Contains([]string{"team", "teams", "equipes", "clubs"}, folded):
		return "team"
	case slices.Contains([]string{"country", "countries", "nations", "nationalities", "pays"}, folded):
		return "country"
	default:
		return ""
	}
}

// namesByKey reads a sheet whose first column is a key. The names are under a heading that says so, or else next.
func (p *Part) namesByKey() map[string]string {
	names := map[string]string{}
	if len(p.Rows) == 0 {
		return names
	}
	column := slices.IndexFunc(p.Rows[0].Cells, func(cell string) bool {
		folded := sheet.Fold(cell)
		return strings.HasSuffix(folded, "name") || strings.HasPrefix(folded, "nom")
	})
	for _, row := range p.Rows {
		names[row.Cell(0)] = sheet.Unguard(row.Cell(max(column, 1)))
	}
	return names
}

// OnlyList uses the sheet of that name as a list, or the likeliest if the name is empty, and leaves all else out.
func (s *Source) OnlyList(file, name string) (*Part, error) {
	if len(s.faults) > 0 {
		return nil, s.faults.grouped()
	}
	var names []string
	var list *Part
	for _, part := range s.Sheets {
		names = append(names, part.Name)
		if list == nil && (name == "" && part.Table == Riders || name != "" && sheet.Fold(name) == sheet.Fold(part.Name)) {
			list = part
		}
	}
	if list == nil && name != "" {
		return nil, Faults{newFault(file, 0, "", "unknownWord", name, strings.Join(names, ", "))}
	}
	if list == nil {
		list = likeliestList(s.Sheets)
	}
	if list == nil && len(s.Sheets) != 1 {
		return nil, Faults{newFault(file, 0, "", "noNames", "", "")}
	} else if list == nil {
		list = s.Sheets[0]
	}
	for _, part := range s.Sheets {
		part.Table = ""
	}
	s.UseAsList(list)
	return list, nil
}

// MapByHeading gives fields their columns, by heading or by number from 1. An empty heading leaves a field unread.
func (p *Part) MapByHeading(columns map[string]string) error {
	header := p.Header().Cells
	for _, field := range slices.Sorted(maps.Keys(columns)) {
		heading := columns[field]
		column := slices.IndexFunc(header, func(cell string) bool { return sheet.Fold(cell) == sheet.Fold(heading) })
		if number := wished(heading, 1, len(header)); number > 0 && column < 0 {
			column = number - 1
		}
		delete(p.twins, field)
		switch {
		case !slices.Contains(ListFields(), field):
			return Faults{newFault("", 0, "", "unknownWord", field, strings.Join(ListFields(), ", "))}
		case heading == "":
			delete(p.mapping, field)
		case column < 0:
			return Faults{newFault(p.File, p.Header().Line, field, "unknownWord", heading, plaintext.Shorten(strings.Join(header, ", ")))}
		default:
			maps.DeleteFunc(p.mapping, func(_ string, guessed int) bool { return guessed == column })
			p.mapping[field] = column
		}
	}
	return nil
}
