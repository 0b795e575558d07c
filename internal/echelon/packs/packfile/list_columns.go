package packfile

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// ListFields lists the columns that a list of riders may have: those of a pack's riders, and those that stand in for them.
func ListFields() []string {
	fields := slices.Insert(Riders.Fields(), 2, "first_name", "middle_name", "last_name")
	fields = slices.Insert(fields, slices.Index(fields, "born")+1, "age")
	return slices.Insert(fields, slices.Index(fields, "team")+1, "speciality", "overall", "points", "price", "rank")
}

// listAliases come after aliases. Of two columns for one field, that whose heading is earlier here is read.
var listAliases = map[string]string{
	"id":          "idcyclist idrider idcoureur",
	"name":        "nomcomplet nomprenom prenomnom nometprenom prenometnom nomducoureur cyclist cycliste athlete player joueur participant renner naam corridore ciclista corredor fahrer nome nombre names noms riders coureurs cyclists cyclistes",
	"first_name":  "firstname first givenname forename prenom prenoms voornaam vorname",
	"middle_name": "middle tussenvoegsel tussenvoegsels particule",
	"last_name":   "lastname last surname familyname nomdefamille achternaam nachname cognome apellido apellidos",
	"country":     "countryname countrycode nationalitycode nat noc land pais paese nazione nationaliteit nacionalidad nationalitat nazionalita nacionalidade flag countryid idcountry fkidcountry nationid nationalityid regionid fkidregion",
	"born":        "birth datenaissance nele neele geboortedatum geburtsdatum birthyear yearofbirth yob yearborn anneedenaissance anneenaissance neen datedenaiss ddn geboren geboortejaar geburtstag geburtsjahr jahrgang fechadenacimiento nacimiento datadinascita nascita datadenascimento",
	"age":         "leeftijd alter edad eta idade",
	"height_cm":   "heightm taillecm taillem size lengte altezza altura estatura große grosse groesse",
	"weight_kg":   "poidskg gewicht peso",
	"salary":      "salaryeur annualsalary salaireannuel wages gehalt salaris salario sueldo stipendio",
	"team":        "teamname club currentteam nomequipe nomdelequipe ploeg squadra equipo teamcode idteam fkidteam verein mannschaft vereniging societa equipa",
	"speciality":  "specialty specialite specialisation profile profil type role style",
	"overall":     "ovr rating notegenerale note niveau level average avg moyenne",
	"points":      "pts totalpoints ucipoints pointsuci pcspoints score punkte punten punti puntos",
	"price":       "prix cost cout value valeur marketvalue cote credits prijs prezzo precio preis",
	"rank":        "ranking rang classement ucirank uciranking pcsrank rnk",

	"flat": "plain fl fla pla", "hills": "puncheur puncher hil val", "medium_mountain": "mediummountains midmountain mm mmo",
	"mountain": "climber climb grimpeur mo mon mtn", "cobbles": "cobblestones cob pav onedayraces onedayrace oneday classics classiques",
	"time_trial": "timetrials timetrialist chrono rouleur ttr", "prologue": "prl", "sprint": "sprinter sprinteur sprints sp spr",
	"acceleration": "acc", "stamina": "sta", "resistance": "res", "recovery": "rec gc generalclassification classementgeneral",
	"descending": "downhilling descent dhi dh des", "breakaway": "fighter attack attacking ftr att bar",
}

var listHeadings = sync.OnceValue(func() map[string]heading {
	headings := map[string]heading{}
	for _, field := range ListFields() {
		spellings := strings.Fields(sheet.Fold(field) + " " + aliases[field] + " " + listAliases[field])
		for rank, spelling := range slices.Backward(spellings) {
			headings[spelling] = heading{field, 1000 - 2*rank}
		}
	}
	// A team's name says more than its key.
	headings["teamid"] = heading{"team", 2}
	return headings
})

// What games and sites put around a heading.
var (
	headingPrefixes = []string{"stat", "characi", "genesz", "genei", "rider", "pcs", "points", "pts", "rating", "note"}
	headingSuffixes = []string{"points", "pts", "rating", "score"}
)

func matchListHeading(cell string) (heading, bool) {
	name, unit := cell, ""
	if at := strings.IndexAny(cell, "(["); at > 0 {
		name, unit = cell[:at], cell[at:]
	}
	match, known := findListHeading(sheet.Fold(name))
	switch {
	case match.field == "salary" && (hasOtherCurrency(cell) || isOtherMoney(unit) || isOtherPeriod(unit)):
		// Such amounts still say who is dearer.
		return heading{"price", 1}, true
	case match.field == "height_cm" || match.field == "weight_kg":
		return match, isPlainUnit(unit) || slices.Contains([]string{"m", "metres", "meters", "enm", "encm", "enkg", "kgs"}, sheet.Fold(unit))
	default:
		return match, known
	}
}

// isOtherPeriod reports whether pay is by the month or the week.
func isOtherPeriod(unit string) bool {
	folded := sheet.Fold(unit)
	return slices.ContainsFunc([]string{"month", "mois", "mensuel", "week", "semaine"}, func(word string) bool { return strings.Contains(folded, word) })
}

func findListHeading(folded string) (heading, bool) {
	headings := listHeadings()
	if match, known := headings[folded]; known {
		return match, true
	}
	var bare []string
	for _, prefix := range headingPrefixes {
		bare = append(bare, strings.TrimPrefix(folded, prefix))
	}
	for _, suffix := range headingSuffixes {
		bare = append(bare, strings.TrimSuffix(folded, suffix))
	}
	for _, word := range bare {
		if match, known := headings[word]; known {
			return heading{match.field, match.claim - 1}, true
		}
	}
	return heading{}, false
}

var specialities = map[generate.Speciality]string{
	generate.Sprinter:       "sprinter sprinteur sprinteuse sprint sprints flat",
	generate.Climber:        "climber grimpeur grimpeuse climbing mountain mountains montagne",
	generate.StageRacer:     "gc leader stageracer stageraces allrounder allround complet polyvalent general generalclassification classementgeneral",
	generate.Puncheur:       "puncheur puncher puncheuse hills hilly vallons",
	generate.CobblesRider:   "classics classic classiques classicman cobbles paves flandrien oneday onedayraces",
	generate.TimeTrialist:   "timetrial timetrialist tt itt clm contrelamontre rouleur rouleuse chrono",
	generate.BreakawayRider: "breakaway baroudeur baroudeuse fighter attacker",
	generate.Helper:         "helper domestique equipier equipiere gregario leadout poissonpilote roadcaptain capitainederoute",
}

var specialityOfWord = sync.OnceValue(func() map[string]generate.Speciality {
	byWord := map[string]generate.Speciality{}
	for speciality, spellings := range specialities {
		for spelling := range strings.FieldsSeq(spellings) {
			byWord[spelling] = speciality
		}
	}
	return byWord
})

// specialityOf reads the first speciality that a cell names, as in "Pure climber / GC". It gives zero for none.
func specialityOf(cell string) generate.Speciality {
	const longest, longestName = 100, 3
	words := strings.FieldsFunc(cell[:min(len(cell), longest)], func(r rune) bool { return !unicode.IsLetter(r) })
	for first := range words {
		for end := first + 1; end <= min(first+longestName, len(words)); end++ {
			if speciality := specialityOfWord()[sheet.Fold(strings.Join(words[first:end], ""))]; speciality != 0 {
				return speciality
			}
		}
	}
	return 0
}
