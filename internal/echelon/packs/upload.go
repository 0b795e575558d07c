package packs

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// The limits of an upload. World 2026 is a tenth to a third of each.
const (
	MaxUploadBytes = 4 << 20
	MaxUploadFiles = 8

	maxUploadTeams = 1000
	maxUploadRaces = 600
	// maxRiderDays bounds the work of a season: stages × teams × starters, over all races.
	maxRiderDays = 400_000
	// maxCandidates bounds the work of choosing starters: teams × the largest squad, over all races.
	maxCandidates = 1_000_000
	// maxStoredBytes bounds what the upload, and each draft's copy of it, takes in the database.
	maxStoredBytes = 1_500_000
)

var uploadLimits = packfile.Limits{Bytes: 24 << 20, Text: 6 << 20, Cells: 600_000, Rows: 10_000}

// ErrBadChoices refuses an upload for a reason that is no fault of its files.
var ErrBadChoices = fault.Invalid("badPackChoices", "the choices do not fit the files: {detail}")

// Upload is a set of files with what the person chose in the preview. Every choice is optional.
type Upload struct {
	Files []sheet.File `json:"-"`
	// Base is the key of the pack that supplies what the files lack. Left out, it is "default" if
	// they lack a table. Empty, there is none, and a list of riders gets teams and races that fit it.
	Base *string `json:"base"`
	// Fit gives a list no base unless one is chosen. Without it, that holds only for a list that lacks
	// a column or names teams of its own.
	Fit bool `json:"fit"`
	packfile.ListChoices
	// ReplaceRiders drops the base's riders, which are otherwise kept beside those of the files.
	ReplaceRiders bool            `json:"replace_riders"`
	Dates         sheet.DateOrder `json:"dates"`
	// Settings replace those of the files, key by key.
	Settings map[string]string `json:"settings"`
	// Sheets is indexed like the preview's.
	Sheets map[int]SheetChoice `json:"sheets"`
}

// SheetChoice says what a sheet is. Without Columns they are guessed; an empty Table leaves the sheet out.
type SheetChoice struct {
	Table   packfile.Table   `json:"table" doc:"Empty for a sheet that is left out."`
	Columns packfile.Mapping `json:"columns"`
}

// Preview is how an upload was understood, and the pack or the faults that it gives.
type Preview struct {
	Sheets   []SheetPreview    `json:"sheets"`
	Base     string            `json:"base"`
	Settings map[string]string `json:"settings"`
	Faults   packfile.Faults   `json:"faults"`
	// List is set when the files are a list of riders, whose rows could be read.
	List *packfile.ListReport `json:"list,omitempty"`
	// Entry is nil while there are faults, and has no key until the pack is added.
	Entry *Entry `json:"entry"`

	Pack *pack.Pack `json:"-"`
}

// SheetPreview is the top of one sheet.
type SheetPreview struct {
	SheetChoice
	File        string     `json:"file"`
	Header      []string   `json:"header"`
	Samples     [][]string `json:"samples"`
	Rows        int        `json:"rows"`
	Fields      []string   `json:"fields,omitempty" doc:"The fields that its columns can give."`
	NamesKeysOf string     `json:"names_keys_of,omitempty" doc:"team or country, for a sheet that only gives the names of a list's keys."`
}

// Preview reads an upload and stores nothing.
func (c *Catalogue) Preview(ctx context.Context, owner account.ID, upload Upload) (Preview, error) {
	done, err := c.AwaitTurn(ctx)
	if err != nil {
		return Preview{}, err
	}
	defer done()

	source := packfile.NewSource(upload.Files, uploadLimits)
	if err := upload.chooseTables(source); err != nil {
		return Preview{}, err
	}
	list := source.FindList(func(index int) bool { _, chosen := upload.Sheets[index]; return chosen })
	upload.chooseColumns(source, nil)
	preview := Preview{Base: upload.base(source, list)}
	if list != nil {
		source.UseAsList(list)
		upload.chooseColumns(source, list)
	}
	preview.Sheets = previewSheets(source)
	if preview.Base != "" {
		source.Base, err = c.Get(ctx, owner, preview.Base)
		if err != nil {
			return Preview{}, err
		}
	}
	unrecognised := source.Settings == nil && !slices.ContainsFunc(source.Sheets, func(part *packfile.Part) bool { return part.Table != "" })
	var built *pack.Pack
	if list != nil {
		built, preview.List, err = source.BuildList(upload.ListChoices, namedAfter(upload.Files[0].Name, upload.Settings))
	} else {
		upload.applySettings(source)
		built, err = source.Build()
	}
	preview.Settings = source.Settings.Values

	switch faults, refused := errors.AsType[packfile.Faults](err); {
	case refused:
		preview.Faults = append(upload.undecided(source), faults...)
	case err != nil:
		return Preview{}, err
	case unrecognised:
		// All that was built is the base, which is not what the person sent.
		preview.Faults = packfile.Faults{{Code: "noTable", Count: 1, Cause: "no sheet reads as teams, riders or races: say which table each one is"}}
	default:
		preview.Faults = append(upload.undecided(source), unplayable(built)...)
	}
	if len(preview.Faults) == 0 {
		preview.Faults = append(preview.Faults, Undraftable(built)...)
	}
	if len(preview.Faults) == 0 {
		preview.Pack, preview.Entry = built, new(entryOf("", built, Uploaded))
	}
	return preview, nil
}

// undecided refuses the sheets that are left out, unless the person chose so. The base would take
// their place, and the pack would look whole.
func (u Upload) undecided(source *packfile.Source) packfile.Faults {
	faults := packfile.Faults{}
	for index, part := range source.Sheets {
		if _, chosen := u.Sheets[index]; part.LeftOut() && !chosen {
			faults = append(faults, packfile.Fault{File: part.File, Code: "unusedSheet", Count: 1, Cause: "the sheet is not used: say which table it is, or leave it out"})
		}
	}
	return faults
}

func (u Upload) chooseTables(source *packfile.Source) error {
	if u.Dates != "" && u.Dates != sheet.DayFirst && u.Dates != sheet.MonthFirst {
		return ErrBadChoices.With("detail", "dates")
	}
	source.DateOrder, source.KeepBaseRiders = u.Dates, !u.ReplaceRiders
	for index, choice := range u.Sheets {
		if index < 0 || index >= len(source.Sheets) || choice.Table != "" && choice.Table.Fields() == nil {
			return ErrBadChoices.With("detail", "sheets."+strconv.Itoa(index))
		}
		source.Sheets[index].Use(choice.Table)
	}
	return nil
}

func (u Upload) chooseColumns(source *packfile.Source, list *packfile.Part) {
	for index, part := range source.Sheets {
		columns := maps.Clone(u.Sheets[index].Columns)
		if columns != nil {
			maps.DeleteFunc(columns, func(field string, column int) bool { return column < 0 || !slices.Contains(part.Fields(), field) })
			part.Map(columns)
			continue
		}
		// A list that a person typed seldom has ids, and the names serve as well.
		name, named := part.Mapping()["name"]
		if _, identified := part.Mapping()["id"]; named && !identified && part != list {
			part.Mapping()["id"] = name
		}
	}
}

func (u Upload) base(source *packfile.Source, list *packfile.Part) string {
	if u.Base != nil {
		return *u.Base
	}
	if list != nil && (u.Fit || !list.FitsInto(generate.Default())) {
		return ""
	}
	for _, table := range packfile.Tables() {
		if table != packfile.Routes && !slices.ContainsFunc(source.Sheets, func(part *packfile.Part) bool { return part.Table == table }) {
			return "default"
		}
	}
	return ""
}

// applySettings gives the source its settings: the form's, over the files', or else over a shipped pack's.
func (u Upload) applySettings(source *packfile.Source) {
	if source.Settings == nil {
		model := source.Base
		if model == nil {
			model = generate.World()
		}
		source.Settings = packfile.SettingsOf(model)
		source.Settings.File = ""
		if len(u.Files) > 0 {
			maps.Copy(source.Settings.Values, namedAfter(u.Files[0].Name, nil))
		}
	}
	for _, key := range packfile.SettingKeys() {
		if value, set := u.Settings[key]; set {
			source.Settings.Values[key] = value
		}
	}
}

func previewSheets(source *packfile.Source) []SheetPreview {
	const samples, widest = 3, 100
	top := func(row sheet.Row) []string {
		cells := make([]string, min(len(row.Cells), widest))
		for i := range cells {
			cells[i] = clip(row.Cells[i])
		}
		return cells
	}
	previews := make([]SheetPreview, len(source.Sheets))
	for i, part := range source.Sheets {
		body := part.Body()
		previews[i] = SheetPreview{
			SheetChoice: SheetChoice{Table: part.Table, Columns: part.Mapping()},
			File:        part.File, Header: top(part.Header()), Samples: [][]string{}, Rows: len(body),
			Fields: part.Fields(), NamesKeysOf: part.NamesKeysOf,
		}
		for _, row := range body[:min(len(body), samples)] {
			previews[i].Samples = append(previews[i].Samples, top(row))
		}
	}
	return previews
}

func clip(text string) string {
	const longest = 60
	return strings.ToValidUTF8(text[:min(len(text), longest)], "")
}
