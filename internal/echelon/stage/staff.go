package stage

import "github.com/rejeu/rejeu/draft/pack"

// Efforts are percentages of a rider's limit.
const (
	tempoEffort = 72
	// orderedEffort is that of a chase which a manager orders.
	orderedEffort = 98
	hardEffort    = 102
	splitEffort   = 108

	leadOutMetres = 3000
)

// situation is what every staff sees of the race.
type situation struct {
	// lead is the seconds by which the head of the race leads the peloton, and escapees how many are in between.
	lead     int32
	escapees int
	// Of those, danger is the least that one is believed to be behind overall, and nearest the least that one is.
	danger, nearest int32
}

// work is what a team asks of its helpers.
type work struct {
	task   Task
	riders int
	effort int32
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
	for _, g := range m.groups[:m.peloton.place] {
		seen.escapees += len(g.riders)
		for _, r := range g.riders {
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
	ahead := 0
	if seen.escapees > 0 {
		for _, r := range t.riders {
			if !r.out && r.group.place < m.peloton.place {
				ahead++
			}
		}
	}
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
			r.task = m.ownTask(r, ahead)
		}
		if r.task == Protect {
			guards++
		}
		r.guards = 0
	}
	if captain == nil {
		return
	}
	if job := m.workFor(t, captain, seen, ahead); job.riders > 0 {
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
		return LeadOut
	case guards < 2 && (r.group == captain.group || captain.delayed && r.group.place < captain.group.place) && m.keen(captain):
		return Protect
	case r.group != m.peloton:
		return Save
	case m.at.finale && m.at.climbing() && !m.setup.oneDay() && t.plan == ForBreak:
		return Save
	default:
		return Follow
	}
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

// ownTask is that of a rider who rides for himself. ahead counts his team's riders in front of the peloton.
func (m *Match) ownTask(r *rider, ahead int) Task {
	inFront := r.group.place < m.peloton.place
	switch {
	case !inFront && !m.keen(r):
		return Save
	case m.at.finale && r.group.place <= m.peloton.place && m.shouldAttack(r):
		return Attack
	case inFront && (r.escaped || !m.at.finale):
		return Break
	case r.team.plan == ForBreak && r.group == m.peloton && m.breakOpen() && r.role != Sprinter && !r.hopeful() && m.wantsBreak(r, ahead):
		return Break
	default:
		return Follow
	}
}

// wantsBreak sends one rider of a team up the road on a flat day, and two on a hard one.
func (m *Match) wantsBreak(r *rider, ahead int) bool {
	if m.route.Terrain == pack.Flat {
		return r.role == Free && ahead == 0
	}
	return ahead < 2
}

// shouldAttack has the strong attack where the road is hard, and the slow where they would lose a sprint.
func (m *Match) shouldAttack(r *rider) bool {
	g := r.group
	if len(g.riders) == 1 || r.reserve < percent(65) || m.metresLeft() <= 1000 || r.role == Sprinter || m.at.descending() {
		return false
	}
	perMille := 0
	switch weaker := g.bestHere - r.belief.grounds[m.at.ground] - r.belief.shape; {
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

// workFor weighs the team's interests. ahead counts its riders in front of the peloton.
func (m *Match) workFor(t *team, captain *rider, seen *situation, ahead int) work {
	const windMetres = 90_000
	wantsStage := t.plan == ForSprint || t.plan == ForLeader
	switch {
	case t.plan == Rest:
		return work{}
	case captain.group.place > m.peloton.place:
		if m.keen(captain) && !m.at.climbing() {
			return work{Chase, 4, orderedEffort}
		}
		return work{}
	case m.at.echelons() && t.likesWind && m.metresLeft() < windMetres && len(captain.group.riders) > echelonRiders:
		return work{Split, 5, splitEffort}
	case m.split && t.plan != ForBreak && !m.at.climbing() && m.rivalBehind(captain):
		return work{Chase, 3, 94}
	case captain.group != m.peloton:
		return work{}
	case m.at.finale && m.at.selective() && (t.plan == ForLeader || t.plan == Defend && captain.belief.generalRank < 3 && m.route.Terrain != pack.Flat):
		return work{Chase, 1, hardEffort}
	case seen.escapees == 0 || ahead > 0 && t.plan != ForSprint:
		if m.at.finale && (wantsStage || captain.belief.generalRank == 0) {
			return work{Chase, 2, 88}
		}
		return work{}
	case !m.breakGone && !m.at.finale:
		return m.vetMove(t, captain, seen, ahead)
	}
	return m.chaseBreak(t, captain, seen)
}

// rivalBehind reports whether a split has left a favourite near enough behind to come back.
func (m *Match) rivalBehind(captain *rider) bool {
	for _, rival := range m.favourites {
		if !rival.out && rival.team != captain.team && !rival.delayed {
			if gap := rival.group.millis - captain.group.millis; gap > 0 && gap < 120_000 {
				return true
			}
		}
	}
	return false
}

// vetMove closes down an early move that is too large, that holds a rival, or that the team has missed.
func (m *Match) vetMove(t *team, captain *rider, seen *situation, ahead int) work {
	tolerated := 14
	if t.plan == ForSprint {
		tolerated = 6
	}
	switch {
	case (t.plan == ForSprint || t.plan == ForLeader) && seen.escapees > tolerated && m.at.from < m.route.Metres/4:
		return work{Chase, 3, hardEffort}
	case t.plan != ForBreak && captain.belief.favourite && seen.danger < captain.belief.behind+60 && !m.setup.oneDay():
		return work{Chase, 2, hardEffort}
	case t.plan == ForBreak && ahead == 0 && m.at.from < t.patience:
		return work{Chase, 1, orderedEffort}
	}
	return work{}
}

// chaseBreak works harder the further the lead is above what the team can allow.
func (m *Match) chaseBreak(t *team, captain *rider, seen *situation) work {
	km := int32(m.metresLeft() / 1000)
	allowed := int32(maxGap)
	if t.plan == ForSprint || t.plan == ForLeader {
		allowed = min(5*(km-8), 240)
		if m.setup.oneDay() && m.route.Terrain != pack.Flat {
			allowed = min(4*(km-30), 240)
		}
	}
	if !m.setup.oneDay() && t.plan != ForBreak && t.leader != nil {
		if t.leader.belief.favourite {
			allowed = min(allowed, max((seen.danger-t.leader.belief.behind)*2/3, 0)+2*km)
		}
		if m.wearsJersey(t.leader) {
			allowed = min(allowed, seen.nearest+4*km)
		}
		if t.leader.belief.generalRank == 0 {
			allowed = min(allowed, 480)
		}
	} else if t.plan == Defend && m.at.finale && captain.belief.favourite {
		allowed = min(allowed, 5*km)
	}
	excess := seen.lead - allowed
	if excess < -40 {
		return work{}
	}
	effort := clamp(tempoEffort+12+excess/3, tempoEffort, hardEffort)
	if km > 60 {
		effort = min(effort, 88)
	}
	return work{Chase, 1 + int(effort-tempoEffort)/14, effort}
}

// assign sends helpers to the front: on a climb the best climber who has legs left, elsewhere the worst climbers first.
func (m *Match) assign(t *team, captain *rider, job work) {
	free := func(r *rider) bool {
		return r.role == Helper && r.order == StaffTask && r.group == captain.group && r.task != job.task && r.task != LeadOut &&
			r.reserve > percent(30) && r.energy > percent(18)
	}
	fit := func(r *rider) int32 {
		score := r.belief.grounds[m.at.ground] + r.energy>>(fullBits-7)
		if !m.at.selective() {
			score -= r.belief.today / 2
		}
		if r.task == Protect {
			score -= 40
		}
		return score
	}
	for range job.riders {
		r := best(t.riders, free, fit)
		if r == nil {
			return
		}
		r.task, r.effort = job.task, job.effort
	}
}
