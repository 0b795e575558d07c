package season

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

// invite chooses the teams of the next race, among those that may enter and have enough free riders.
func (s *Season) invite() []Team {
	if s.Over() {
		return nil
	}
	race := s.race()
	var teams []Team
	for team := range Team(len(s.teams)) {
		if race.OpenTo(s.division(team)) && s.canStart(team) {
			teams = append(teams, team)
		}
	}
	if len(teams) > race.Places {
		s.orderByClaim(teams)
		teams = teams[:race.Places]
	}
	slices.Sort(teams)
	return teams
}

// orderByClaim puts the highest division first. Under official invitations the others follow by
// ranking, founded teams last; under open ones they take turns. A highest division too large for
// the race always takes turns, or its lower teams would never start.
func (s *Season) orderByClaim(teams []Team) {
	highest := s.division(slices.MinFunc(teams, func(a, b Team) int { return cmp.Compare(s.division(a), s.division(b)) }))
	highestFirst := func(a, b Team) int { return trueLast(s.division(a) != highest, s.division(b) != highest) }
	if s.world.Pack.Invitations == pack.Open {
		random.Shuffle(s.stream("invitations"), teams)
		slices.SortStableFunc(teams, func(a, b Team) int { return cmp.Or(highestFirst(a, b), s.byFewestStarts(a, b)) })
		return
	}
	slices.SortFunc(teams, func(a, b Team) int {
		order := highestFirst(a, b)
		if order == 0 && s.division(a) == highest {
			order = s.byFewestStarts(a, b)
		}
		return cmp.Or(order, trueLast(s.world.Founded[a], s.world.Founded[b]), s.byRanking(a, b))
	})
}

func (s *Season) byFewestStarts(a, b Team) int {
	return cmp.Compare(s.teams[a].Starts, s.teams[b].Starts)
}

func (s *Season) division(team Team) pack.Division { return s.world.Pack.Teams[team].Division }

func trueLast(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}

// canStart reports whether enough of the team's riders are available for the next race.
func (s *Season) canStart(team Team) bool {
	race := s.race()
	missing := race.Starters
	for _, rider := range s.world.Squads[team] {
		if missing == 0 {
			break
		} else if s.riders[rider].FreeFrom <= race.Date {
			missing--
		}
	}
	return missing == 0
}
