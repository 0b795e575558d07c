package packfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// Table is one of a pack's tables.
type Table string

// The tables, named like their files.
const (
	Teams  Table = "teams"
	Riders Table = "riders"
	Races  Table = "races"
	// Routes is the one table that a pack may lack.
	Routes Table = "routes"
)

// Tables lists the tables in reading order.
func Tables() []Table { return []Table{Teams, Riders, Races, Routes} }

// Fields lists the table's columns in the order they are written.
func (t Table) Fields() []string {
	switch t {
	case Teams:
		return []string{"id", "name", "code", "country", "division", "budget", "focus"}
	case Races:
		return []string{"id", "name", "date", "divisions", "starters", "places", "stages"}
	case Routes:
		return []string{"race", "stage", "kind", "name", "km", "length_km", "gradient"}
	case Riders:
		fields := []string{"id", "name", "country", "born", "height_cm", "weight_kg", "salary", "team"}
		for attribute := range pack.AttributeCount {
			fields = append(fields, attribute.String())
		}
		return fields
	default:
		return nil
	}
}

// aliases are the other headings, folded, that stand for a field or for a table's name.
var aliases = map[string]string{
	"id": "identifier identifiant", "name": "nom fullname rider coureur", "country": "nationality nation pays nationalite",
	"code": "sigle abbreviation", "budget": "sponsorbudget", "born": "birthdate dateofbirth birthday dob naissance datedenaissance",
	"height_cm": "height taille", "weight_kg": "weight poids", "salary": "wage salaire", "team": "teamid equipe",
	"date": "start startdate", "starters": "partants", "stages": "etapes",
	"flat": "plat plaine", "hills": "hill hilly vallon vallons vallonne", "medium_mountain": "moyennemontagne",
	"mountain": "mountains climbing montagne", "cobbles": "cobble paves", "time_trial": "tt itt clm contrelamontre",
	"stamina": "endurance", "recovery": "recuperation", "descending": "downhill descente",
	"breakaway": "baroudeur echappee", "positioning": "placement",
	"race": "raceid course", "stage": "etape", "kind": "type nature", "length_km": "length longueur longueurkm", "gradient": "slope pente",
	"routes": "parcours", "teams": "equipes", "riders": "coureurs", "races": "calendar courses calendrier", "pack": "settings reglages paquet",
}

// words are the other spellings of the keywords that cells hold.
var words = map[string]string{
	"hilly": "hills vallonne", "flat": "plat", "medium_mountain": "moyennemontagne", "mountain": "mountains montagne",
	"cobbles": "paves", "time_trial": "tt itt clm contrelamontre", "continental": "continentale conti",
	"classics": "classiques", "gc": "generalclassification classementgeneral", "balanced": "equilibre equilibree",
	"official": "officielle", "open": "ouverte", "climb": "col cote montee", "finish": "arrivee",
}

// meanings gives the keyword that a folded word stands for, where the two differ.
var meanings = func() map[string]string {
	meanings := map[string]string{}
	for keyword, spellings := range words {
		for _, spelling := range append(strings.Fields(spellings), sheet.Fold(keyword)) {
			meanings[spelling] = keyword
		}
	}
	return meanings
}()

func isAlias(name, folded string) bool { return slices.Contains(strings.Fields(aliases[name]), folded) }

// Mapping gives each field's column, from 0. A field that no column holds is absent.
type Mapping map[string]int

// layout is where a sheet's header is and what its columns mean.
type layout struct {
	// header indexes the sheet's rows.
	header  int
	mapping Mapping
	// twins holds, for a field, a second column with as good a claim to it.
	twins Mapping
	// unheaded is set for a list whose header, if any, names no field and may be a mere title.
	unheaded bool
}

// How far down titles and notes may push the header, and how many filled cells are tried as headings.
const (
	headerSearchRows  = 30
	headerSearchCells = 1024
)

// findLayout takes as the header the row that names the most fields.
func (t Table) findLayout(s *sheet.Sheet) layout {
	best, headings := layout{mapping: Mapping{}}, t.headings()
	tries := headerSearchCells
	for index, row := range s.Rows[:min(len(s.Rows), headerSearchRows)] {
		if found := matchRow(row, headings.match, &tries); len(found.mapping) > len(best.mapping) {
			best, best.header = found, index
		}
	}
	return best
}

// heading is a field and how well a spelling claims it: its own name beats an alias.
type heading struct {
	field string
	claim int
}

// headings are by folded spelling.
type headings map[string]heading

func (t Table) headings() headings {
	headings := headings{}
	singular := strings.TrimSuffix(string(t), "s")
	for _, field := range t.Fields() {
		for _, alias := range append(strings.Fields(aliases[field]), singular+field) {
			headings[alias] = heading{field, 1}
		}
		headings[sheet.Fold(field)] = heading{field, 2}
	}
	return headings
}

func (h headings) match(cell string) (heading, bool) {
	match, known := h[sheet.Fold(cell)]
	if name, unit, bracketed := strings.Cut(cell, "("); !known && bracketed && isPlainUnit(unit) {
		match, known = h[sheet.Fold(name)]
		match.claim = 1
	}
	return match, known && !hasOtherCurrency(cell)
}

func matchRow(row sheet.Row, matchHeading func(cell string) (heading, bool), tries *int) layout {
	found, claims := layout{mapping: Mapping{}, twins: Mapping{}}, map[string]int{}
	for column, cell := range row.Cells {
		if cell == "" || *tries == 0 {
			continue
		}
		*tries--
		switch match, known := matchHeading(cell); {
		case !known:
		case match.claim > claims[match.field]:
			found.mapping[match.field], claims[match.field] = column, match.claim
			delete(found.twins, match.field)
		case match.claim == claims[match.field]:
			found.twins[match.field] = column
		}
	}
	return found
}

// isPlainUnit tells "Salary (€)" from "Salary (k€)", whose numbers would be misread.
func isPlainUnit(unit string) bool {
	return slices.Contains([]string{"", "eur", "euro", "euros", "cm", "kg", "km", "1100", "100", "yyyymmdd"}, sheet.Fold(unit))
}

func hasOtherCurrency(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r != '€' && unicode.Is(unicode.Sc, r) })
}

// otherMoney are the words for a multiple of the euro or for another currency.
const otherMoney = "k m mn mio ke keur meur keuro keuros meuros thousand thousands million millions millier milliers " +
	"cents centimes usd gbp chf cad aud jpy dkk nok sek pln czk dollar dollars pounds livres francs"

func isOtherMoney(unit string) bool {
	said := strings.FieldsFunc(strings.ToLower(unit), func(r rune) bool { return !unicode.IsLetter(r) })
	return hasOtherCurrency(unit) || slices.ContainsFunc(strings.Fields(otherMoney), func(word string) bool { return slices.Contains(said, word) })
}

// hasWaypoints tells a table of routes from the lists of stages and results that people keep beside a pack.
func hasWaypoints(s *sheet.Sheet) bool {
	has := Routes.findLayout(s).has
	return has("race") && (has("gradient") || has("kind") && has("km"))
}

// guessTable says which table a sheet is, by its name or else by its columns.
func guessTable(s *sheet.Sheet) (table Table, named bool) {
	name, bestShare := sheet.Fold(s.Name), 0
	for _, candidate := range Tables() {
		if candidate == Routes && !hasWaypoints(s) {
			continue
		}
		if name == string(candidate) || isAlias(string(candidate), name) {
			return candidate, true
		}
		const enough = 50
		if share := 100 * len(candidate.findLayout(s).mapping) / len(candidate.Fields()); share >= max(enough, bestShare+1) {
			table, bestShare = candidate, share
		}
	}
	return table, false
}
