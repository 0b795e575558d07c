package generate

import (
	"fmt"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

// series is a set of races with the same entry rules. A route has one letter a stage: f flat,
// h hilly, m medium mountain, M mountain, c cobbles, t time trial.
type series struct {
	divisions        []pack.Division
	starters, places int
	// fixed are races written out, as "month-day route name".
	fixed []string
	// drawn is the number of further races, spread evenly from February to October.
	drawn int
}

var (
	top   = []pack.Division{pack.Elite, pack.Pro}
	lower = []pack.Division{pack.Pro, pack.Continental}

	grandTours = []string{
		"05-09 tfhfmMfhtfmhfMMfhmMMf Giro delle Tre Corone",
		"07-04 fhfftchMmffMMhftmMMhf La Ronde des Provinces",
		"08-22 thfMmfhfMtfmhMMfhmfMf Vuelta de los Reinos",
	}
	classics = []string{
		"02-28 c Omloop van de Zeven Molens", "03-08 fhtfmMm Course des Deux Rivages", "03-21 f Classica dei Limoni",
		"03-29 c Kasseienpijl", "04-05 c Ronde van Wilgeland", "04-12 c La Tranchée Noire", "04-19 h Flèche des Ardoisières",
		"04-26 h Valcreuse–Hautfays–Valcreuse", "06-07 fhtmMM Critérium des Cimes", "08-01 m Clásica del Faro Verde",
		"09-20 t Chrono des Étangs", "10-10 M Giro dei Laghi d'Autunno",
	}

	defaultCalendar = []series{
		{divisions: top, starters: 8, places: 26, fixed: grandTours[1:2]},
		{divisions: top, starters: 7, places: 28, fixed: classics, drawn: 7},
		{divisions: []pack.Division{pack.Pro}, starters: 6, places: 20, drawn: 8},
	}
	worldCalendar = []series{
		{divisions: top, starters: 8, places: 23, fixed: grandTours},
		{divisions: top, starters: 7, places: 25, fixed: classics, drawn: 16},
		{divisions: lower, starters: 7, places: 26, drawn: 24},
		{divisions: []pack.Division{pack.Continental}, starters: 6, places: 30, drawn: 70},
	}

	// Drawn races take these routes in turn, so that every series meets every terrain.
	routes = strings.Fields("f hfmt c h fhM m ftMh f M c fhf t h fcth mfMf f")

	regions = []struct {
		language         *language
		oneDay, manyDays []string
		endings          []string
	}{
		{french, []string{"Grand Prix de ", "Classique de ", "Trophée de "}, []string{"Tour de ", "Boucles de "}, []string{"ennes", "ières", "agne", "ancy"}},
		{italian, []string{"Coppa ", "Trofeo ", "Gran Premio di "}, []string{"Giro di ", "Settimana di "}, []string{"enna", "asco", "iano"}},
		{spanish, []string{"Clásica de ", "Circuito de "}, []string{"Vuelta a ", "Ruta de "}, []string{"edo", "ella", "ares"}},
		{english, []string{"Grand Prix of "}, []string{"Tour of "}, []string{"shire", "moor", "haven"}},
		{german, []string{"Rund um "}, []string{"Rundfahrt "}, []string{"burg", "heim", "stadt"}},
	}
)

func calendar(stream *random.Stream, all []series) []pack.Race {
	var races []pack.Race
	names := map[string]bool{}
	for _, s := range all {
		add := func(name string, date pack.Date, route string) {
			races = append(races, pack.Race{
				ID: fmt.Sprintf("race-%03d", len(races)+1), Name: name, Date: date,
				Divisions: s.divisions, Starters: s.starters, Places: s.places, Stages: stages(route),
			})
		}
		for _, line := range s.fixed {
			fields := strings.SplitN(line, " ", 3)
			var date pack.Date
			if err := date.UnmarshalText(fmt.Appendf(nil, "%d-%s", season, fields[0])); err != nil {
				panic(err)
			}
			add(fields[2], date, fields[1])
		}
		for i := range s.drawn {
			const days = 255
			route := routes[i%len(routes)]
			add(raceName(stream, len(route), names), pack.NewDate(season, 2, 1+i*days/s.drawn+stream.Below(4)), route)
		}
	}
	return races
}

func stages(route string) []pack.Terrain {
	terrains := make([]pack.Terrain, len(route))
	for i := range terrains {
		terrains[i] = pack.Terrain(strings.IndexByte("fhmMct", route[i]))
	}
	return terrains
}

func raceName(stream *random.Stream, days int, places map[string]bool) string {
	for {
		region := pick(stream, regions)
		place := pick(stream, region.language.stems) + pick(stream, region.endings)
		// A place that opens on a vowel would need an elided article in French.
		if places[place] || strings.ContainsAny(place[:1], "AEIOU") {
			continue
		}
		places[place] = true
		if days == 1 {
			return pick(stream, region.oneDay) + place
		}
		return pick(stream, region.manyDays) + place
	}
}
