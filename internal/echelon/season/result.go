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

// standing is a starter's totals after some stages. Seconds leave out the stage winners' own times.
type standing struct {
	rider                                      Rider
	out                                        bool
	seconds, places, sprintPoints, climbPoints int
}

// tally adds up stages. It is indexed like the starters.
func tally(starters []state.Starter, stages []state.Stage) []standing {
	standings, of := make([]standing, len(starters)), make(map[Rider]*standing, len(starters))
	for i, starter := range starters {
		standings[i].rider, of[starter.Rider] = starter.Rider, &standings[i]
	}
	for _, stage := range stages {
		for rank, place := range stage.Places {
			s := of[place.Rider]
			s.seconds, s.places = s.seconds+place.Seconds, s.places+rank
		}
		for _, award := range stage.Awards {
			s := of[award.Rider]
			s.seconds, s.sprintPoints, s.climbPoints = s.seconds-award.BonusSeconds, s.sprintPoints+award.SprintPoints, s.climbPoints+award.ClimbPoints
		}
		for _, out := range stage.Outs {
			of[out.Rider].out = true
		}
	}
	return standings
}

// byGeneral orders by time, then by the sum of the stage places. Those who have left come last.
func byGeneral(a, b standing) int {
	return cmp.Or(trueLast(a.out, b.out), cmp.Compare(a.seconds, b.seconds), cmp.Compare(a.places, b.places), cmp.Compare(a.rider, b.rider))
}

// classify gives a race the classifications that its stages so far add up to.
func (s *Season) classify(index Race, race state.Result) state.Result {
	if len(race.Stages) == 0 {
		return race
	}
	general := slices.DeleteFunc(tally(race.Starters, race.Stages), func(s standing) bool { return s.out })
	slices.SortFunc(general, byGeneral)
	race.General, race.Teams, race.Seconds = byTime(general), s.byTeamTime(race.Starters, general), general[0].seconds
	for _, stage := range race.Stages {
		race.Seconds += stage.Seconds
	}
	race.Seconds = max(race.Seconds, 0)
	if p := s.world.Pack; len(p.Races[index].Stages) > 1 {
		race.Sprint = byPoints(general, func(s standing) int { return s.sprintPoints })
		race.Climb = byPoints(general, func(s standing) int { return s.climbPoints })
		race.Youth = byTime(slices.DeleteFunc(general, func(s standing) bool { return p.Riders[s.rider].Age(p.FirstDay()) > oldestYouth }))
	}
	return race
}

func byTime(order []standing) (places []state.Place) {
	for _, s := range order {
		places = append(places, state.Place{Rider: s.rider, Seconds: s.seconds - order[0].seconds})
	}
	return places
}

// byPoints breaks ties by the general classification.
func byPoints(general []standing, points func(standing) int) (places []state.Place) {
	for _, s := range general {
		if points(s) > 0 {
			places = append(places, state.Place{Rider: s.rider, Points: points(s)})
		}
	}
	slices.SortStableFunc(places, func(a, b state.Place) int { return cmp.Compare(b.Points, a.Points) })
	return places
}

// byTeamTime gives a team that has too few riders left the last rider's time for each that it lacks.
func (s *Season) byTeamTime(starters []state.Starter, general []standing) (places []state.TeamPlace) {
	teams, last := s.teamsOf(starters), general[len(general)-1].seconds
	counted := make([]int, len(teams))
	for _, team := range teams {
		places = append(places, state.TeamPlace{Team: team, Seconds: ridersInTeamTime * last})
	}
	for _, standing := range general {
		if side, _ := slices.BinarySearch(teams, s.teamOf[standing.rider]); counted[side] < ridersInTeamTime {
			places[side].Seconds += standing.seconds - last
			counted[side]++
		}
	}
	slices.SortStableFunc(places, func(a, b state.TeamPlace) int { return cmp.Compare(a.Seconds, b.Seconds) })
	for i := len(places) - 1; i >= 0; i-- {
		places[i].Seconds -= places[0].Seconds
	}
	return places
}

// Jerseys are the leaders of a stage race's classifications, or state.NoRider.
type Jerseys struct {
	General Rider `json:"general"`
	Sprint  Rider `json:"sprint"`
	Climb   Rider `json:"climb"`
	Youth   Rider `json:"youth"`
}

// JerseysAfter gives those worn after that many of a race's ridden stages. A stage from before save version 3 has only its leader's.
func (s *Season) JerseysAfter(index Race, stages int) Jerseys {
	race := s.underway
	if index < s.Next() {
		race = s.results[index]
	}
	first := func(places []state.Place) Rider {
		if len(places) == 0 {
			return state.NoRider
		}
		return places[0].Rider
	}
	if stages > 0 && race.Stages[stages-1].Metres == 0 {
		return Jerseys{race.Stages[stages-1].Leader, state.NoRider, state.NoRider, state.NoRider}
	}
	then := s.classify(index, state.Result{Starters: race.Starters, Stages: race.Stages[:stages]})
	return Jerseys{first(then.General), first(then.Sprint), first(then.Climb), first(then.Youth)}
}
