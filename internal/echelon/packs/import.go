package packs

import (
	"cmp"
	"maps"
	"path"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// Import is a list of riders on the host's own machine, with what the person chose. Every choice is optional.
type Import struct {
	File sheet.File
	// Sheet is the name of the list's sheet, in a workbook or a zip.
	Sheet string
	// Columns gives, by field, a column's heading or its number from 1. An empty one leaves the field unread.
	Columns  map[string]string
	Dates    sheet.DateOrder
	Settings map[string]string
	packfile.ListChoices
}

// Imported is the pack that a list gives.
type Imported struct {
	Pack   *pack.Pack
	Report *packfile.ListReport
	// LeftOut names the sheets that were not read.
	LeftOut []string
}

// Build makes a pack that can be drafted, or says what is wrong with the list.
func (i Import) Build() (imported Imported, err error) {
	source := packfile.NewSource([]sheet.File{i.File}, packfile.FolderLimits)
	source.DateOrder = i.Dates
	list, err := source.OnlyList(i.File.Name, i.Sheet)
	if err != nil {
		return imported, err
	}
	if err := list.MapByHeading(i.Columns); err != nil {
		return imported, err
	}
	imported.LeftOut = source.LeftOut()
	imported.Pack, imported.Report, err = source.BuildList(i.ListChoices, namedAfter(i.File.Name, i.Settings))
	if err != nil {
		return imported, err
	}
	if faults := Undraftable(imported.Pack); len(faults) > 0 {
		return imported, faults
	}
	return imported, nil
}

// namedAfter gives the settings an id and a name, unless they have them.
func namedAfter(file string, settings map[string]string) map[string]string {
	name := strings.TrimSuffix(file, path.Ext(file))
	named := map[string]string{"id": Slug(name), "name": cmp.Or(strings.TrimSpace(clip(name)), Slug(name))}
	maps.Copy(named, settings)
	return named
}
