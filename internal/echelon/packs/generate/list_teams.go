package generate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// club is a team as a list names it.
type club struct {
	name   string
	riders []*pack.Rider
	// strength is the sum of its eight best riders' levels.
	strength pack.Tenths
}

// isKey tells 17 or team-0017 from a name.
var isKey = regexp.MustCompile(`^(?i:t|team[-_]?)?\d+(?:\.0)?$`).MatchString

// clubsOf gives the largest clubs first. Names that differ only by case, accents or punctuation are one club.
func clubsOf(riders []pack.Rider) (clubs []club) {
	index := map[string]int{}
	for i := range riders {
		rider := &riders[i]
		if rider.Team == "" {
			continue
		}
		folded := sheet.Fold(rider.Team)
		if _, seen := index[folded]; !seen {
			index[folded], clubs = len(clubs), append(clubs, club{name: rider.Team})
		}
		c := &clubs[index[folded]]
		c.riders = append(c.riders, rider)
	}
	for i, c := range clubs {
		levels := make([]pack.Tenths, len(c.riders))
		for j, rider := range c.riders {
			levels[j] = bestAptitude(rider.Ratings)
		}
		slices.Sort(levels)
		for _, level := range levels[max(len(levels)-8, 0):] {
			clubs[i].strength += level
		}
	}
	slices.SortFunc(clubs, func(a, b club) int { return cmp.Or(len(b.riders)-len(a.riders), strongestFirst(a, b)) })
	return clubs
}

func strongestFirst(a, b club) int {
	return cmp.Or(cmp.Compare(b.strength, a.strength), strings.Compare(a.name, b.name))
}

// enrol makes teams of the largest clubs, the strongest first, then fictional ones. The riders of other clubs become free agents.
func enrol(stream *random.Stream, riders []pack.Rider, clubs []club, counts [pack.DivisionCount]int) (teams []pack.Team) {
	clubs = clubs[:min(len(clubs), counts[pack.Elite]+counts[pack.Pro]+counts[pack.Continental])]
	slices.SortFunc(clubs, strongestFirst)
	names, codes, brands := map[string]bool{"": true}, map[string]bool{}, map[string]bool{}
	for _, c := range clubs {
		names[c.name] = true
	}
	for i := range riders {
		riders[i].Team = ""
	}
	for division := range pack.DivisionCount {
		for range counts[division] {
			team := pack.Team{ID: fmt.Sprintf("team-%04d", len(teams)+1), Division: division, Country: drawNation(stream).code}
			if len(teams) < len(clubs) {
				clubs[len(teams)].become(&team)
			} else {
				team.Focus = pack.Focus(stream.Between(int(pack.FocusClassics), int(pack.FocusBalanced)))
			}
			if team.Name == "" {
				for names[team.Name] {
					team.Name = teamName(stream, division, brands)
				}
			}
			team.Code = teamCode(stream, codeLetters(team.Name), codes)
			names[team.Name], codes[team.Code] = true, true
			teams = append(teams, team)
		}
	}
	return teams
}

func (c club) become(team *pack.Team) {
	countries := make([]string, len(c.riders))
	for i, rider := range c.riders {
		rider.Team, countries[i] = team.ID, rider.Country
	}
	team.Country = commonestFirst(countries)[0]
	if !isKey(c.name) {
		team.Name = c.name
	}
}

// codeLetters gives three ASCII letters or more, in any alphabet's name.
func codeLetters(name string) string {
	return strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.TrimPrefix(sheet.Fold(name), "team")) + "xxx"
}
