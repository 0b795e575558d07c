package stage

import "slices"

const (
	// Shares of the air, in percent: deep in a bunch, in an echelon, and in the gutter behind it.
	bunchAir, echelonAir, gutterAir = 47, 64, 92
	// maxGuards is the most teammates who add to a captain's shelter.
	maxGuards = 3
	// savingMetres is the distance from which a rider who saves himself dares to let go.
	savingMetres = 60_000
)

// airByTask is what a task adds to the share of the air that a rider meets in the wheels, in percent.
var airByTask = [TaskCount]int32{Save: -3, Protect: 10, Break: 3, Chase: 5, Split: 3}

// rideGroups takes every group over the stretch. All set their pace first, while the gaps still stand.
func (m *Match) rideGroups() {
	for _, g := range m.groups {
		if len(g.riders) > 0 {
			g.pace = m.setPace(g)
		}
	}
	for _, g := range m.groups {
		if len(g.riders) > 0 {
			m.ride(g)
		}
	}
	// Riders who come back to the peloton stay in it.
	for _, g := range m.groups {
		if g.place > m.peloton.place {
			g.millis = max(g.millis, m.peloton.millis)
		}
	}
}

// ride charges every rider for the group's speed. Those who cannot pay, or will not, fall behind.
func (m *Match) ride(g *group) {
	s, p := m.at, g.pace
	g.speed = s.speedAt(p.watts, p.air)
	if s.descending() {
		g.speed = min(g.speed, m.descentSpeed(p.descending))
	}
	millis := s.millisAt(g.speed)
	g.millis += millis
	roadWatts, airWatts := int32(s.force*g.speed/wattsScale), int32(s.airForce(g.speed)*g.speed/wattsScale)
	wheelAir, exposed := m.wheelAir(g), m.expose(g)
	saving := m.metresLeft() <= savingMetres && p.least > 0

	late := m.ranking[:0]
	for _, r := range g.riders {
		air := wheelAir + airByTask[r.task] - 3*r.guards
		if exposed {
			air += r.exposure
		}
		r.doing = sheltered
		if r.offer >= p.least {
			air, r.doing = p.air, pulling
		}
		watts := max(roadWatts+airWatts*air/100, 0)
		if able := r.limit * 92 / 100; watts > able {
			if r.task != Save || !saving {
				able = r.limit + r.wattsFrom(r.reserve, millis)
			}
			if watts > able {
				// Power grows with the speed against the road, and with its cube against the air.
				lost := int64(millis) * int64(watts-able) / int64(max(able+2*airWatts*air/100, able))
				late = append(late, rankOf(r, -int32(min(lost, 4*int64(millis)))))
				watts, r.doing = able, struggling
			}
		}
		r.spend(watts, millis, s.ground)
	}
	if m.ranking = late; len(late) > 0 {
		m.leaveBehind(g, late)
	}
}

// wheelAir is the share of the air that a rider meets in the group's wheels.
func (m *Match) wheelAir(g *group) int32 {
	switch {
	case g.attacker != nil:
		return 88
	case m.at.climbing():
		return climbAir
	case m.at.sector > 0:
		return cobblesAir
	case m.at.echelons():
		return echelonAir
	default:
		return max(lineAir-int32(len(g.riders)), bunchAir)
	}
}

// expose makes a large group pay for its length where the road is narrow: in a crosswind only the
// first riders have shelter, and on cobbles each place further back costs more.
func (m *Match) expose(g *group) bool {
	if len(g.riders) <= echelonRiders || !m.at.echelons() && m.at.sector == 0 {
		return false
	}
	// Places are fought for on the way in, and then hardly change.
	entry := m.at.wind<<8 | m.at.sector
	for place, ranked := range m.rank(g.riders, func(r *rider) int32 { return r.placing() + int32(m.luck.bell(160, entry, forPlace, r.id)) }) {
		r := &m.riders[ranked.rider()]
		r.exposure = int32(min(place/5, 25))
		if m.at.echelons() {
			r.exposure = int32(clamp((place-echelonRiders)*2, 0, min(m.at.crosswind-6, gutterAir-echelonAir)))
		}
	}
	return true
}

// placing is how well a rider holds a place near the front, in tenths of a rating.
func (r *rider) placing() int32 {
	score := r.body.positioning + 45*r.guards
	switch {
	case r.task == Save:
		score -= 250
	case r.offer > 0 && r.task != Follow:
		score += 300
	case r.racing() || r.task == Protect:
		score += 70
	}
	return score
}

// leaveBehind makes groups of the riders who lost about the same time. Their scores are the times lost, negated.
func (m *Match) leaveBehind(from *group, late []ranked) {
	const heldMillis, togetherMillis = 700, 4000
	slices.Sort(late)
	var g *group
	left := 0
	for _, entry := range late {
		lost := -entry.score()
		if lost < heldMillis {
			continue
		}
		// Once the wheel is lost, so is its shelter.
		if lost += 2000; g == nil || from.millis+lost-g.millis > togetherMillis {
			g = m.splitFrom(from, lost)
		}
		g.add(&m.riders[entry.rider()])
		left++
	}
	if left > 0 {
		m.tellLeftBehind(from, left)
		from.sweep()
	}
}
