package season

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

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

func (c *contest) classify() state.Result {
	general := c.general()
	result := state.Result{Stages: c.stages, General: byTime(general), Teams: c.teams()}
	if len(c.stages) > 1 {
		p := c.season.world.Pack
		result.Sprint = byPoints(general, func(s *starter) int { return s.sprintPoints })
		result.Climb = byPoints(general, func(s *starter) int { return s.climbPoints })
		result.Youth = byTime(slices.DeleteFunc(general, func(s *starter) bool { return p.Riders[s.rider].Age(p.FirstDay()) > oldestYouth }))
	}
	return result
}

func byTime(order []*starter) []state.Place {
	places := make([]state.Place, len(order))
	for i, s := range order {
		places[i] = state.Place{Rider: s.rider, Seconds: s.seconds - order[0].seconds}
	}
	return places
}

// byPoints breaks ties by the general classification.
func byPoints(general []*starter, points func(*starter) int) (places []state.Place) {
	for _, s := range general {
		if points(s) > 0 {
			places = append(places, state.Place{Rider: s.rider, Points: points(s)})
		}
	}
	slices.SortStableFunc(places, func(a, b state.Place) int { return cmp.Compare(b.Points, a.Points) })
	return places
}

func (c *contest) teams() (places []state.TeamPlace) {
	for team := range slices.Chunk(c.field, c.race.Starters) {
		times := make([]int, len(team))
		for i, s := range team {
			times[i] = s.seconds
		}
		slices.Sort(times)
		place := state.TeamPlace{Team: c.season.TeamOf(team[0].rider)}
		for _, seconds := range times[:min(len(times), ridersInTeamTime)] {
			place.Seconds += seconds
		}
		places = append(places, place)
	}
	slices.SortStableFunc(places, func(a, b state.TeamPlace) int { return cmp.Compare(a.Seconds, b.Seconds) })
	for i := len(places) - 1; i >= 0; i-- {
		places[i].Seconds -= places[0].Seconds
	}
	return places
}
