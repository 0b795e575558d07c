package season

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// placePercents is each place's share of the winner's points.
var placePercents = []int{100, 80, 65, 55, 45, 35, 30, 25, 20, 16, 13, 10, 8, 6, 5, 4, 3, 2, 2, 2}

// divisionPoints go to the winner of a race, by the highest division that it is open to.
var divisionPoints = [pack.DivisionCount]int{pack.Elite: 500, pack.Pro: 200, pack.Continental: 60}

const (
	// From grandTourStages on, a race is worth grandTourPercent of the usual.
	grandTourStages  = 15
	grandTourPercent = 250
	// A stage, or the sprint or climb classification, is worth stagePercent of its race, to its first stagePlaces.
	stagePercent = 15
	stagePlaces  = 5
)

func share(points, place int) int {
	if place >= len(placePercents) {
		return 0
	}
	return points * placePercents[place] / 100
}

// GeneralPoints is what a place, from 0, in the race's final order is worth.
func GeneralPoints(race pack.Race, place int) int { return share(WinnerPoints(race), place) }

// StagePoints is what a place, from 0, in one of the race's stages is worth. A one-day race has no such points.
func StagePoints(race pack.Race, place int) int {
	if len(race.Stages) == 1 || place >= stagePlaces {
		return 0
	}
	return share(WinnerPoints(race)*stagePercent/100, place)
}

// WinnerPoints is what the race is worth to its winner.
func WinnerPoints(race pack.Race) int {
	points := divisionPoints[slices.Min(race.Divisions)]
	if len(race.Stages) >= grandTourStages {
		return points * grandTourPercent / 100
	}
	return points
}

// Worth is what a race gave its winner, or else what it would give.
func (s *Season) Worth(race Race) int {
	if race < s.Next() && len(s.results[race].General) > 0 {
		return s.results[race].General[0].Points
	}
	return WinnerPoints(s.world.Pack.Races[race])
}

// award adds a race to the records and accounts, and writes the points earned into its result.
func (s *Season) award(result *state.Result) {
	race := s.race()
	earned := make([]int, len(s.teams))
	score := func(rider Rider, points int, won bool) int {
		team := s.TeamOf(rider)
		s.riders[rider].Points, earned[team] = s.riders[rider].Points+points, earned[team]+points
		if won {
			s.riders[rider].Wins++
			s.teams[team].Wins++
		}
		return points
	}
	for place, entry := range result.General {
		result.General[place].Points = score(entry.Rider, GeneralPoints(*race, place), place == 0)
	}
	for _, starter := range result.Starters {
		s.riders[starter.Rider].Starts++
	}
	if len(result.Stages) > 1 {
		for _, stage := range result.Stages {
			for place, entry := range stage.Places[:min(len(stage.Places), stagePlaces)] {
				stage.Places[place].Points = score(entry.Rider, StagePoints(*race, place), place == 0)
			}
		}
		for _, classification := range [][]state.Place{result.Sprint, result.Climb} {
			for place, entry := range classification[:min(len(classification), stagePlaces)] {
				score(entry.Rider, StagePoints(*race, place), false)
			}
		}
	}
	for i, entry := range result.Teams {
		team := &s.teams[entry.Team]
		result.Teams[i].Points = earned[entry.Team]
		team.Points += earned[entry.Team]
		team.Starts++
		team.RaceDays += len(race.Stages)
		s.pay(&result.Teams[i])
	}
}

// RiderRecord is what the rider has done so far.
func (s *Season) RiderRecord(rider Rider) state.Record { return s.riders[rider].Record }

// TeamRecord is what the team has done so far. Its points are those of all its riders.
func (s *Season) TeamRecord(team Team) state.Record { return s.teams[team].Record }

// RiderRanking lists the riders who have scored, by points then wins.
func (s *Season) RiderRanking() (riders []Rider) {
	for rider := range Rider(len(s.riders)) {
		if s.riders[rider].Points > 0 {
			riders = append(riders, rider)
		}
	}
	slices.SortStableFunc(riders, func(a, b Rider) int { return byRecord(s.riders[a].Record, s.riders[b].Record) })
	return riders
}

// TeamRanking lists all the teams, by points then wins.
func (s *Season) TeamRanking() []Team {
	teams := make([]Team, len(s.teams))
	for i := range teams {
		teams[i] = Team(i)
	}
	slices.SortFunc(teams, s.byRanking)
	return teams
}

// byRanking falls back on the sponsor's budget, which is all that ranks teams before their first race.
func (s *Season) byRanking(a, b Team) int {
	teams := s.world.Pack.Teams
	return cmp.Or(byRecord(s.teams[a].Record, s.teams[b].Record), cmp.Compare(teams[b].Budget, teams[a].Budget), cmp.Compare(a, b))
}

func byRecord(a, b state.Record) int {
	return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Wins, a.Wins))
}
