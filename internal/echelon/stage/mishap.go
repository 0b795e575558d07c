package stage

// Hazards are per million, for one rider on one kilometre of dry road.
const (
	crashHazard    = 30
	punctureHazard = 90
	// In the last safeMetres of a flat finish, a mishap costs a rider his sprint but no time.
	safeMetres = 3000
)

// drawIllness gives the tenths that an illness takes from every rating. The tired fall ill more often.
func (m *Match) drawIllness(r *rider) int {
	if m.luck.below(10_000, 0, forIllness, r.id) >= 25+m.setup.Riders[r.id].Fatigue {
		return 0
	}
	severity := m.luck.below(100, 0, forSeverity, r.id)
	if severity >= 45 && !m.timeTrial() {
		r.quitMetres = m.route.Metres * (130 - severity) / 100
	}
	r.harm, m.ill = 15, append(m.ill, r)
	return 60 + severity
}

// hazards multiplies the usual ones by the road and the weather.
func (m *Match) hazards() (crash, puncture int) {
	crash, puncture = crashHazard, punctureHazard
	switch {
	case m.at.sector > 0:
		stars := m.route.Sectors[m.at.sector-1].Stars
		crash, puncture = crash*(2+stars), puncture*(4+2*stars)
	case m.at.climbing():
		crash /= 5
	case m.at.descending() || m.at.echelons() || m.metresLeft() <= 10_000:
		crash *= 2
	}
	if m.route.Weather == Rain {
		crash *= 2
	}
	return crash, puncture
}

// struck draws the rider, if any, whom a hazard finds on this stretch. Skill avoids some crashes.
func (m *Match) struck(hazard int, why purpose) *rider {
	perMillion := min(int64(hazard)*int64(len(m.riders))*int64(m.at.to-m.at.from)/1000, 1_000_000)
	if int64(m.luck.below(1_000_000, m.tick, why, 0)) >= perMillion {
		return nil
	}
	r := &m.riders[m.luck.below(len(m.riders), m.tick, forVictim, Rider(why))]
	if r.out || why == forCrash && m.staysUp(r) {
		return nil
	}
	return r
}

func (m *Match) staysUp(r *rider) bool {
	skill := r.placing()
	if m.at.descending() {
		skill = r.body.descending
	}
	return m.chance(clamp(int(skill)-500, 0, 700), forEscape, r)
}

// strike brings the stretch's crashes, punctures and abandons.
func (m *Match) strike() {
	crash, puncture := m.hazards()
	if r := m.struck(crash, forCrash); r != nil {
		m.crash(r)
	}
	if r := m.struck(puncture, forPuncture); r != nil {
		m.tell(Punctured, []*rider{r}, 0)
		m.delay([]*rider{r}, 20+m.luck.below(25, m.tick, forDelay, r.id))
	}
	for _, r := range m.ill {
		switch {
		case r.out:
		case m.tick == len(m.road)/10:
			m.tell(FellIll, []*rider{r}, 0)
		case r.quitMetres > 0 && m.at.to >= r.quitMetres:
			m.abandon(r, ByIllness)
		}
	}
	// A rider who is empty, last and already outside the time limit climbs off.
	if last := m.groups[len(m.groups)-1]; len(last.riders) == 1 && last.riders[0].energy == 0 && m.metresLeft() > 15_000 &&
		last.millis-m.groups[0].millis > m.cutMillis(m.groups[0].millis) {
		m.abandon(last.riders[0], ByExhaustion)
	}
}

// crash brings down a rider, and in a bunch some of those around him.
func (m *Match) crash(first *rider) {
	fallen, g := []*rider{first}, first.group
	if len(g.riders) > smallGroup {
		start := m.luck.below(len(g.riders), m.tick, forPileUp, 0)
		for i := range m.luck.below(7, m.tick, forPileUp, 1) {
			if r := g.riders[(start+3*i)%len(g.riders)]; r != first && !m.staysUp(r) {
				fallen = append(fallen, r)
			}
		}
	}
	m.tell(Crashed, fallen, 0)
	var remounted []*rider
	for _, r := range fallen {
		severity := m.luck.below(100, m.tick, forSeverity, r.id)
		r.harm, r.energy = r.harm+severity/6, max(r.energy-percent(int32(severity))/8, 0)
		if severity < 82 || !m.abandon(r, ByCrash) {
			remounted = append(remounted, r)
		}
	}
	if len(remounted) > 0 {
		m.delay(remounted, 25+m.luck.below(45, m.tick, forDelay, first.id))
	}
}

// delay stops riders of one group by the road.
func (m *Match) delay(riders []*rider, seconds int) {
	if m.metresLeft() <= safeMetres && !m.route.endsUphill() {
		for _, r := range riders {
			r.launch = -1000
		}
		return
	}
	from := riders[0].group
	g := m.splitFrom(from, int32(seconds)*1000)
	for _, r := range riders {
		g.add(r)
		r.delayed = true
		m.noteTrouble(r)
	}
	from.sweep()
}

// abandon takes a rider out of the race, unless he is the last in it.
func (m *Match) abandon(r *rider, why Reason) bool {
	if len(m.outs) == len(m.riders)-1 {
		return false
	}
	m.tell(Abandoned, []*rider{r}, 0)
	m.outs = append(m.outs, Out{Rider: r.id, Why: why})
	from := r.group
	r.out, r.group, r.task = true, nil, Save
	from.sweep()
	switch t := r.team; r {
	case t.leader:
		t.leader = best(t.riders, func(r *rider) bool { return !r.out && r != t.sprinter }, forGeneral)
		if t.leader != nil {
			t.leader.role = Leader
		}
	case t.sprinter:
		t.sprinter = best(t.riders, withRole(Sprinter), forSprint)
	}
	return true
}
