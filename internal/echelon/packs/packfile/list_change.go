package packfile

import (
	"maps"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// change puts a person's values in the place of those invented, then of any.
func (b *builder) change(choices ListChoices, riders []pack.Rider, origins []generate.Origins, season int) {
	fill, edits := b.readChange("", choices.Fill, season), maps.Clone(choices.Edits)
	for i := range riders {
		rider := &riders[i]
		apply(&fill, rider, &origins[i], true)
		if values, edited := edits[rider.ID]; edited {
			// An id that many rows repeat must not multiply the work.
			delete(edits, rider.ID)
			apply(new(b.readChange(rider.Name, values, season)), rider, &origins[i], false)
		}
	}
}

// readChange reads values by field as one row. Its faults bear the rider's name in the place of a file's.
func (b *builder) readChange(name string, values map[string]string, season int) pack.Rider {
	part := &Part{Sheet: &sheet.Sheet{File: name, Separator: ';'}, Table: "change", layout: layout{mapping: Mapping{}}}
	var cells []string
	for column, field := range slices.Sorted(maps.Keys(values)) {
		part.mapping[field], cells = column, append(cells, sheet.Guard(sheet.Clean(values[field])))
		if !slices.Contains(ChangeableFields(), field) {
			b.faults = append(b.faults, newFault(name, 0, "", "unknownWord", field, strings.Join(ChangeableFields(), ", ")))
		}
	}
	r := b.newRowReader(part, []sheet.Row{{Cells: cells}})
	r.row = r.rows[0]
	delete(b.faulted, place{"change", 0, "born"})
	var change generate.Listed
	if cell := r.known("country"); cell != "" {
		change.Country = r.countryCode(cell)
	}
	r.readValues(&change)
	r.readRatings(&change.Ratings)
	r.checkBirth(&change, season)
	if change.BirthYear != 0 {
		change.Born = pack.NewDate(change.BirthYear, 7, 1)
	}
	return change.Rider
}

// ChangeableFields lists the fields that ListChoices may fill or edit.
func ChangeableFields() []string {
	return slices.DeleteFunc(Riders.Fields(), func(field string) bool { return field == "id" || field == "name" || field == "team" })
}

func apply(change, rider *pack.Rider, origins *generate.Origins, onlyInvented bool) {
	replace(change.Country, &rider.Country, &origins.Country, onlyInvented)
	replace(change.Born, &rider.Born, &origins.Born, onlyInvented)
	replace(change.HeightCm, &rider.HeightCm, &origins.Height, onlyInvented)
	replace(change.WeightKg, &rider.WeightKg, &origins.Weight, onlyInvented)
	replace(change.Salary, &rider.Salary, &origins.Salary, onlyInvented)
	for attribute, rating := range change.Ratings {
		replace(rating, &rider.Ratings[attribute], &origins.Ratings[attribute], onlyInvented)
	}
}

func replace[T comparable](change T, value *T, origin *generate.Origin, onlyInvented bool) {
	var unknown T
	if change != unknown && (*origin != "" || !onlyInvented) {
		*value, *origin = change, generate.FromChoice
	}
}
