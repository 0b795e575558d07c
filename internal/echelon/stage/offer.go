package stage

// willingEffort is that at which riders who race for themselves work without being told, or 0.
func (m *Match) willingEffort(g *group) int32 {
	alone, hard := len(g.riders) == 1, m.at.selective()
	switch {
	case g.place > m.peloton.place && hard, alone && m.at.finale:
		return 99
	case g.place > m.peloton.place:
		return 92
	case alone:
		return 80
	case !m.at.finale, !hard && len(g.riders) > smallGroup:
		return 0
	case !hard && m.metresLeft() > leadOutMetres:
		return 88
	case g == m.peloton && hard && !m.at.decisive:
		return 86
	default:
		return 96
	}
}

// offerOf is the power at which a rider is ready to pull, or 0.
func (m *Match) offerOf(r *rider, willing int32) int32 {
	g := r.group
	var effort int32
	switch {
	case g.attacker != nil:
		if r.task == Attack || r.task == Break && g.attacker.task == Break {
			return r.burst()
		}
		return 0
	case r.delayed && g.millis-m.peloton.millis < 120_000:
		effort = 100
	case r.task == Chase:
		effort = r.effort
		if effort >= orderedEffort && m.at.finale && m.at.short() && r.reserve > percent(30) {
			effort += 14
		}
	case r.task == Split && m.at.echelons():
		effort = splitEffort
	case r.task == LeadOut:
		return m.leadOutOffer(r)
	case r.task == Protect && g.place > m.peloton.place && r.team.captain() != nil && r.team.captain().group == g:
		effort = orderedEffort
	case !r.racing():
		return 0
	case willing > 0 && m.allOut(r):
		return r.limit + r.wattsFrom(r.reserve, m.millisLeft(g))
	case r.drivingUntil >= m.tick && g != m.peloton:
		effort = 101
	case r.task == Break && g.place < m.peloton.place:
		effort = max(m.breakEffort(g), willing)
	default:
		effort = willing
	}
	if r.reserve < percent(20) {
		effort = min(effort, 97)
	}
	return r.limit * effort / 100
}

// allOut reports whether the finish is near enough for a rider to empty his reserve on the way.
func (m *Match) allOut(r *rider) bool {
	return m.metresLeft() <= 1000 && m.at.climbing() || len(r.group.riders) == 1 && m.metresLeft() <= 4000
}

// millisLeft is the time to the finish at the group's last speed.
func (m *Match) millisLeft(g *group) int32 {
	return int32(int64(m.metresLeft()) * 100_000 / max(g.speed, 400))
}

// breakEffort is high to get away, low while the peloton allows a lead, and high again near the finish.
func (m *Match) breakEffort(g *group) int32 {
	switch km := int32(m.metresLeft() / 1000); {
	case !m.breakGone && !m.at.finale:
		return 94
	case g.place > 0 && g.millis-m.groups[0].millis < 60_000:
		return 93
	case g.place > 0 && !m.at.finale:
		return 68
	case m.at.climbing():
		return clamp(97-km/5, 82, 97)
	default:
		return clamp(101-km/3, 76, 98)
	}
}

// leadOutOffer has a team's lead-out riders take the front one after another.
func (m *Match) leadOutOffer(r *rider) int32 {
	finisher := r.team.finisher()
	spent := func(r *rider) bool { return r.reserve < percent(45) }
	if m.metresLeft() > leadOutMetres || finisher == nil || finisher == r || finisher.group != r.group || spent(r) {
		return 0
	}
	for _, mate := range r.team.riders {
		if mate == r {
			break
		} else if mate.task == LeadOut && mate.group == r.group && mate != finisher && !spent(mate) {
			return 0
		}
	}
	offer := r.limit + r.wattsFrom(r.reserve, 130_000)
	finisher.launch += clamp((offer-380)/25, 1, 8)
	return offer
}
