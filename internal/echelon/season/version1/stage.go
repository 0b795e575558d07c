package version1

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

var terrains = [pack.TerrainCount]struct {
	luck, bunch, weight                                          pack.Tenths
	secondsPerPoint, breakawayPercent, fatigue, sprint, climbing int
}{
	pack.Flat:           {luck: 75, bunch: 220, secondsPerPoint: 4, breakawayPercent: 6, fatigue: 4, weight: 1, sprint: 50},
	pack.Hilly:          {luck: 90, bunch: 70, secondsPerPoint: 4, breakawayPercent: 16, fatigue: 5, weight: 2, sprint: 30, climbing: 5},
	pack.MediumMountain: {luck: 70, bunch: 25, secondsPerPoint: 7, breakawayPercent: 30, fatigue: 6, weight: 3, sprint: 20, climbing: 20},
	pack.Mountain:       {luck: 55, secondsPerPoint: 18, breakawayPercent: 12, fatigue: 7, weight: 6, sprint: 15, climbing: 50},
	pack.Cobbles:        {luck: 120, bunch: 25, secondsPerPoint: 5, breakawayPercent: 8, fatigue: 7, weight: 2, sprint: 30},
	pack.TimeTrial:      {luck: 40, secondsPerPoint: 8, fatigue: 3, weight: 4, sprint: 15},
}

type starter struct {
	rider state.Rider
	// These are the day's.
	performance      pack.Tenths
	tieBreak         uint64
	leader, escaping bool
	// These add up over the race.
	seconds, places, sprint, climbing, points, wins int
}

// runStage takes the starters team after team, and gives them in their finishing order too.
func (s *season) runStage(field []*starter, index int, luck *random.Stream) (stage state.Stage, order []*starter) {
	terrain, day := s.race.Stages[index], s.race.Date+pack.Date(index)
	rule := terrains[terrain]
	if len(s.race.Stages) == 1 {
		rule.fatigue, rule.breakawayPercent = rule.fatigue+8, rule.breakawayPercent/2
	}
	for _, r := range field {
		r.performance, r.leader, r.escaping = s.aptitudes[r.rider][terrain]+s.shape(r.rider, day), false, false
	}
	if terrain != pack.TimeTrial && s.race.Starters > 1 {
		s.support(field, terrain, day)
	}
	for _, r := range field {
		r.performance += bell(luck, rule.luck)
		r.tieBreak = luck.Uint64()
	}
	lead, draw := 0, luck.Below(100)
	if draw < rule.breakawayPercent && s.race.Starters > 1 {
		lead = s.breakaway(field, luck)
	}
	order = slices.Clone(field)
	slices.SortFunc(order, func(a, b *starter) int {
		return cmp.Or(trueLast(b.escaping, a.escaping), int(b.performance-a.performance), cmp.Compare(a.tieBreak, b.tieBreak), int(a.rider-b.rider))
	})
	stage = state.Stage{Terrain: terrain, Breakaway: lead > 0, Places: make([]state.Place, len(order))}
	front, frontGap := order[0], 0
	for place, r := range order {
		if r.escaping != front.escaping {
			front, frontGap = r, stage.Places[place-1].Seconds+lead
		}
		gap := frontGap + int(max(front.performance-r.performance-rule.bunch, 0))*rule.secondsPerPoint/10
		stage.Places[place] = state.Place{Rider: r.rider, Seconds: gap}
		r.seconds, r.places = r.seconds+gap, r.places+place
		if place < 3 && terrain != pack.TimeTrial && len(s.race.Stages) > 1 {
			r.seconds -= [...]int{10, 6, 4}[place]
		}
		r.sprint, r.climbing = r.sprint+share(rule.sprint, place), r.climbing+share(rule.climbing, place)
		rider := &s.Riders[r.rider]
		rider.Fatigue, rider.FreeFrom = min(s.fatigue(r.rider, day)+rule.fatigue, 100), day+1
	}
	stage.Leader = slices.MinFunc(field, byGeneral).rider
	return stage, order
}

// support has each team ride for its best rider of the day.
func (s *season) support(field []*starter, terrain pack.Terrain, day pack.Date) {
	var leaders []*starter
	var works []pack.Tenths
	var allWork int64
	for team := range slices.Chunk(field, s.race.Starters) {
		leader := slices.MaxFunc(team, func(a, b *starter) int { return int(a.performance - b.performance) })
		leader.leader = true
		var work pack.Tenths
		for _, helper := range team {
			if helper != leader {
				work += (s.aptitudes[helper.rider][terrain]+s.rating(helper, pack.AttrStamina))/2 + s.shape(helper.rider, day)
				helper.performance -= 10
			}
		}
		work /= pack.Tenths(len(team) - 1)
		leaders, works, allWork = append(leaders, leader), append(works, work), allWork+int64(work)
	}
	for i, leader := range leaders {
		leader.performance += 10 + (works[i]-pack.Tenths(allWork/int64(len(works))))/3
	}
}

// breakaway sends five helpers ahead, and gives their lead in seconds.
func (s *season) breakaway(field []*starter, luck *random.Stream) int {
	type attack struct {
		*starter
		force pack.Tenths
	}
	var attacks []attack
	for _, r := range field {
		if !r.leader {
			attacks = append(attacks, attack{r, (s.rating(r, pack.AttrBreakaway)+r.performance)/2 + bell(luck, 250)/2})
		}
	}
	slices.SortStableFunc(attacks, func(a, b attack) int { return int(b.force - a.force) })
	for _, a := range attacks[:min(len(attacks), 5)] {
		a.escaping = true
	}
	return luck.Between(10, 90)
}

func (s *season) rating(r *starter, attribute pack.Attribute) pack.Tenths {
	return 10 * pack.Tenths(s.world.Pack.Riders[r.rider].Ratings[attribute])
}

func bell(stream *random.Stream, spread pack.Tenths) pack.Tenths {
	return pack.Tenths(stream.Between(0, int(spread)) - stream.Below(int(spread)+1))
}
