package version1

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// invite moves on to the next race and chooses its teams.
func (s *season) invite() {
	p := s.world.Pack
	s.Invited = nil
	if len(s.Results) == len(p.Races) {
		return
	}
	s.race = &p.Races[len(s.Results)]
	highest := pack.DivisionCount
	for team := range state.Team(len(s.Teams)) {
		if s.race.OpenTo(p.Teams[team].Division) && len(s.available(team)) >= s.race.Starters {
			s.Invited, highest = append(s.Invited, team), min(highest, p.Teams[team].Division)
		}
	}
	if len(s.Invited) <= s.race.Places {
		return
	}
	if p.Invitations == pack.Open {
		random.Shuffle(s.stream("invitations"), s.Invited)
	}
	slices.SortStableFunc(s.Invited, func(a, b state.Team) int {
		x, y := &s.Teams[a], &s.Teams[b]
		lower := p.Teams[a].Division != highest
		order := trueLast(lower, p.Teams[b].Division != highest)
		if p.Invitations == pack.Open || !lower {
			order = cmp.Or(order, x.Starts-y.Starts)
		}
		if p.Invitations == pack.Open || order != 0 {
			return order
		}
		return cmp.Or(trueLast(s.world.Founded[a], s.world.Founded[b]), y.Points-x.Points, y.Wins-x.Wins, cmp.Compare(y.Sponsor, x.Sponsor))
	})
	s.Invited = s.Invited[:s.race.Places]
	slices.Sort(s.Invited)
}

func (s *season) available(team state.Team) []state.Rider {
	return slices.DeleteFunc(slices.Clone(s.world.Squads[team]), func(rider state.Rider) bool { return s.Riders[rider].FreeFrom > s.race.Date })
}

func (s *season) mayStart(lineup state.Lineup) bool {
	if !slices.Contains(s.Invited, lineup.Team) || len(lineup.Riders) != s.race.Starters {
		return false
	}
	available := s.available(lineup.Team)
	for i, rider := range lineup.Riders {
		if !slices.Contains(available, rider) || i > 0 && rider <= lineup.Riders[i-1] {
			return false
		}
	}
	return true
}

// staffStarters takes the best rider for the whole race, the best for each of its terrains, then the
// next best for the whole. A terrain's weight is summed over its stages.
func (s *season) staffStarters(team state.Team, weights [pack.TerrainCount]pack.Tenths) (starters []state.Rider) {
	type candidate struct {
		rider          state.Rider
		shape, overall pack.Tenths
	}
	available := s.available(team)
	candidates := make([]candidate, len(available))
	for i, rider := range available {
		var sum, total pack.Tenths
		for terrain, weight := range weights {
			sum, total = sum+weight*s.aptitudes[rider][terrain], total+weight
		}
		shape := s.shape(rider, s.race.Date)
		candidates[i] = candidate{rider, shape, sum/total + shape}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(int(b.overall-a.overall), int(a.rider-b.rider)) })
	take := func(c candidate) {
		if len(starters) < s.race.Starters && !slices.Contains(starters, c.rider) {
			starters = append(starters, c.rider)
		}
	}
	take(candidates[0])
	for terrain, weight := range weights {
		if weight > 0 {
			take(slices.MaxFunc(candidates, func(a, b candidate) int {
				return cmp.Compare(s.aptitudes[a.rider][terrain]+a.shape, s.aptitudes[b.rider][terrain]+b.shape)
			}))
		}
	}
	for _, c := range candidates {
		take(c)
	}
	slices.Sort(starters)
	return starters
}
