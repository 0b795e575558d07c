package rating

import "strings"

// League is a name for a band of points, and nothing more: it follows them up and down.
type League string

// Key is the league's name in style sheets and translations.
func (l League) Key() string { return strings.ToLower(string(l)) }

// Band is a league and the points at which it starts.
type Band struct {
	League League `json:"league"`
	From   Points `json:"from"`
}

// Bands lists the leagues from the lowest.
var Bands = []Band{
	{"Recruit", 0},
	{"Bronze", 1000},
	{"Silver", 1200},
	{"Gold", 1400},
	{"Platinum", 1600},
	{"Diamond", 1800},
	{"Elite", 2000},
}

// League is the league that these points are in.
func (p Points) League() League {
	league := Bands[0].League
	for _, band := range Bands {
		if p >= band.From {
			league = band.League
		}
	}
	return league
}
