package stage

import "slices"

const namedRiders = 8

// tell adds an event. It is valid until the next.
func (m *Match) tell(kind EventKind, riders []*rider, seconds int) *Event {
	event := Event{Tick: m.Tick(), Metres: m.at.to, Kind: kind, Count: len(riders), Seconds: seconds, Climb: m.at.climb, Sector: m.at.sector}
	for _, r := range riders[:min(len(riders), namedRiders)] {
		event.Riders = append(event.Riders, r.id)
	}
	m.events = append(m.events, event)
	return &m.events[len(m.events)-1]
}

// tellMeeting reports two groups that are about to become one.
func (m *Match) tellMeeting(a, b *group) {
	if a.place > b.place {
		a, b = b, a
	}
	switch {
	case b == m.peloton && a.place < b.place:
		if (m.breakGone || m.at.finale) && (m.groups[0] == a || m.groups[0] == b) {
			m.tell(Caught, a.riders, 0)
		}
	case a == m.peloton:
		if len(b.riders) >= smallGroup/2 && b.place > a.place && m.metresLeft() > leadOutMetres {
			m.tell(Regrouped, b.riders, 0)
		}
	case a.place == 0 && b.place > 0 && b.place < m.peloton.place && (m.breakGone || m.at.finale):
		if newcomers := slices.DeleteFunc(slices.Clone(b.riders), hasEscaped); len(newcomers) > 0 {
			m.tell(Bridged, newcomers, 0)
		}
	}
}

func hasEscaped(r *rider) bool { return r.escaped }

// tellBreakOver reports a breakaway that loses the lead otherwise than by meeting the peloton: passed on a climb, or joined by the favourites.
func (m *Match) tellBreakOver() {
	led := slices.DeleteFunc(m.escapees, func(r *rider) bool { return r.out })
	if len(led) > 0 && !slices.ContainsFunc(m.groups[0].riders, hasEscaped) && !m.justTold(Caught) {
		m.tell(Caught, led, 0)
	}
	m.escapees = led[:0]
	if m.peloton.place > 0 {
		m.escapees = slices.DeleteFunc(append(m.escapees, m.groups[0].riders...), func(r *rider) bool { return !r.escaped })
	}
}

func (m *Match) justTold(kind EventKind) bool {
	for _, event := range slices.Backward(m.events) {
		if event.Tick < m.Tick() {
			break
		} else if event.Kind == kind {
			return true
		}
	}
	return false
}

// tellLeftBehind reports what a group has just lost, before it is swept.
func (m *Match) tellLeftBehind(from *group, count int) {
	if from != m.peloton {
		return
	}
	var known []*rider
	for _, r := range from.riders {
		if r.group != from {
			m.noteTrouble(r)
			if r.belief.favourite && !r.reported {
				r.reported, known = true, append(known, r)
			}
		}
	}
	switch {
	case m.at.echelons() && count >= smallGroup:
		m.tell(FieldSplit, known, 0).Count = count
		m.split = true
	case len(known) > 0 && m.metresLeft() > 1000:
		m.tell(Dropped, known, 0)
	}
}

func (m *Match) noteTrouble(r *rider) {
	const quietTicks = 20
	if t := r.team; r == t.captain() && r.order != Save && m.keen(r) && (t.troubleTick == 0 || m.tick > t.troubleTick+quietTicks) {
		t.troubleTick = m.tick
	}
}

// tellGroups reports the attacks that made a gap, the teams that start to work, and the gruppetto.
func (m *Match) tellGroups() {
	for _, g := range m.groups {
		if r := g.attacker; r != nil && r.group == g && (r.task == Attack || g.place == 0) && g.place <= m.peloton.place {
			r.doing = attacking
			followers := slices.DeleteFunc(slices.Clone(g.riders), func(other *rider) bool { return other == r })
			m.tell(Attacked, append([]*rider{r}, followers...), 0)
			if r.belief.favourite && (m.alertTick == 0 || m.tick > m.alertTick+drivingTicks) {
				m.alert, m.alertTick = FavouriteAttacks, m.tick
			}
		}
		if !m.gruppetto && g.place > m.peloton.place && len(g.riders) >= smallGroup && g.millis-m.peloton.millis > 180_000 {
			m.gruppetto = true
			m.tell(GruppettoFormed, g.riders, int(m.gapOf(g)))
		}
	}
	if !m.breakGone && m.metresLeft() > leadOutMetres {
		return
	}
	for _, r := range m.peloton.riders {
		switch t := r.team; {
		case r.doing != pulling:
		case r.task == Chase && !t.chased && !m.at.finale && m.breakGone && m.peloton.place > 0:
			t.chased = true
			m.tell(ChaseBegun, []*rider{r}, int(m.gapOf(m.peloton)))
		case r.task == LeadOut && !t.ledOut && t.finisher() != nil && (t.plan == ForSprint || r.order == LeadOut):
			t.ledOut = true
			m.tell(LeadOutBegun, []*rider{t.finisher()}, 0)
		}
	}
}
