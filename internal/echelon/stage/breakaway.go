package stage

import "github.com/rejeu/rejeu/draft/pack"

// breakOpen reports whether riders may still get away for the day.
func (m *Match) breakOpen() bool {
	const leastMetres, reachSeconds = 40_000, 45
	return !m.breakGone && !m.at.finale && m.metresLeft() > leastMetres && m.gapOf(m.peloton) < reachSeconds
}

// unwelcome reports whether a rider in front of the peloton is his team's third there, or on a flat day its second
// or a known sprinter. The front of a split field and the attacks of the finale are no breakaway.
func (m *Match) unwelcome(r *rider) bool {
	switch {
	case m.breakGone && !r.escaped, !m.breakGone && (m.at.finale || m.split):
		return false
	case m.route.Terrain == pack.Flat:
		return r.team.ahead > 1 || m.knownSprinter(r)
	default:
		return r.team.ahead > 2
	}
}

// knownSprinter holds on a flat day for as many riders as there are teams.
func (m *Match) knownSprinter(r *rider) bool {
	return m.route.Terrain == pack.Flat && r.belief.todayRank < len(m.teams)
}

// followBreak notes when the day's breakaway has gone, and when it is over.
func (m *Match) followBreak() {
	const goneSeconds, chaseMetres = 70, 40_000
	lead := m.gapOf(m.peloton)
	switch {
	case m.peloton.place == 0:
		m.breakGone = false
	case !m.breakGone && !m.at.finale && lead >= goneSeconds:
		m.breakGone = true
		for _, r := range m.peloton.riders {
			if r.order == Break {
				r.order = StaffTask
			}
		}
		var riders []*rider
		for _, g := range m.groups[:m.peloton.place] {
			riders = append(riders, g.riders...)
		}
		// The front of a split field is no breakaway.
		if m.split && len(riders) > smallGroup/2 {
			return
		}
		for _, r := range riders {
			r.escaped = true
		}
		m.tell(BreakFormed, riders, int(lead))
	case m.breakGone && !m.warned && m.metresLeft() < 60_000 && int(lead) > m.metresLeft()/125:
		m.warned, m.alert, m.alertTick = true, BreakDangerous, m.tick
	case m.breakGone && !m.warned && !m.at.finale && m.metresLeft() > chaseMetres && m.route.Metres-m.at.to <= chaseMetres:
		m.alert, m.alertTick = BreakAhead, m.tick
	}
}
