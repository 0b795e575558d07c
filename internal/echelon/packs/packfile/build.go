package packfile

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

const settingsFile = "pack.toml"

// place is a cell as package pack names it.
type place struct {
	table string
	row   int
	field string
}

type builder struct {
	source *Source
	pack   *pack.Pack
	faults Faults

	settingsFile string
	settingLines map[string]int
	readers      map[string]*rowReader
	// unread holds the tables, and the columns as "table.field", whose absence is already a fault.
	unread  map[string]bool
	faulted map[place]bool
}

func (s *Source) newBuilder() *builder {
	return &builder{
		source: s, pack: new(pack.Pack), faults: slices.Clone(s.faults),
		readers: map[string]*rowReader{}, unread: map[string]bool{}, faulted: map[place]bool{},
	}
}

// Build gives the pack, or Faults that list everything wrong with the files.
func (s *Source) Build() (*pack.Pack, error) {
	b := s.newBuilder()
	switch {
	case s.Settings != nil:
		b.settings(s.Settings)
	case s.Base != nil:
		b.settings(SettingsOf(s.Base))
	default:
		b.missing("pack", settingsFile)
	}
	b.pack.Teams, b.pack.Riders, b.pack.Races = readTable(b, Teams, readTeam), readTable(b, Riders, readRider), readTable(b, Races, readRace)
	b.pack.Routes = readTable(b, Routes, readWaypoint)
	if s.Base != nil {
		b.completeFrom(s.Base)
	}
	return b.finish()
}

func (b *builder) finish() (*pack.Pack, error) {
	b.validate()
	if len(b.faults) == 0 {
		return b.pack.Canonical(), nil
	}
	return nil, b.faults.grouped()
}

// missing reports an absent file, unless a file that could not be opened may be the one.
func (b *builder) missing(table, file string) {
	b.unread[table] = true
	if len(b.source.faults) == 0 {
		b.faults = append(b.faults, newFault(file, 0, "", "missingFile", "", ""))
	}
}

func readTable[T any](b *builder, table Table, read func(*rowReader) T) []T {
	r := b.open(table)
	if r == nil {
		return nil
	}
	items, width := make([]T, 0, len(r.rows)), len(r.part.Header().Cells)
	for r.index, r.row = range r.rows {
		b.stopAtFaultLimit(r.part.File, r.row.Line)
		if b.unread["rest"] {
			return nil
		}
		// An unquoted separator shifts every cell after it, so the row's other faults would mislead.
		if r.part.Separator != 0 && len(r.row.Cells) > width && strings.Join(r.row.Cells[width:], "") != "" {
			before := len(b.faults)
			items = append(items, read(r))
			b.faults = b.faults[:before]
			r.fault("", "extraCells", strconv.Itoa(len(r.row.Cells)), strconv.Itoa(width))
			continue
		}
		items = append(items, read(r))
	}
	return items
}

// stopAtFaultLimit marks the rest as unread once there are too many faults, and says so once.
func (b *builder) stopAtFaultLimit(file string, line int) {
	if len(b.faults) >= MaxFaults && !b.unread["rest"] {
		b.unread["rest"] = true
		b.faults = append(b.faults, newFault(file, line, "", "tooManyFaults", "", strconv.Itoa(MaxFaults)))
	}
}

// open finds a table's sheet and checks its header.
func (b *builder) open(table Table) *rowReader {
	var part *Part
	for _, candidate := range b.source.Sheets {
		if candidate.Table == table && part != nil {
			b.faults = append(b.faults, newFault(candidate.File, 0, "", "twoSources", part.File, ""))
		} else if candidate.Table == table {
			part = candidate
		}
	}
	if part == nil {
		if b.source.Base == nil && table != Routes {
			b.missing(string(table), string(table)+".csv")
		}
		return nil
	}
	rows := part.Body()
	fault := func(field, code, value, want string) {
		b.faults = append(b.faults, newFault(part.File, part.Header().Line, field, code, value, want))
	}
	switch {
	case part.isList && !part.hasNames():
		fault("name", "noNames", "", "")
	case len(part.mapping) == 0:
		fault("", "noHeader", "", strings.Join(table.Fields(), ", "))
	case len(rows) == 0 && table == Routes:
		return nil
	case len(rows) == 0:
		fault("", "noRows", "", "")
	case len(rows) > b.source.limits.Rows:
		fault("", "tooManyRows", strconv.Itoa(len(rows)), strconv.Itoa(b.source.limits.Rows))
	default:
		for _, field := range part.Fields() {
			if column, mapped := part.mapping[field]; !mapped && !part.isList && !b.source.Optional(field) {
				fault(field, "missingColumn", "", "")
				b.unread[string(table)+"."+field] = true
			} else if twin, twice := part.twins[field]; twice {
				fault(field, "twoColumns", strconv.Itoa(twin+1), strconv.Itoa(column+1))
			}
		}
		b.checkUnits(part)
		b.readers[string(table)] = b.newRowReader(part, rows)
		return b.readers[string(table)]
	}
	b.unread[string(table)] = true
	return nil
}

// checkUnits refuses a row of units by which the amounts under it are not euros.
func (b *builder) checkUnits(part *Part) {
	units, found := part.units()
	for _, field := range []string{"budget", "salary"} {
		if unit := part.cell(units, field); found && isOtherMoney(unit) {
			b.faults = append(b.faults, newFault(part.File, units.Line, field, "notEuros", unit, ""))
		}
	}
}

// Optional reports whether a table may lack the field's column.
func (s *Source) Optional(field string) bool {
	return field == "focus" || field == "gradient" || field == "length_km" || field == "team" && s.Base != nil
}

func readTeam(r *rowReader) pack.Team {
	return pack.Team{
		ID: r.text("id"), Name: r.text("name"), Code: r.code("code"), Country: r.code("country"),
		Division: keyword(r, "division", r.required("division"), pack.Elite, pack.DivisionCount),
		Budget:   r.money("budget"),
		Focus:    keyword(r, "focus", r.cell("focus"), pack.FocusClassics, pack.FocusCount),
	}
}

func readRider(r *rowReader) pack.Rider {
	rider := pack.Rider{
		ID: r.text("id"), Name: r.text("name"), Country: r.code("country"), Born: r.date("born"),
		HeightCm: r.measure("height_cm", "cm"), WeightKg: r.measure("weight_kg", "kg"),
		Salary: r.money("salary"), Team: strings.Clone(r.cell("team")),
	}
	for attribute := range pack.AttributeCount {
		rider.Ratings[attribute] = r.rating(attribute.String())
	}
	return rider
}

func readRace(r *rowReader) pack.Race {
	return pack.Race{
		ID: r.text("id"), Name: r.text("name"), Date: r.date("date"), Divisions: keywords(r, "divisions", pack.DivisionCount),
		Starters: r.whole("starters"), Places: r.whole("places"), Stages: keywords(r, "stages", pack.TerrainCount),
	}
}

func readWaypoint(r *rowReader) pack.Waypoint {
	point := pack.Waypoint{
		Race: r.text("race"), Stage: r.whole("stage"), Kind: keyword(r, "kind", r.required("kind"), pack.Climb, pack.WaypointKindCount),
		Name: strings.Clone(r.cell("name")), At: r.kilometres("km"),
	}
	if r.isFaulted("kind") {
		// What the other cells must hold depends on the kind.
		r.silence("")
		return point
	}
	if point.Kind != pack.Finish || r.cell("length_km") != "" {
		point.Length = r.kilometres("length_km")
	}
	if point.Kind == pack.Climb || r.cell("gradient") != "" {
		point.Gradient = r.gradient("gradient")
	}
	return point
}

// completeFrom appends what the base supplies, after the files' rows so that their indexes hold.
func (b *builder) completeFrom(base *pack.Pack) {
	p := b.pack
	if b.readers[string(Teams)] == nil {
		p.Teams = base.Teams
	}
	if b.readers[string(Races)] == nil {
		// The calendar follows the season that the settings ask for.
		for _, race := range base.Races {
			year, month, day := race.Date.Civil()
			race.Date = pack.NewDate(year+p.Season-base.Season, month, day)
			p.Races = append(p.Races, race)
		}
		if b.readers[string(Routes)] == nil {
			p.Routes = base.Routes
		}
	}
	if b.readers[string(Riders)] != nil && !b.source.KeepBaseRiders {
		return
	}
	replaced, teams := map[string]bool{}, map[string]bool{}
	for _, rider := range p.Riders {
		replaced[rider.ID] = true
	}
	for _, team := range p.Teams {
		teams[team.ID] = true
	}
	for _, rider := range base.Riders {
		if !teams[rider.Team] {
			rider.Team = ""
		}
		if !replaced[rider.ID] {
			p.Riders = append(p.Riders, rider)
		}
	}
}

// validate places the pack's own faults in the files, but for those that follow from one already reported.
func (b *builder) validate() {
	if b.unread["rest"] {
		return
	}
	faults, _ := errors.AsType[pack.Faults](b.pack.Validate())
	seasonKnown := !b.unread["pack"] && !slices.ContainsFunc(faults, func(f pack.Fault) bool { return f.Field == "season" })
	firstLines := map[place]map[string]int{}
	for _, f := range faults {
		switch {
		case b.unread[f.Table], b.unread[f.Table+"."+f.Field], b.faulted[place{f.Table, f.Row, f.Field}], b.faulted[place{f.Table, f.Row, ""}]:
			continue
		case f.Code == "unknownTeam" && (b.unread["teams"] || b.unread["teams.id"]):
			continue
		case f.Code == "unknownRace" && (b.unread["races"] || b.unread["races.id"]):
			continue
		case f.Code == "noRounds" && (!seasonKnown || b.unread["teams.division"]):
			continue
		case f.Table == "riders" && f.Field == "id" && b.madeFromName(f.Row):
			continue
		case (f.Field == "born" || f.Field == "date") && !seasonKnown:
			continue
		}
		file, line := b.locate(f)
		b.stopAtFaultLimit(file, line)
		if b.unread["rest"] {
			return
		}
		if r := b.readers[f.Table]; f.Code == "duplicate" && r != nil {
			column := place{table: f.Table, field: f.Field}
			if firstLines[column] == nil {
				firstLines[column] = r.firstLines(f.Field)
			}
			if first := firstLines[column][f.Value]; first > 0 && first < line {
				f.Code, f.Want = "duplicateOf", strconv.Itoa(first)
			}
		}
		b.faults = append(b.faults, newFault(file, line, f.Field, f.Code, f.Value, f.Want))
	}
}

// madeFromName reports whether a rider's id is his name, which has the same faults.
func (b *builder) madeFromName(row int) bool {
	r := b.readers[string(Riders)]
	return r != nil && r.part.isList && row < len(r.rows) && isUnknown(r.part.cell(r.rows[row], "id")) && r.part.cell(r.rows[row], "id") != "0"
}

func (b *builder) locate(f pack.Fault) (file string, line int) {
	r := b.readers[f.Table]
	switch {
	case f.Table == "pack":
		return b.settingsFile, b.settingLines[f.Field]
	case (r == nil || f.Row >= len(r.rows)) && b.source.Base == nil:
		return f.Table, 0
	case r == nil || f.Row >= len(r.rows):
		return b.source.Base.ID + " › " + f.Table, 0
	case f.Row < 0:
		return r.part.File, 0
	default:
		return r.part.File, r.rows[f.Row].Line
	}
}

func (r *rowReader) firstLines(field string) map[string]int {
	lines := map[string]int{}
	for _, row := range slices.Backward(r.rows) {
		lines[sheet.Unguard(r.part.cell(row, field))] = row.Line
	}
	return lines
}
