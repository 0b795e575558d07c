package packfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// ListChoices are what a person changes in the pack that a list gives. All are optional.
type ListChoices struct {
	// Seed decides all that is drawn. Zero stands for 1.
	Seed uint32 `json:"seed"`
	// Teams is how many there are. Zero fits them to the list.
	Teams int `json:"teams"`
	// Fill gives, by field, one value for all the riders who lack theirs.
	Fill map[string]string `json:"fill"`
	// Edits gives values by rider's id, then by field.
	Edits map[string]map[string]string `json:"edits"`
	// Find keeps, in the report, the riders whose name holds this text.
	Find string `json:"find"`
}

// BuildList makes a pack of the sheet given to UseAsList. Its riders join the Base if there is one, and
// otherwise get teams and races that fit them. The settings, which must give an id and a name, replace
// those of that pack, and the source's Settings are then the result.
//
// The error is of type Faults. The report comes with it, as long as the rows could be read.
func (s *Source) BuildList(choices ListChoices, settings map[string]string) (*pack.Pack, *ListReport, error) {
	b, part := s.newBuilder(), s.Sheets[slices.IndexFunc(s.Sheets, func(part *Part) bool { return part.isList })]
	season := wished(settings["season"], 1900, 2200)
	if s.Base != nil {
		season = cmp.Or(season, s.Base.Season)
	}
	// Years of two digits are read before the season is fitted to them.
	b.pack.Season = cmp.Or(season, generate.Default().Season)
	reader := s.newListReader(part)
	list := &reader.list
	list.Riders = readTable(b, Riders, reader.read)
	if len(list.Riders) == 0 {
		s.Settings = &Settings{Values: settings}
		return nil, nil, b.faults.grouped()
	}
	season = cmp.Or(season, list.Season())
	b.checkBirths(list.Riders, season)

	seed := uint64(cmp.Or(choices.Seed, 1))
	riders, origins := list.Complete(seed, season, s.Base)
	b.change(choices, riders, origins, season)
	model := s.Base
	if model == nil {
		b.pack = generate.Around(riders, b.wishes(choices, settings, seed, season))
		model = b.pack
	} else {
		b.pack.Riders = joining(s.Base, riders)
	}
	s.Settings = s.listSettings(model, settings)
	b.settings(s.Settings)
	if s.Base != nil {
		b.completeFrom(s.Base)
	}
	report := s.reportOn(part, b.pack, riders, origins, choices.Find)
	built, err := b.finish()
	return built, report, err
}

// wished reads a setting ahead of its check, which reports what is wrong with it. It gives zero for that.
func wished(text string, least, most int) int {
	value, err := new(sheet.Sheet).Numbers(nil, 0).Whole(sheet.Clean(text))
	if err != nil || value < least || value > most {
		return 0
	}
	return value
}

func (b *builder) wishes(choices ListChoices, settings map[string]string, seed uint64, season int) generate.Wishes {
	wishes := generate.Wishes{Seed: seed, Season: season, Teams: choices.Teams}
	if choices.Teams != 0 && (choices.Teams < generate.FewestTeams || choices.Teams > generate.MostTeams) {
		b.faults = append(b.faults, newFault("", 0, "teams", "outOfRange", strconv.Itoa(choices.Teams), fmt.Sprint(generate.FewestTeams, " … ", generate.MostTeams)))
		wishes.Teams = 0
	}
	for division := range pack.DivisionCount {
		wishes.Rounds[division] = wished(settings[roundsKey(division, "rounds")], 1, 100)
	}
	return wishes
}

// listSettings leaves out the rounds of a division that a fitted pack has lost since they were chosen.
func (s *Source) listSettings(model *pack.Pack, chosen map[string]string) *Settings {
	settings := SettingsOf(model)
	settings.File = ""
	for _, key := range SettingKeys() {
		_, modelled := settings.Values[key]
		if value, set := chosen[key]; set && (modelled || s.Base != nil || !strings.HasPrefix(key, "divisions.")) {
			settings.Values[key] = value
		}
	}
	return settings
}

// checkBirths refuses a year as it was written, before it is given a day.
func (b *builder) checkBirths(riders []generate.Listed, season int) {
	r := b.readers[string(Riders)]
	for r.index, r.row = range r.rows {
		r.checkBirth(&riders[r.index], season)
	}
}

func (r *rowReader) checkBirth(rider *generate.Listed, season int) {
	if oldest, youngest := season-100, season-11; rider.BirthYear != 0 && (rider.BirthYear < oldest || rider.BirthYear > youngest) {
		r.fault("born", "outOfRange", strconv.Itoa(rider.BirthYear), fmt.Sprint(oldest, " … ", youngest))
		rider.BirthYear = 0
	}
}

// joining gives the riders the base's teams that they name, by id or by name. The others become free agents.
func joining(base *pack.Pack, riders []pack.Rider) []pack.Rider {
	ids := map[string]string{}
	for _, team := range base.Teams {
		ids[sheet.Fold(team.Name)], ids[team.ID] = team.ID, team.ID
	}
	delete(ids, "")
	joined := slices.Clone(riders)
	for i, rider := range joined {
		joined[i].Team = cmp.Or(ids[rider.Team], ids[sheet.Fold(rider.Team)])
	}
	return joined
}
