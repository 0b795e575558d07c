package generate

import (
	"fmt"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

var (
	brandOpenings = strings.Fields(`Ald Arv Bel Bor Cal Cerv Dal Drev Elm Esk Fal Fen Gal Grav Hal Helv Ild Isk Jor Jun Kal Kest
		Lum Lorv Mar Mev Nor Nuv Old Orv Pal Perv Quel Ral Rov Sel Sorv Tal Terv Ulm Urb Val Verd Wend Yar Zel`)
	brandEndings = strings.Fields(`adis anta aris avel enta eron essa idor imar inex ioma iska odel omar onis ovan umis uria`)
	trades       = strings.Fields(`Assurances Bank Bikes Caffè Dairy Energy Foods Homes Logistics Mobile Optics Solar Steel Tiles Travel Windows`)
	teamWords    = []string{"Cycling", "Racing", "Pro Cycling", "Development", "Cycling Team"}
)

func (s shape) teams(stream *random.Stream) []pack.Team {
	var teams []pack.Team
	names, codes, brands := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for division, shape := range s.divisions {
		for _, budget := range shape.budgets(stream) {
			name := teamName(stream, pack.Division(division), brands)
			for names[name] {
				name = teamName(stream, pack.Division(division), brands)
			}
			code := teamCode(stream, name, codes)
			names[name], codes[code] = true, true
			teams = append(teams, pack.Team{
				ID: fmt.Sprintf("team-%04d", len(teams)+1), Name: name, Code: code,
				Country: drawNation(stream).code, Division: pack.Division(division), Budget: budget,
			})
		}
	}
	return teams
}

// budgets rise evenly up to the median and ever faster above it, so a few teams are far richer.
func (d divisionShape) budgets(stream *random.Stream) []pack.Cents {
	budgets := make([]pack.Cents, d.teams)
	middle := (d.teams - 1) / 2
	for rank := range budgets {
		var thousands int64
		if rank <= middle {
			thousands = int64(d.poorest + (d.median-d.poorest)*rank/max(middle, 1))
		} else {
			above, top := int64(rank-middle), int64(d.teams-1-middle)
			thousands = int64(d.median) + int64(d.richest-d.median)*above*(top+2*above)/(3*top*top)
		}
		budgets[rank] = pack.Cents(thousands) * 1000 * pack.Euro
	}
	random.Shuffle(stream, budgets)
	return budgets
}

// freeBrand gives a sponsor that no other team has, as long as its opening has an ending left.
func freeBrand(stream *random.Stream, taken map[string]bool) (brand string) {
	opening, first := pick(stream, brandOpenings), stream.Below(len(brandEndings))
	for next := range brandEndings {
		brand = opening + brandEndings[(first+next)%len(brandEndings)]
		if !taken[brand] {
			break
		}
	}
	taken[brand] = true
	return brand
}

func teamName(stream *random.Stream, division pack.Division, brands map[string]bool) string {
	brand := func() string { return freeBrand(stream, brands) }
	switch form := stream.Below(4); {
	case form <= 1:
		return brand() + "–" + brand()
	case form == 2:
		return brand() + " " + pick(stream, trades)
	case division == pack.Elite:
		return "Team " + brand()
	default:
		return brand() + " " + pick(stream, teamWords)
	}
}

// teamCode is the name's first three letters if they are free, else something close.
func teamCode(stream *random.Stream, name string, taken map[string]bool) string {
	letters := strings.ToUpper(strings.TrimPrefix(name, "Team "))
	code := letters[:3]
	for attempt := 0; taken[code]; attempt++ {
		code = letters[:2] + string(rune('A'+stream.Below(26)))
		if attempt > 8 {
			code += string(rune('A' + stream.Below(26)))
		}
	}
	return code
}
