package version1

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// scoringPlaces is how many riders score in a stage, and in the sprint and climb classifications.
const scoringPlaces = 5

var placePercents = [...]int{100, 80, 65, 55, 45, 35, 30, 25, 20, 16, 13, 10, 8, 6, 5, 4, 3, 2, 2, 2}

func share(points, place int) int {
	if place >= len(placePercents) {
		return 0
	}
	return points * placePercents[place] / 100
}

func (s *season) runRace(chosen map[state.Team][]state.Rider) (result state.Result) {
	field := s.field(chosen)
	if len(field) == 0 {
		return result
	}
	worth := [...]int{pack.Elite: 500, pack.Pro: 200, pack.Continental: 60}[slices.Min(s.race.Divisions)]
	if len(s.race.Stages) >= 15 {
		worth = worth * 250 / 100
	}
	stageWorth, luck := worth*15/100, s.stream("race")
	for index := range s.race.Stages {
		stage, order := s.runStage(field, index, luck)
		if len(s.race.Stages) > 1 {
			award(stage.Places, order[:min(len(order), scoringPlaces)], stageWorth)
		}
		result.Stages = append(result.Stages, stage)
	}
	general := slices.SortedFunc(slices.Values(field), byGeneral)
	result.General = byTime(general)
	award(result.General, general, worth)
	if p := s.world.Pack; len(s.race.Stages) > 1 {
		result.Sprint = byPoints(general, stageWorth, func(r *starter) int { return r.sprint })
		result.Climb = byPoints(general, stageWorth, func(r *starter) int { return r.climbing })
		result.Youth = byTime(slices.DeleteFunc(general, func(r *starter) bool { return p.Riders[r.rider].Age(p.FirstDay()) > 24 }))
	}
	for i, team := range s.Invited {
		result.Teams = append(result.Teams, s.settle(team, field[i*s.race.Starters:][:s.race.Starters]))
	}
	slices.SortStableFunc(result.Teams, func(a, b state.TeamPlace) int { return a.Seconds - b.Seconds })
	for i := range slices.Backward(result.Teams) {
		result.Teams[i].Seconds -= result.Teams[0].Seconds
	}
	return result
}

func (s *season) field(chosen map[state.Team][]state.Rider) (field []*starter) {
	var weights [pack.TerrainCount]pack.Tenths
	for _, terrain := range s.race.Stages {
		weights[terrain] += terrains[terrain].weight
	}
	for _, team := range s.Invited {
		riders := chosen[team]
		if riders == nil {
			riders = s.staffStarters(team, weights)
		}
		for _, rider := range riders {
			field = append(field, &starter{rider: rider})
		}
	}
	return field
}

func award(places []state.Place, order []*starter, worth int) {
	order[0].wins++
	for place, r := range order {
		places[place].Points = share(worth, place)
		r.points += places[place].Points
	}
}

func byGeneral(a, b *starter) int {
	return cmp.Or(a.seconds-b.seconds, a.places-b.places, int(a.rider-b.rider))
}

func byTime(order []*starter) []state.Place {
	places := make([]state.Place, len(order))
	for i, r := range order {
		places[i] = state.Place{Rider: r.rider, Seconds: r.seconds - order[0].seconds}
	}
	return places
}

// byPoints gives a classification of the riders who scored in it, and awards its ranking points.
func byPoints(general []*starter, worth int, points func(*starter) int) (places []state.Place) {
	order := slices.DeleteFunc(slices.Clone(general), func(r *starter) bool { return points(r) == 0 })
	slices.SortStableFunc(order, func(a, b *starter) int { return points(b) - points(a) })
	for place, r := range order {
		places = append(places, state.Place{Rider: r.rider, Points: points(r)})
		if place < scoringPlaces {
			r.points += share(worth, place)
		}
	}
	return places
}

// settle adds the race to the records and accounts of a team and its starters, and gives its total time.
func (s *season) settle(team state.Team, starters []*starter) state.TeamPlace {
	place, days, t := state.TeamPlace{Team: team}, len(s.race.Stages), &s.Teams[team]
	for i, r := range slices.SortedFunc(slices.Values(starters), byGeneral) {
		rider := &s.Riders[r.rider]
		rider.Points, rider.Wins, rider.Starts, rider.RaceDays = rider.Points+r.points, rider.Wins+r.wins, rider.Starts+1, rider.RaceDays+days
		place.Points, t.Wins = place.Points+r.points, t.Wins+r.wins
		if i < 3 {
			place.Seconds += r.seconds
		}
	}
	place.Prize = 200 * pack.Euro * pack.Cents(place.Points)
	t.Points, t.Starts, t.RaceDays, t.Prizes = t.Points+place.Points, t.Starts+1, t.RaceDays+days, t.Prizes+place.Prize
	t.Travel += [...]pack.Cents{900, 450, 150}[s.world.Pack.Teams[team].Division] * pack.Euro * pack.Cents(days*len(starters))
	return place
}
