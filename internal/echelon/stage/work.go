package stage

import "github.com/rejeu/rejeu/draft/pack"

// work is what a team asks of its helpers.
type work struct {
	task   Task
	riders int
	effort int32
}

// workFor weighs the team's interests.
func (m *Match) workFor(t *team, captain *rider, seen *situation) work {
	const windMetres = 70_000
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
	case seen.escapees == 0 || t.ahead > 0 && t.plan != ForSprint:
		if m.at.finale && (wantsStage || captain.belief.generalRank == 0) {
			return work{Chase, 2, 88}
		}
		return work{}
	case !m.breakGone && !m.at.finale:
		return m.vetMove(t, captain, seen)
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
func (m *Match) vetMove(t *team, captain *rider, seen *situation) work {
	tolerated := 14
	if t.plan == ForSprint {
		tolerated = 6
	}
	switch {
	case seen.unwelcome && t.ahead == 0:
		return work{Chase, 2, closingEffort}
	case (t.plan == ForSprint || t.plan == ForLeader) && seen.escapees > tolerated && m.at.from < m.route.Metres/4:
		return work{Chase, 3, hardEffort}
	case t.plan != ForBreak && captain.belief.favourite && seen.danger < captain.belief.behind+60 && !m.setup.oneDay():
		return work{Chase, 2, hardEffort}
	case t.plan == ForBreak && t.ahead == 0 && m.at.from < t.patience:
		return work{Chase, 1, orderedEffort}
	}
	return work{}
}

// chaseBreak works harder the further the lead is above what the team can allow.
func (m *Match) chaseBreak(t *team, captain *rider, seen *situation) work {
	km := int32(m.metresLeft() / 1000)
	allowed := int32(maxGap)
	if t.plan == ForSprint || t.plan == ForLeader {
		allowed = min(5*(km-4), 240)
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
			allowed = min(allowed, 600)
		}
	} else if t.plan == Defend && m.at.finale && captain.belief.favourite {
		allowed = min(allowed, 5*km)
	}
	if seen.unwelcome && t.ahead == 0 && t.plan != ForBreak {
		allowed = min(allowed, km)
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
