package stage

import "github.com/rejeu/rejeu/draft/pack"

// Efforts are percentages of a rider's limit.
const (
	tempoEffort = 72
	// orderedEffort is that of a chase which a manager orders.
	orderedEffort = 98
	hardEffort    = 102
	splitEffort   = 108
	// closingEffort brings back an unwelcome move before it settles.
	closingEffort = 108

	leadOutMetres = 3000
)

// situation is what every staff sees of the race.
type situation struct {
	// lead is the seconds by which the head of the race leads the peloton, and escapees how many are in between.
	lead     int32
	escapees int
	// Of those, danger is the least that one is believed to be behind overall, and nearest the least that one is.
	danger, nearest int32
	// unwelcome is set when one of them turns the other teams against the move.
	unwelcome bool
}

// direct gives every rider his task for the stretch. It and all that it calls read beliefs, what is
// on the road, and the energy of the team's own riders, but never a body.
func (m *Match) direct() {
	if m.timeTrial() {
		m.directAlone()
		return
	}
	seen := m.survey()
	for side := range m.teams {
		m.directTeam(&m.teams[side], &seen)
	}
}

func (m *Match) survey() situation {
	seen := situation{lead: m.gapOf(m.peloton), danger: maxGap, nearest: maxGap}
	for side := range m.teams {
		m.teams[side].ahead = 0
	}
	for _, g := range m.groups[:m.peloton.place] {
		seen.escapees += len(g.riders)
		for _, r := range g.riders {
			r.team.ahead++
			seen.unwelcome = seen.unwelcome || m.unwelcome(r)
			seen.danger, seen.nearest = min(seen.danger, r.belief.behind), min(seen.nearest, int32(m.setup.Riders[r.id].GapSeconds))
		}
	}
	if m.at.finale {
		for _, g := range m.groups[:m.peloton.place+1] {
			g.bestHere, g.bestKick = 0, 0
			for _, r := range g.riders {
				g.bestHere, g.bestKick = max(g.bestHere, r.belief.grounds[m.at.ground]), max(g.bestKick, r.belief.kick)
			}
		}
	}
	return seen
}

func (m *Match) directTeam(t *team, seen *situation) {
	captain, guards := t.captain(), 0
	for _, r := range t.riders {
		switch {
		case r.out:
			continue
		case r.order != StaffTask:
			r.task, r.effort = r.order, orderedEffort
		case r.role == Helper && r.group.place >= m.peloton.place:
			r.task = m.helperTask(r, captain, guards)
		default:
			r.task = m.ownTask(r)
		}
		if r.task == Protect {
			guards++
		} else if r.task == Follow && r.order == StaffTask && m.at.calm && r.group == m.peloton {
			r.task = Save
		}
		r.guards = 0
	}
	if captain == nil {
		return
	}
	if job := m.workFor(t, captain, seen); job.riders > 0 {
		m.assign(t, captain, job)
	}
	for _, r := range t.riders {
		if r.task == Protect && r.group == captain.group && r != captain && r.energy > percent(10) {
			captain.guards = min(captain.guards+1, maxGuards)
		}
	}
}

// helperTask is what a helper does when his team has no work for him on the front.
func (m *Match) helperTask(r, captain *rider, guards int) Task {
	t := r.team
	switch finisher := t.finisher(); {
	case t.plan == Rest || captain == nil:
		return Save
	case finisher.role == Sprinter && r.group == finisher.group && m.metresLeft() <= leadOutMetres && (finisher == captain || guards > 0):
		// A leader keeps one guard to the line.
		return LeadOut
	case guards < t.guardsWanted() && (r.group == captain.group || captain.delayed && r.group.place < captain.group.place) && m.keen(captain):
		return Protect
	case r.group != m.peloton:
		return Save
	case m.at.finale && m.at.climbing() && !m.setup.oneDay() && t.plan == ForBreak:
		return Save
	default:
		return Follow
	}
}

// guardsWanted keeps helpers for the front if the team means to work there.
func (t *team) guardsWanted() int {
	if t.plan == Defend {
		return maxGuards
	}
	return 2
}

// keen reports whether a rider still has something to ride for.
func (m *Match) keen(r *rider) bool {
	const lostSeconds = 150
	if r.team.plan == Rest {
		return false
	}
	if r.hopeful() || r.role == Leader && (r.team.plan == Defend || r.team.plan == ForLeader) {
		return true
	}
	hasChance := r.escaped || r.belief.todayRank < hopefuls || m.route.Terrain == pack.Flat || !m.at.finale
	return hasChance && r.group.millis-m.peloton.millis < lostSeconds*1000
}

// ownTask is that of a rider who rides for himself.
func (m *Match) ownTask(r *rider) Task {
	inFront := r.group.place < m.peloton.place
	switch {
	case !inFront && !m.keen(r):
		return Save
	case m.at.finale && r.group.place <= m.peloton.place && m.shouldAttack(r):
		return Attack
	case inFront && (r.escaped || !m.at.finale):
		return Break
	case r.team.plan == ForBreak && r.group == m.peloton && m.breakOpen() && r.role != Sprinter && !r.hopeful() && m.wantsBreak(r):
		return Break
	default:
		return Follow
	}
}

// wantsBreak sends one rider of a team up the road on a flat day, and two on a hard one.
func (m *Match) wantsBreak(r *rider) bool {
	if m.route.Terrain == pack.Flat {
		return r.role == Free && r.team.ahead == 0
	}
	return r.team.ahead < 2
}

// shouldAttack has the strong attack where the road is hard, and the slow where they would lose a sprint.
func (m *Match) shouldAttack(r *rider) bool {
	g := r.group
	if len(g.riders) == 1 || r.reserve < percent(65) || m.metresLeft() <= 1000 || r.role == Sprinter || m.at.descending() {
		return false
	}
	perMille := 0
	switch weaker := g.bestHere - r.belief.grounds[m.at.ground] - r.belief.shape; {
	case m.metresLeft() <= 2500 && len(g.riders) <= 2*smallGroup && g.bestKick-r.belief.kick > 30 && !m.at.climbing():
		perMille = 150
	case m.at.decisive && m.metresLeft() > 15_000 && m.at.short():
		// From this far, only the strongest can stay clear.
		if weaker <= 20 {
			perMille = 70
		}
	case m.at.decisive && weaker <= 20:
		perMille = 160
	case m.at.decisive && weaker <= 50:
		perMille = 35
	case m.metresLeft() > 12_000 || m.at.selective():
	case len(g.riders) <= smallGroup && g.bestKick-r.belief.kick > 30:
		perMille = 300 / len(g.riders)
	case r.role == Free && !r.hopeful():
		perMille = 4
	}
	// A leader who defends need only follow.
	if r.team.plan == Defend && m.wearsJersey(r) {
		perMille /= 3
	}
	return m.chance(perMille, forAttack, r)
}
