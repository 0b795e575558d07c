package stage

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
)

// Advice gives a team's plan and roles, with the staff's choice wherever the setup leaves one open.
// Roles are indexed by Rider, and are StaffRole for the riders of other teams. The setup must be valid.
func Advice(setup *Setup, side game.Side) (Plan, []Role) {
	m := assess(setup)
	roles := make([]Role, len(m.riders))
	for _, r := range m.teams[side].riders {
		roles[r.id] = r.role
	}
	return m.teams[side].plan, roles
}

func withRole(role Role) func(*rider) bool {
	return func(r *rider) bool { return r.role == role && !r.out }
}

func forToday(r *rider) int32   { return r.belief.today + r.belief.shape }
func forGeneral(r *rider) int32 { return r.belief.shapeSeconds - r.belief.behind }
func forSprint(r *rider) int32  { return r.belief.kick + r.belief.shape }
func forBreak(r *rider) int32   { return r.belief.escape + r.belief.shape }

// nameCaptains finds a leader, and a sprinter if the day may end in a sprint.
func (m *Match) nameCaptains(t *team) {
	t.leader, t.sprinter = best(t.riders, withRole(Leader), forGeneral), best(t.riders, withRole(Sprinter), forSprint)
	if t.sprinter == nil && (m.route.Terrain == pack.Flat || t.plan == ForSprint) {
		if t.sprinter = best(t.riders, withRole(StaffRole), forSprint); t.sprinter != nil {
			t.sprinter.role = Sprinter
		}
	}
	if t.leader != nil {
		return
	}
	t.leader = best(t.riders, withRole(StaffRole), forGeneral)
	if t.leader != nil && (m.setup.oneDay() || !t.leader.hopeful() && m.route.Terrain != pack.Flat) {
		t.leader = best(t.riders, withRole(StaffRole), forToday)
	}
	if t.leader != nil {
		t.leader.role = Leader
	}
}

func (m *Match) choosePlan(t *team) {
	const sprintTeams, classicTeams, outsiders = 5, 5, 20
	if t.plan != StaffPlan {
		return
	}
	oneDay, flat := m.setup.oneDay(), m.route.Terrain == pack.Flat
	switch leader := t.leader; {
	case flat && t.sprinter != nil && t.sprinter.belief.todayRank < sprintTeams:
		t.plan = ForSprint
	case leader == nil:
		t.plan = ForBreak
	case !flat && (oneDay && leader.belief.todayRank < classicTeams || m.worthTheStage(leader)):
		t.plan = ForLeader
	case oneDay && !flat && leader.belief.todayRank < outsiders, !oneDay && (leader.belief.favourite || m.wearsJersey(leader)):
		t.plan = Defend
	default:
		t.plan = ForBreak
	}
}

// worthTheStage reports whether a team in a stage race should work all day for its leader to win it.
// Few do in the mountains of a long race, and none whose leader already leads overall.
func (m *Match) worthTheStage(leader *rider) bool {
	const longRace = 10
	switch rank := leader.belief.todayRank; {
	case m.route.Terrain == pack.Cobbles || m.route.Terrain == pack.Hilly:
		return rank < 6
	case m.setup.Day+len(m.setup.Ahead) < longRace:
		return rank < 3
	case m.route.Terrain == pack.MediumMountain:
		return rank < 2 && !m.wearsJersey(leader)
	default:
		return rank == 0 && m.route.endsUphill() && !m.wearsJersey(leader)
	}
}

func (m *Match) wearsJersey(r *rider) bool {
	return m.setup.Day > 0 && m.setup.Riders[r.id].GapSeconds == 0 && r.belief.generalRank < hopefuls
}

// nameTheRest frees the riders who can place on their own and those meant for the breakaway. The others help.
func (m *Match) nameTheRest(t *team) {
	if t.plan == ForBreak {
		wanted := 2
		if m.route.Terrain == pack.Flat {
			wanted = 1
		}
		for _, r := range t.riders {
			if r.role == Free {
				wanted--
			}
		}
		for ; wanted > 0; wanted-- {
			if r := best(t.riders, func(r *rider) bool { return r.role == StaffRole && !r.hopeful() && !m.knownSprinter(r) }, forBreak); r != nil {
				r.role = Free
			}
		}
	}
	for _, r := range t.riders {
		switch {
		case r.role != StaffRole:
		case r.hopeful() && (t.plan == ForBreak || r.belief.generalRank < 2*contenders):
			r.role = Free
		default:
			r.role = Helper
		}
	}
}

func (r *rider) hopeful() bool { return r.belief.generalRank < hopefuls }

// captain is the rider whom the team protects, or nil.
func (t *team) captain() *rider {
	if t.sprinter != nil && (t.plan == ForSprint || t.leader == nil || t.plan == ForBreak && !t.leader.hopeful()) {
		return t.sprinter
	}
	return t.leader
}

// finisher is the rider whom the team leads out, or nil.
func (t *team) finisher() *rider {
	if t.sprinter != nil {
		return t.sprinter
	}
	return t.leader
}

// patience is longer on the days when a breakaway has a chance.
func (m *Match) patience(side Rider) int {
	most := m.route.Metres / 5
	if m.route.Terrain == pack.Flat {
		most /= 3
	}
	return m.luck.below(most, 0, forPatience, side)
}
