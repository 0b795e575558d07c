package pack

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits of a pack. With them, no sum of money nears the range of Cents.
const (
	maxTeams  = 10_000
	MaxRiders = 200_000
	maxRaces  = 5_000

	maxIDLength   = 64
	maxNameLength = 100
	maxRounds     = 100
	maxStarters   = 30
	maxStages     = 40
	maxMoney      = 10_000_000_000 * Euro
	foundedPrefix = "fondee-"
)

// Validate returns nil, or Faults that list everything wrong with the pack.
func (p *Pack) Validate() error { return p.validate(math.MaxInt) }

// validate stops at that many faults.
func (p *Pack) validate(most int) error {
	v := &validator{pack: p, most: most}
	v.settings()
	teams := v.teams()
	v.riders(teams)
	v.races()
	v.routes()
	if len(v.faults) > 0 {
		return v.faults
	}
	return nil
}

type validator struct {
	pack   *Pack
	table  string
	row    int
	faults Faults
	most   int
}

func (v *validator) full() bool { return len(v.faults) >= v.most }

func (v *validator) settings() {
	p := v.pack
	v.table, v.row = "pack", -1
	v.text("id", p.ID, maxIDLength)
	v.text("name", p.Name, maxNameLength)
	v.between("season", p.Season, 1900, 2200)
	v.known("invitations", p.Invitations, p.Invitations <= Open)
	v.money("salary_cap", p.SalaryCap, 0)
	for division := range DivisionCount {
		rounds, prefix := p.Rounds[division], "divisions."+division.String()+"."
		if rounds != (Rounds{}) &&
			v.between(prefix+"min_rounds", rounds.Min, 1, maxRounds) &&
			v.between(prefix+"max_rounds", rounds.Max, rounds.Min, maxRounds) {
			v.between(prefix+"rounds", rounds.Default, rounds.Min, rounds.Max)
		}
	}
}

func (v *validator) teams() (ids map[string]bool) {
	v.count("teams", len(v.pack.Teams), maxTeams)
	ids, codes := make(map[string]bool, len(v.pack.Teams)), make(map[string]bool, len(v.pack.Teams))
	var reported [DivisionCount]bool
	for row, team := range v.pack.Teams {
		if v.full() {
			break
		}
		v.row = row
		v.identity(ids, team.ID, team.Name)
		if strings.HasPrefix(team.ID, foundedPrefix) {
			v.add("id", "reservedID", team.ID, foundedPrefix)
		}
		if spelt(team.Code, 4, true) {
			v.unique("code", codes, team.Code)
		} else {
			v.add("code", "badCode", team.Code, "")
		}
		v.country(team.Country)
		v.money("budget", team.Budget, Euro)
		v.known("focus", team.Focus, team.Focus < FocusCount)
		if v.known("division", team.Division, team.Division < DivisionCount) &&
			v.pack.Rounds[team.Division] == (Rounds{}) && !reported[team.Division] {
			reported[team.Division] = true
			v.add("division", "noRounds", team.Division.String(), "")
		}
	}
	return ids
}

func (v *validator) riders(teams map[string]bool) {
	v.count("riders", len(v.pack.Riders), MaxRiders)
	ids := make(map[string]bool, len(v.pack.Riders))
	oldest, youngest := NewDate(v.pack.Season-100, 1, 1), NewDate(v.pack.Season-10, 1, 1)
	for row := range v.pack.Riders {
		if v.full() {
			break
		}
		rider := &v.pack.Riders[row]
		v.row = row
		v.identity(ids, rider.ID, rider.Name)
		v.country(rider.Country)
		v.dated("born", rider.Born, oldest, youngest)
		v.between("height_cm", rider.HeightCm, 120, 230)
		v.between("weight_kg", rider.WeightKg, 30, 150)
		v.money("salary", rider.Salary, 0)
		if rider.Team != "" && !teams[rider.Team] {
			v.add("team", "unknownTeam", rider.Team, "")
		}
		for attribute, rating := range rider.Ratings {
			v.between(attributeNames.Texts[attribute], int(rating), 1, 100)
		}
	}
}

func (v *validator) races() {
	v.count("races", len(v.pack.Races), maxRaces)
	ids := make(map[string]bool, len(v.pack.Races))
	// A season may open in the autumn before its year, and a calendar may be a year out of date.
	earliest, latest := NewDate(v.pack.Season-1, 1, 1), NewDate(v.pack.Season+1, 12, 31)
	for row, race := range v.pack.Races {
		if v.full() {
			break
		}
		v.row = row
		v.identity(ids, race.ID, race.Name)
		v.dated("date", race.Date, earliest, latest)
		v.between("places", race.Places, 1, maxTeams)
		startersFit := v.between("starters", race.Starters, 1, maxStarters)
		if len(race.Divisions) == 0 {
			v.add("divisions", "empty", "", "")
		}
		for _, division := range race.Divisions {
			if !v.known("divisions", division, division < DivisionCount) {
				continue
			}
			if most := v.pack.Rounds[division].Max; startersFit && most > 0 && race.Starters > most {
				v.add("starters", "tooManyStarters", strconv.Itoa(race.Starters), division.String())
			}
		}
		if len(race.Stages) == 0 || len(race.Stages) > maxStages {
			v.add("stages", "count", strconv.Itoa(len(race.Stages)), span(1, maxStages))
		}
		for _, terrain := range race.Stages {
			v.known("stages", terrain, terrain < TerrainCount)
		}
	}
}

func (v *validator) add(field, code, value, want string) {
	if v.full() {
		return
	}
	v.faults = append(v.faults, Fault{Table: v.table, Row: v.row, Field: field, Code: code, Value: value, Want: want})
}

// count opens a table and checks its size.
func (v *validator) count(table string, rows, most int) {
	v.table, v.row = table, -1
	if rows == 0 || rows > most {
		v.add(table, "count", strconv.Itoa(rows), span(1, most))
	}
}

func (v *validator) identity(seen map[string]bool, id, name string) {
	if v.text("id", id, maxIDLength) {
		v.unique("id", seen, id)
	}
	v.text("name", name, maxNameLength)
}

func (v *validator) unique(field string, seen map[string]bool, value string) {
	if seen[value] {
		v.add(field, "duplicate", value, "")
	}
	seen[value] = true
}

func (v *validator) text(field, value string, longest int) bool {
	switch {
	case strings.TrimSpace(value) == "":
		v.add(field, "empty", "", "")
	case !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl):
		v.add(field, "badText", value, "")
	case len(value) > longest && utf8.RuneCountInString(value) > longest:
		v.add(field, "tooLong", value, strconv.Itoa(longest))
	default:
		return true
	}
	return false
}

func (v *validator) country(code string) {
	if !spelt(code, 3, false) {
		v.add("country", "badCountry", code, "")
	}
}

func (v *validator) between(field string, value, low, high int) bool {
	if value < low || value > high {
		v.add(field, "outOfRange", strconv.Itoa(value), span(low, high))
		return false
	}
	return true
}

func (v *validator) money(field string, value, least Cents) {
	if value < 0 {
		v.add(field, "negative", value.String(), "")
	} else if value < least || value > maxMoney {
		v.add(field, "outOfRange", value.String(), span(least, maxMoney))
	}
}

func (v *validator) dated(field string, value, earliest, latest Date) {
	if value < earliest || value > latest {
		v.add(field, "outOfRange", value.String(), span(earliest, latest))
	}
}

func (v *validator) known(field string, value fmt.Stringer, known bool) bool {
	if !known {
		v.add(field, "unknownValue", value.String(), "")
	}
	return known
}

func span(low, high any) string { return fmt.Sprintf("%v … %v", low, high) }

// spelt reports whether code is 2 to longest capitals, or digits too if they are allowed.
func spelt(code string, longest int, digits bool) bool {
	foreign := func(r rune) bool { return (r < 'A' || r > 'Z') && (!digits || r < '0' || r > '9') }
	return len(code) >= 2 && len(code) <= longest && !strings.ContainsFunc(code, foreign)
}
