package stage

// directAlone paces a time trial: steadily, and harder uphill, where a watt gains most time.
// Riders with nothing at stake take it easy.
func (m *Match) directAlone() {
	for i := range m.riders {
		switch r := &m.riders[i]; {
		case r.order != StaffTask:
			r.task = r.order
		case r.team.plan == Rest || r.role == Helper && !m.setup.oneDay() && !r.hopeful() && r.belief.todayRank >= hopefuls:
			r.task = Save
		case m.at.climbing() && r.reserve > percent(40):
			r.task = Attack
		default:
			r.task = Follow
		}
	}
}

// rideAlone takes each rider of a time trial over the stretch.
func (m *Match) rideAlone() {
	s := m.at
	millisLeft := int32(int64(m.metresLeft()) * 100_000 / 1350)
	fastest := &m.riders[0]
	for i := range m.riders {
		r := &m.riders[i]
		r.limit, r.doing = r.limitOn(s.ground), pulling
		watts := r.limit + r.wattsFrom(r.reserve, millisLeft+20_000)
		switch {
		case r.task == Save:
			watts = r.limit * 88 / 100
		case r.task == Attack && r.reserve >= full/10:
			watts, r.doing = max(watts, r.limit*112/100), attacking
		case r.task == Attack:
			r.doing = struggling
		}
		speed := s.speedAt(watts, 100)
		if most := m.descentSpeed(r.body.descending); s.descending() && speed > most {
			speed, watts = most, int32(max((s.force+s.airForce(most))*most/wattsScale, 0))
		}
		millis := s.millisAt(speed)
		r.millis += millis
		r.spend(watts, millis, s.ground)
		if r.millis < fastest.millis {
			fastest = r
		}
	}
	m.headMillis = append(m.headMillis, fastest.millis)
	if r := m.struck(punctureHazard, forPuncture); r != nil {
		m.tell(Punctured, []*rider{r}, 0)
		r.millis += 25_000
	}
	if m.tick == len(m.road)/3 || m.tick == len(m.road)*2/3 {
		m.tell(BestSplit, []*rider{fastest}, int(fastest.millis/1000))
	}
}
