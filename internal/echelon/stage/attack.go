package stage

const (
	// attackReserve is the least, in percent, that an attack needs.
	attackReserve = 35
	drivingTicks  = 6
)

// launchAttacks gives those who jump, and those who get on their wheels, a group of their own.
func (m *Match) launchAttacks() {
	open := m.breakOpen()
	for _, g := range m.groups {
		g.attacker = nil
		var away *group
		for _, r := range g.riders {
			if r.task != Attack && (r.task != Break || !open || g != m.peloton) || !m.jumps(r) {
				continue
			}
			if away == nil {
				away = m.splitFrom(g, 0)
				away.attacker = r
			}
			away.add(r)
		}
		if away != nil {
			m.respond(g, away)
			g.sweep()
		}
	}
}

func (m *Match) jumps(r *rider) bool {
	if r.task == Break {
		// Most tries come to nothing: the skill is to be there when the move goes.
		return r.reserve > percent(60) && m.chance(clamp(70+int(r.body.breakaway-usualRating)/3, 15, 200), forJump, r)
	}
	if r.order == Attack {
		r.order = StaffTask
	}
	if r.reserve < percent(attackReserve) {
		return false
	}
	r.drivingUntil = m.tick + drivingTicks
	return true
}

// respond lets rivals follow an attack that matters, if they have the legs and are quick enough.
func (m *Match) respond(from, away *group) {
	attacker := away.attacker
	if attacker.task != Attack || !attacker.belief.favourite && (!m.at.finale || len(from.riders) > 2*smallGroup && !m.at.selective()) {
		return
	}
	perMille := 250
	if m.at.selective() || m.metresLeft() <= leadOutMetres {
		perMille = 500
	}
	// In a larger group, each looks to another to close the gap.
	perMille = perMille * 20 / (14 + min(len(from.riders), smallGroup))
	least := attacker.limitOn(m.at.ground) * 96 / 100
	for _, r := range from.riders {
		if r.group == from && r.team != attacker.team && r.racing() && r.reserve > percent(45) && r.limitOn(m.at.ground) >= least &&
			m.chance(perMille*int(300+r.body.acceleration-attacker.body.acceleration)/300, forResponse, r) {
			away.add(r)
		}
	}
}

// racing reports whether the rider is after a result of his own.
func (r *rider) racing() bool {
	return r.task == Break || r.task == Attack || r.task == Follow && (r.role != Helper || r.order == Follow)
}

// burst is the power of an attack, which takes nearly half the reserve.
func (r *rider) burst() int32 {
	const millis = 75_000
	return (r.limit + r.wattsFrom(r.reserve*45/100, millis)) * (4000 + r.body.acceleration - usualRating) / 4000
}
