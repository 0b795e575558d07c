package stage

import "slices"

const (
	// idleWatts is the pace of a peloton in which nobody works.
	idleWatts, idleClimbWatts = 280, 315
	// Shares of the air, in percent: second in a line, on a wheel on cobbles and on a climb, and behind a car.
	lineAir, cobblesAir, climbAir, carsAir = 68, 88, 86, 55
	// maxPullers is the most riders who add to a rotation.
	maxPullers = 8
)

// pace is how a group rides one stretch.
type pace struct {
	// watts is the mean power of those who pull, and air the share of the air that they meet.
	watts, air int32
	// least is the lowest offer that gets a turn on the front.
	least int32
	// descending is the rating of whoever leads downhill.
	descending int32
}

// rotationAir is the share of the air that each of several riders meets when they take turns.
func rotationAir(riders int32) int32 {
	riders = min(riders, maxPullers)
	return (100 + (riders-1)*lineAir) / riders
}

// setPace collects what each rider offers to pull at. The strongest offers make the pace.
func (m *Match) setPace(g *group) pace {
	ground, willing := m.at.ground, m.willingEffort(g)
	var top *rider
	limits, weakest := int32(0), int32(maxGap)
	for _, r := range g.riders {
		r.limit, r.offer = r.limitOn(ground), 0
		limits, weakest = limits+r.limit, min(weakest, r.limit)
		if willing > 0 || r.task != Follow {
			if r.offer = m.offerOf(r, willing); r.offer > 0 && (top == nil || r.offer > top.offer) {
				top = r
			}
		}
	}
	unhurried := m.unhurriedPace(g, limits/int32(len(g.riders)), weakest)
	p := unhurried
	if top != nil {
		p = pace{watts: top.offer, air: 100, least: top.offer, descending: top.body.descending}
		if !m.at.climbing() && len(g.riders) > 1 {
			m.rotate(g, top, &p)
		}
		if g.attacker == nil && p.watts < unhurried.watts {
			p = unhurried
		}
	}
	if m.amongCars(g) {
		p.air = min(p.air, carsAir)
	}
	return p
}

// amongCars reports whether a few riders behind the peloton have the shelter of the team cars.
// In the finale the jury allows it only after a mishap.
func (m *Match) amongCars(g *group) bool {
	return g.place > m.peloton.place && len(g.riders) < smallGroup/2 && g.millis-m.peloton.millis < 180_000 &&
		!m.at.selective() && (!m.at.finale || g.riders[0].delayed)
}

// rotate shares the work among those whose offer is near the best.
func (m *Match) rotate(g *group, top *rider, p *pace) {
	p.least = top.offer * 88 / 100
	var sum, pullers, passengers int32
	for _, r := range g.riders {
		if r.offer >= p.least {
			sum, pullers = sum+r.offer, pullers+1
		} else if r.offer == 0 {
			passengers++
		}
	}
	p.watts = sum / pullers
	switch {
	case top.task == Follow && g.place <= m.peloton.place:
		// Rivals watch one another, and skip turns.
		pullers = min(pullers, 2)
	case top.task == Break && g.attacker == nil:
		// Nobody gives everything for a rider who sits on.
		p.watts -= p.watts * passengers / (5 * int32(len(g.riders)))
	}
	p.air = rotationAir(pullers)
	if len(g.riders) > smallGroup && pullers > 2 {
		// Between turns, a bunch gives deeper shelter than a line.
		p.air -= 5
	}
	if m.at.sector > 0 {
		p.air = max(p.air, 94)
	}
}

// gruppettoAhead reports whether there is a large group to get back to, behind the peloton.
func (m *Match) gruppettoAhead(g *group) bool {
	return slices.ContainsFunc(m.groups[m.peloton.place+1:g.place], func(ahead *group) bool { return len(ahead.riders) >= smallGroup })
}

// unhurriedPace is that of a group in which nobody offers more. Behind the peloton, all take turns,
// as slowly as the time cut allows.
func (m *Match) unhurriedPace(g *group, meanLimit, weakest int32) pace {
	p := pace{watts: idleWatts, air: rotationAir(2), least: maxGap, descending: usualRating - 50}
	if m.at.climbing() {
		p.watts = idleClimbWatts
	}
	if g == m.peloton {
		p.watts = min(p.watts, meanLimit*85/100)
		if m.at.finale && !m.at.climbing() && (len(g.riders) > smallGroup || m.metresLeft() <= 10_000) {
			p.watts, p.air = meanLimit*88/100, rotationAir(min(int32(len(g.riders)), 4))
		}
		return p
	}
	effort := int32(84)
	switch gap := g.millis - m.groups[0].millis; {
	case g.place <= m.peloton.place:
	case gap > m.cutMillis(m.groups[0].millis)*2/3, len(g.riders) < smallGroup && m.gruppettoAhead(g):
		effort = 98
	case g.millis-m.peloton.millis < 180_000 && !m.at.finale:
		effort = 92
	}
	p.watts, p.air, p.least = min(meanLimit*effort/100, weakest*98/100), rotationAir(int32(len(g.riders))), 0
	return p
}
