package stage

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// belief is what every staff makes of a rider, from guessed ratings and public facts. Ratings are in tenths.
type belief struct {
	grounds [groundCount]int32
	kick    int32
	// today rates him for winning this stage from the peloton, and escape from a breakaway.
	today, escape int32
	// behind is the seconds by which he should end the race behind its likely winner.
	behind int32
	// todayRank and generalRank count from 0. In a one-day race they are the same.
	todayRank, generalRank int
	favourite              bool
	// Form and fatigue are known only to his own staff: shape adds to his ratings, and shapeSeconds comes off behind.
	shape, shapeSeconds int32
}

const (
	// Among the first contenders of the general classification, a team defends its leader's place.
	contenders = 10
	// The first hopefuls give away no time.
	hopefuls = 26
)

// millisPerTenth is what a tenth of a point of aptitude is worth on one day.
var millisPerTenth = [pack.TerrainCount]int32{pack.Flat: 20, pack.Hilly: 250, pack.MediumMountain: 800, pack.Mountain: 2200, pack.Cobbles: 500, pack.TimeTrial: 800}

// assess forms the beliefs, the roles and the plans. It reads no true rating.
func assess(setup *Setup) *Match {
	m := &Match{setup: setup, route: &setup.Route, riders: make([]rider, len(setup.Riders)), teams: make([]team, len(setup.Teams))}
	var stakes [pack.TerrainCount]int32
	for _, terrain := range append([]pack.Terrain{m.route.Terrain}, setup.Ahead...) {
		stakes[terrain] += millisPerTenth[terrain]
	}
	for i := range m.riders {
		r, entrant := &m.riders[i], &setup.Riders[i]
		r.id, r.team, r.role, r.belief = Rider(i), &m.teams[entrant.Team], entrant.Role, m.believe(entrant, &stakes)
		r.team.riders = append(r.team.riders, r)
	}
	m.rankBeliefs()
	for side := range m.teams {
		m.teams[side].plan = setup.Teams[side].Plan
		m.nameCaptains(&m.teams[side])
	}
	for side := range m.teams {
		m.choosePlan(&m.teams[side])
		m.nameTheRest(&m.teams[side])
		// The dullest work goes to the first in this list, who have the least chance of their own.
		slices.SortStableFunc(m.teams[side].riders, func(a, b *rider) int { return cmp.Compare(forToday(a), forToday(b)) })
	}
	m.judgeWind()
	return m
}

func (m *Match) believe(e *Entrant, stakes *[pack.TerrainCount]int32) belief {
	t := tenths{ratings: &e.Guessed}
	b := belief{grounds: t.grounds(m.route), kick: t.kick(), behind: int32(e.GapSeconds)}
	b.shape = int32(Shape(e.Form, e.Fatigue, e.Guessed[pack.AttrRecovery]))
	aptitudes := e.Guessed.Aptitudes()
	for terrain, aptitude := range aptitudes {
		b.behind += (1000 - int32(aptitude)) * stakes[terrain] / 1000
		b.shapeSeconds += b.shape * stakes[terrain] / 1000
	}
	b.today = int32(aptitudes[m.route.Terrain])
	switch {
	case m.timeTrial():
		b.today = b.grounds[onFlat]
	case m.route.Terrain != pack.Flat && !m.route.endsUphill():
		b.today = (5*b.today + b.kick) / 6
	}
	b.escape = (2*b.today + t.of(pack.AttrBreakaway)) / 3
	if m.route.Terrain == pack.Flat {
		b.escape = (b.grounds[onFlat] + t.of(pack.AttrBreakaway)) / 2
	} else {
		b.escape += int32(min(e.ClimbPoints, 30))
	}
	return b
}

func (r *Route) endsUphill() bool {
	return len(r.Climbs) > 0 && r.Climbs[len(r.Climbs)-1].To >= r.Metres-1000
}

func (m *Match) rankBeliefs() {
	for place, entry := range m.rankAll(func(r *rider) int32 { return r.belief.today }) {
		belief := &m.riders[entry.rider()].belief
		belief.todayRank, belief.generalRank = place, place
	}
	if !m.setup.oneDay() {
		ranking := m.rankAll(func(r *rider) int32 { return -r.belief.behind })
		best := m.riders[ranking[0].rider()].belief.behind
		for place, entry := range ranking {
			belief := &m.riders[entry.rider()].belief
			belief.generalRank, belief.behind = place, belief.behind-best
		}
	}
	for i := range m.riders {
		if r := &m.riders[i]; r.belief.generalRank < contenders {
			r.belief.favourite, m.favourites = true, append(m.favourites, r)
		}
	}
}

// judgeWind finds the teams with most to gain from a crosswind: strong on the flat, with a captain worth the work.
func (m *Match) judgeWind() {
	const teamsThatTry = 3
	var willing []*team
	for side := range m.teams {
		if t := &m.teams[side]; t.plan == ForSprint || t.plan == ForLeader || t.plan == Defend {
			willing = append(willing, t)
		}
	}
	strength := func(t *team) (sum int32) {
		for _, r := range t.riders {
			sum += r.belief.grounds[onFlat]
		}
		return sum
	}
	slices.SortStableFunc(willing, func(a, b *team) int { return cmp.Compare(strength(b), strength(a)) })
	for _, t := range willing[:min(len(willing), teamsThatTry)] {
		t.likesWind = true
	}
}
