package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

// Plan is what follows from a setup before any pick. Teams are named by their index in Pack.
type Plan struct {
	// Pack has the founded teams after the original ones, and a focus for every team.
	Pack *pack.Pack
	// Groups draft one after the other. Each lists its teams in the order of its first round.
	Groups [][]int
	// Rounds is how many riders each team drafts, after any reduction.
	Rounds []int
	// Sides gives each person's team.
	Sides []int
}

// Plan checks the setup and lays the draft out. A refused setup gives an error that wraps a game.Refusal.
func (s *Setup) Plan() (*Plan, error) {
	plan, _, err := s.planAndRate()
	return plan, err
}

func (s *Setup) planAndRate() (*Plan, []aptitudes, error) {
	if err := s.checkSettings(); err != nil {
		return nil, nil, err
	}
	derived, err := s.derivedPack()
	if err != nil {
		return nil, nil, err
	}
	plan := &Plan{Pack: derived, Groups: groupsOf(derived.Teams, s.Mode)}
	index := make(map[string]int, len(derived.Teams))
	for i, team := range derived.Teams {
		index[team.ID] = i
	}
	if err := s.orderGroups(plan.Groups, index); err != nil {
		return nil, nil, err
	}
	for _, id := range s.Sides {
		team, known := index[id]
		if !known {
			return nil, nil, refuse(errTeamUnknown, "there is no team %.70q", id)
		}
		if slices.Contains(plan.Sides, team) {
			return nil, nil, refuse(errTeamTaken, "two people have team %s", id)
		}
		plan.Sides = append(plan.Sides, team)
	}
	plan.Rounds, err = s.roundsOf(derived, plan.Groups[len(plan.Groups)-1])
	if err != nil {
		return nil, nil, err
	}
	rated := rate(derived.Riders)
	inferFocuses(derived, index, rated)
	return plan, rated, nil
}

// DraftBudget is what a team may spend on salaries: 80 % of its sponsor's budget, up to the pack's cap.
func (p *Plan) DraftBudget(team int) pack.Cents {
	budget := p.Pack.Teams[team].Budget * 4 / 5
	if p.Pack.SalaryCap > 0 {
		return min(budget, p.Pack.SalaryCap)
	}
	return budget
}

// groupsOf gives the groups that have teams, from the top, each sorted by id.
func groupsOf(teams []pack.Team, mode Mode) [][]int {
	groups := make([][]int, pack.DivisionCount)
	for i, team := range teams {
		group := team.Division
		if mode == ModePro && group == pack.Pro {
			group = pack.Elite
		}
		groups[group] = append(groups[group], i)
	}
	for _, group := range groups {
		slices.SortFunc(group, func(a, b int) int { return strings.Compare(teams[a].ID, teams[b].ID) })
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) == 0 })
}

func (s *Setup) orderGroups(groups [][]int, index map[string]int) error {
	if len(s.Sequences) > len(groups) {
		return refuse(errSequenceInvalid, "%d sequences are given for %d groups", len(s.Sequences), len(groups))
	}
	for rank, group := range groups {
		if rank >= len(s.Sequences) || len(s.Sequences[rank]) == 0 {
			random.Shuffle(random.New(s.Seed, "squadDraft/v1/order/"+strconv.Itoa(rank)), group)
			continue
		}
		var sequence []int
		for _, id := range s.Sequences[rank] {
			team, known := index[id]
			if !known {
				return refuse(errSequenceInvalid, "there is no team %.70q", id)
			}
			sequence = append(sequence, team)
		}
		if !slices.Equal(slices.Sorted(slices.Values(sequence)), slices.Sorted(slices.Values(group))) {
			return refuse(errSequenceInvalid, "the sequence of group %d must hold each of its teams once", rank+1)
		}
		groups[rank] = sequence
	}
	return nil
}

// roundsOf gives each team its division's rounds, then takes the picks that the pool cannot
// serve from the last group.
func (s *Setup) roundsOf(p *pack.Pack, lastGroup []int) ([]int, error) {
	var byDivision [pack.DivisionCount]int
	for division := range pack.DivisionCount {
		bounds := RoundBounds(p, division)
		rounds := cmp.Or(s.Rounds[division], bounds.Default)
		if rounds < bounds.Min || rounds > bounds.Max {
			return nil, refuse(errRoundsOutOfBounds, "division %s takes %d to %d rounds, not %d", division, bounds.Min, bounds.Max, rounds)
		}
		byDivision[division] = rounds
	}
	rounds, excess := make([]int, len(p.Teams)), -len(p.Riders)
	for i, team := range p.Teams {
		rounds[i] = byDivision[team.Division]
		excess += rounds[i]
	}
	if excess <= 0 {
		return rounds, nil
	}
	return rounds, reduce(p, rounds, lastGroup, excess)
}

// reduce takes rounds one at a time from the team with the most, then the smallest budget, then the first id.
func reduce(p *pack.Pack, rounds, group []int, excess int) error {
	poorestFirst := slices.SortedFunc(slices.Values(group), func(a, b int) int {
		return cmp.Or(cmp.Compare(p.Teams[a].Budget, p.Teams[b].Budget), strings.Compare(p.Teams[a].ID, p.Teams[b].ID))
	})
	var fewest [pack.DivisionCount]int
	for division := range pack.DivisionCount {
		fewest[division] = max(p.MostStarters(division), 1)
	}
	for most := slices.Max(rounds); excess > 0; most-- {
		for _, team := range poorestFirst {
			if rounds[team] != most || excess == 0 {
				continue
			}
			if most <= fewest[p.Teams[team].Division] {
				return refuse(errDraftPoolTooSmall, "%d riders are too few: %s could not start its races with %d",
					len(p.Riders), p.Teams[team].Name, most-1)
			}
			rounds[team]--
			excess--
		}
	}
	return nil
}

// Room is how many more teams could be founded in the division, at its median budget, before the
// pool is too small or the draft is full.
func (s *Setup) Room(division pack.Division) int {
	if s.checkSettings() != nil {
		return 0
	}
	levels, exists := BudgetLevels(s.Pack, division)
	derived, err := s.derivedPack()
	if !exists || err != nil {
		return 0
	}
	most := s.mostPeople() - len(s.Founded)
	for room := range most {
		derived.Teams = append(derived.Teams, pack.Team{ID: foundedPrefix, Division: division, Budget: levels.Median})
		groups := groupsOf(derived.Teams, s.Mode)
		if _, err := s.roundsOf(derived, groups[len(groups)-1]); err != nil {
			return room
		}
	}
	return most
}

// turn is one place in the order of the whole draft.
type turn struct {
	team  int32
	group uint8
	round uint8 // from 1
}

// schedule lists every turn. A team that has had all its rounds is skipped.
func (p *Plan) schedule(order Order) []turn {
	turns := make([]turn, 0, len(p.Pack.Riders))
	for rank, group := range p.Groups {
		for round, before := 1, -1; len(turns) > before; round++ {
			before = len(turns)
			for _, team := range group {
				if round <= p.Rounds[team] {
					turns = append(turns, turn{team: int32(team), group: uint8(rank), round: uint8(round)})
				}
			}
			if order == OrderSnake && round%2 == 0 {
				slices.Reverse(turns[before:])
			}
		}
	}
	return turns
}
