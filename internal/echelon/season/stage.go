package season

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// sacrifice is what a helper gives up for the leader, and what a leader gains from ordinary helpers.
	sacrifice pack.Tenths = 10
	// A leader gains a further point for every supportDivisor by which the helpers outwork the field's.
	supportDivisor = 3

	breakawaySize = 5
	// breakawayLuck is large: getting into the move is mostly being there when it goes.
	breakawayLuck pack.Tenths = 250
)

var bonusSeconds = []int{10, 6, 4}

// contest is a race being run. Its field holds the starters team after team.
type contest struct {
	season *Season
	race   *pack.Race
	luck   *random.Stream
	field  []starter
	stages []state.Stage
}

type starter struct {
	rider Rider
	// These are the day's. The tie-break is drawn, so that no rider is favoured by his place in the pack.
	performance      pack.Tenths
	tieBreak         uint64
	leader, escaping bool
	// These add up over the race.
	seconds, places, sprintPoints, climbPoints int
}

func (s *Season) lineUp() *contest {
	c := &contest{season: s, race: s.race(), luck: s.stream("race")}
	for _, team := range s.invited {
		riders, _ := s.Starters(team)
		for _, rider := range riders {
			c.field = append(c.field, starter{rider: rider})
		}
	}
	return c
}

// runStage decides one day: performance = aptitude + form − fatigue + team support + luck.
func (c *contest) runStage(index int) {
	terrain, day := c.race.Stages[index], c.race.Date+pack.Date(index)
	rule := terrainRules[terrain]
	if len(c.field) == 0 {
		return
	}
	for i := range c.field {
		s := &c.field[i]
		s.performance = c.season.aptitudes[s.rider][terrain] + c.season.shape(s.rider, day)
		s.leader, s.escaping = false, false
	}
	if terrain != pack.TimeTrial && c.race.Starters > 1 {
		c.support(terrain, day)
	}
	for i := range c.field {
		c.field[i].performance += bell(c.luck, rule.luck)
		c.field[i].tieBreak = c.luck.Uint64()
	}
	c.finish(terrain, c.breakaway(rule))

	if len(c.race.Stages) == 1 {
		rule.fatigue += oneDayExtraFatigue
	}
	for _, s := range c.field {
		c.season.tire(s.rider, day, rule.fatigue)
	}
}

// support has each team ride for its best rider of the day.
func (c *contest) support(terrain pack.Terrain, day pack.Date) {
	var leaders []*starter
	var works []pack.Tenths
	var allWork int64
	for team := range slices.Chunk(c.field, c.race.Starters) {
		leader := &team[0]
		for i := range team {
			if team[i].performance > leader.performance {
				leader = &team[i]
			}
		}
		leader.leader = true
		var work pack.Tenths
		for i := range team {
			if helper := &team[i]; !helper.leader {
				// A helper's work is half the terrain and half stamina, in the shape he is in.
				work += (c.season.aptitudes[helper.rider][terrain]+c.rating(helper, pack.AttrStamina))/2 + c.season.shape(helper.rider, day)
				helper.performance -= sacrifice
			}
		}
		work /= pack.Tenths(len(team) - 1)
		leaders, works, allWork = append(leaders, leader), append(works, work), allWork+int64(work)
	}
	usual := pack.Tenths(allWork / int64(len(works)))
	for i, leader := range leaders {
		leader.performance += sacrifice + (works[i]-usual)/supportDivisor
	}
}

// breakaway now and then sends a few helpers to the finish ahead of everyone, and gives their lead in seconds.
func (c *contest) breakaway(rule terrainRule) (leadSeconds int) {
	chance := rule.breakawayPercent
	if len(c.race.Stages) == 1 {
		chance /= 2
	}
	if c.luck.Below(100) >= chance || c.race.Starters == 1 {
		return 0
	}
	type attack struct {
		starter *starter
		force   pack.Tenths
	}
	var attacks []attack
	for i := range c.field {
		if s := &c.field[i]; !s.leader {
			attacks = append(attacks, attack{s, (c.rating(s, pack.AttrBreakaway)+s.performance)/2 + bell(c.luck, breakawayLuck)/2})
		}
	}
	slices.SortStableFunc(attacks, func(a, b attack) int { return cmp.Compare(b.force, a.force) })
	for _, a := range attacks[:min(len(attacks), breakawaySize)] {
		a.starter.escaping = true
	}
	return c.luck.Between(10, 90)
}

// finish turns performances into places, gaps and the day's points.
func (c *contest) finish(terrain pack.Terrain, leadSeconds int) {
	rule := terrainRules[terrain]
	order := c.sorted(func(a, b *starter) int {
		return cmp.Or(trueLast(b.escaping, a.escaping), cmp.Compare(b.performance, a.performance), cmp.Compare(a.tieBreak, b.tieBreak))
	})
	stage := state.Stage{Terrain: terrain, Breakaway: leadSeconds > 0, Places: make([]state.Place, len(order))}
	front, frontGap := order[0], 0
	for place, s := range order {
		if s.escaping != front.escaping {
			front, frontGap = s, stage.Places[place-1].Seconds+leadSeconds
		}
		gap := frontGap + int(max(front.performance-s.performance-rule.bunch, 0))*rule.secondsPerPoint/10
		stage.Places[place] = state.Place{Rider: s.rider, Seconds: gap}
		s.seconds, s.places = s.seconds+gap, s.places+place
		if place < len(bonusSeconds) && terrain != pack.TimeTrial && len(c.race.Stages) > 1 {
			s.seconds -= bonusSeconds[place]
		}
		s.sprintPoints += share(rule.sprintPoints, place)
		s.climbPoints += share(rule.climbPoints, place)
	}
	stage.Leader = c.general()[0].rider
	c.stages = append(c.stages, stage)
}

func (c *contest) rating(s *starter, attribute pack.Attribute) pack.Tenths {
	return 10 * pack.Tenths(c.season.world.Pack.Riders[s.rider].Ratings[attribute])
}

func (c *contest) sorted(compare func(a, b *starter) int) []*starter {
	order := make([]*starter, len(c.field))
	for i := range order {
		order[i] = &c.field[i]
	}
	slices.SortFunc(order, func(a, b *starter) int { return cmp.Or(compare(a, b), cmp.Compare(a.rider, b.rider)) })
	return order
}
