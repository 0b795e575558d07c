package season

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// Result is a finished race. A race that no team could enter has no stages and no places.
type Result struct {
	Stages []Stage
	// General is the final order of all starters. For a one-day race it is that of its only stage.
	General []Place
	// The other classifications are those of stage races. Sprint and Climb hold the riders who scored.
	Sprint, Climb, Youth []Place
	// Teams lists every team that started, by the time of its first three riders.
	Teams []TeamPlace
}

// Stage is one day's result.
type Stage struct {
	Terrain pack.Terrain
	Places  []Place
	// Breakaway is set when the day's breakaway stayed clear.
	Breakaway bool
	// Leader heads the general classification after the stage.
	Leader Rider
}

// Place is a rider in an order. Points are ranking points, except in Sprint and Climb, which count their own.
type Place struct {
	Rider Rider
	// Seconds is the gap to the first.
	Seconds int
	Points  int
}

// TeamPlace is a team in a race, with its gap to the first and the ranking points that it earned there.
type TeamPlace struct {
	Team    Team
	Seconds int
	Points  int
}

const (
	oldestYouth      = 24
	ridersInTeamTime = 3
)

// general orders by time, then by the sum of the stage places.
func (c *contest) general() []*starter {
	return c.sorted(func(a, b *starter) int {
		return cmp.Or(cmp.Compare(a.seconds, b.seconds), cmp.Compare(a.places, b.places))
	})
}

func (c *contest) classify() Result {
	general := c.general()
	result := Result{Stages: c.stages, General: byTime(general), Teams: c.teams()}
	if len(c.stages) > 1 {
		p := c.season.world.Pack
		result.Sprint = byPoints(general, func(s *starter) int { return s.sprintPoints })
		result.Climb = byPoints(general, func(s *starter) int { return s.climbPoints })
		result.Youth = byTime(slices.DeleteFunc(general, func(s *starter) bool { return p.Riders[s.rider].Age(p.FirstDay()) > oldestYouth }))
	}
	return result
}

func byTime(order []*starter) []Place {
	places := make([]Place, len(order))
	for i, s := range order {
		places[i] = Place{Rider: s.rider, Seconds: s.seconds - order[0].seconds}
	}
	return places
}

// byPoints breaks ties by the general classification.
func byPoints(general []*starter, points func(*starter) int) (places []Place) {
	for _, s := range general {
		if points(s) > 0 {
			places = append(places, Place{Rider: s.rider, Points: points(s)})
		}
	}
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(b.Points, a.Points) })
	return places
}

func (c *contest) teams() (places []TeamPlace) {
	for team := range slices.Chunk(c.field, c.race.Starters) {
		times := make([]int, len(team))
		for i, s := range team {
			times[i] = s.seconds
		}
		slices.Sort(times)
		place := TeamPlace{Team: c.season.TeamOf(team[0].rider)}
		for _, seconds := range times[:min(len(times), ridersInTeamTime)] {
			place.Seconds += seconds
		}
		places = append(places, place)
	}
	slices.SortStableFunc(places, func(a, b TeamPlace) int { return cmp.Compare(a.Seconds, b.Seconds) })
	for i := len(places) - 1; i >= 0; i-- {
		places[i].Seconds -= places[0].Seconds
	}
	return places
}
