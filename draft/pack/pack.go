// Package pack describes the world that an Echelon draft starts from: teams, riders and a calendar.
// It is pure data with its validation, fingerprint and stored form, and it reads no file.
package pack

import (
	"cmp"
	"slices"
	"strings"
)

// Pack is one world. Packs are shared between drafts: never change one that you were given.
type Pack struct {
	ID          string
	Name        string
	Season      int
	Invitations Invitations
	// SalaryCap bounds every team's draft budget. Zero means no cap.
	SalaryCap Cents
	// Rounds is indexed by Division, and zero for a division without teams.
	Rounds [DivisionCount]Rounds
	Teams  []Team
	Riders []Rider
	Races  []Race
	// Routes are those that the pack gives. The other stages have theirs drawn.
	Routes []Waypoint
}

// Rounds is how many riders each team of a division drafts.
type Rounds struct{ Default, Min, Max int }

// Team is a team with its sponsor's budget for one season.
type Team struct {
	ID       string
	Name     string
	Code     string
	Country  string
	Division Division
	Budget   Cents
	Focus    Focus
}

// Rider is a rider with exact ratings.
type Rider struct {
	ID       string
	Name     string
	Country  string
	Born     Date
	HeightCm int
	WeightKg int
	Salary   Cents
	// Team is the id of the rider's team before the draft, or empty for a free agent.
	Team    string
	Ratings Ratings
}

// Race is a one-day race or a stage race, which holds one stage a day from its date.
type Race struct {
	ID        string
	Name      string
	Date      Date
	Divisions []Division
	// Starters is the number of riders a team enters, and Places the number of teams invited.
	Starters int
	Places   int
	Stages   []Terrain
}

// OpenTo reports whether teams of the division may enter.
func (r Race) OpenTo(division Division) bool { return slices.Contains(r.Divisions, division) }

// FirstDay is the day on which ages are counted and contracts start.
func (p *Pack) FirstDay() Date { return NewDate(p.Season, 1, 1) }

// MostStarters is the fewest riders with which a team of the division can enter all of its races.
func (p *Pack) MostStarters(division Division) int {
	most := 0
	for _, race := range p.Races {
		if race.OpenTo(division) {
			most = max(most, race.Starters)
		}
	}
	return most
}

// Canonical returns a copy in the order that readers and UnmarshalBinary give: teams and riders by
// id, races by date then id, a race's divisions from the top, waypoints by race, stage and distance.
func (p *Pack) Canonical() *Pack {
	sorted := *p
	sorted.Teams, sorted.Riders, sorted.Races = slices.Clone(p.Teams), slices.Clone(p.Riders), slices.Clone(p.Races)
	slices.SortFunc(sorted.Teams, func(a, b Team) int { return strings.Compare(a.ID, b.ID) })
	slices.SortFunc(sorted.Riders, func(a, b Rider) int { return strings.Compare(a.ID, b.ID) })
	slices.SortFunc(sorted.Races, func(a, b Race) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), strings.Compare(a.ID, b.ID))
	})
	for i, race := range sorted.Races {
		sorted.Races[i].Divisions = slices.Compact(slices.Sorted(slices.Values(race.Divisions)))
	}
	sorted.Routes = slices.SortedFunc(slices.Values(p.Routes), inRoadOrder)
	return &sorted
}
