package stage

import "slices"

const (
	// In a smallGroup everyone is near the front.
	smallGroup = 25
	// echelonRiders is how many find shelter across the width of a road.
	echelonRiders = 28
)

type group struct {
	id int
	// place is the index in road order, as of the start of the tick.
	place  int
	riders []*rider
	// millis is when the group ended its last stretch, and speed how fast it rode it, in cm/s.
	millis int32
	speed  int64
	pace   pace
	// attacker is set on the tick when the group is made by an attack.
	attacker *rider
	// The best that any rider here is believed to be on this ground, and in a sprint.
	bestHere, bestKick int32
	// favourites is how many of them are here.
	favourites int
}

// newGroup puts an empty group at the end of the list, until regroup sorts it in.
func (m *Match) newGroup(millis int32) *group {
	var g *group
	if last := len(m.spare) - 1; last >= 0 {
		g, m.spare = m.spare[last], m.spare[:last]
	} else {
		g = new(group)
	}
	m.lastGroup++
	*g = group{id: m.lastGroup, place: len(m.groups), riders: g.riders[:0], millis: millis}
	m.groups = append(m.groups, g)
	return g
}

// splitFrom makes a group that starts where another is.
func (m *Match) splitFrom(from *group, lateMillis int32) *group {
	g := m.newGroup(from.millis + lateMillis)
	g.place, g.speed = from.place, from.speed
	return g
}

// add leaves the rider in the list of his former group, until that is swept.
func (g *group) add(r *rider) { r.group, g.riders = g, append(g.riders, r) }

// sweep forgets the riders who have left.
func (g *group) sweep() {
	g.riders = slices.DeleteFunc(g.riders, func(r *rider) bool { return r.group != g })
}

// settle makes the riders ordinary members of the peloton.
func (g *group) settle() {
	for _, r := range g.riders {
		r.delayed, r.escaped = false, false
	}
}

// gapOf is the seconds by which a group trails the head of the race.
func (m *Match) gapOf(g *group) int32 { return (g.millis - m.groups[0].millis) / 1000 }

// regroup puts the groups back in road order, joins those that have met, and finds the peloton.
func (m *Match) regroup() {
	for i := 1; i < len(m.groups); i++ {
		for j := i; j > 0 && m.groups[j].millis < m.groups[j-1].millis; j-- {
			m.groups[j], m.groups[j-1] = m.groups[j-1], m.groups[j]
		}
	}
	kept, behind := m.groups[:0], false
	for _, g := range m.groups {
		last := len(kept) - 1
		isPeloton := g == m.peloton
		switch {
		case len(g.riders) == 0:
			m.spare = append(m.spare, g)
		case last >= 0 && m.meets(kept[last], g, behind):
			kept[last] = m.join(kept[last], g)
		default:
			kept = append(kept, g)
		}
		behind = behind || isPeloton
	}
	m.groups = kept
	former := m.peloton
	if m.findPeloton(); m.peloton != former {
		m.peloton.settle()
	}
	m.tellGroups()
	m.headMillis = append(m.headMillis, m.groups[0].millis)
}

// meets reports whether two groups end the stretch as one: they are close, or the first has just passed the other,
// whose riders take its wheels. Riders who have given up wait for one another.
func (m *Match) meets(first, second *group, behindPeloton bool) bool {
	gap := second.millis - first.millis
	switch {
	case first.place > second.place && gap < 12_000 && !m.at.climbing():
		return true
	case behindPeloton && first != m.peloton && first.riders[0].task == Save && second.riders[0].task == Save:
		return gap < 20_000
	default:
		return gap < 2000
	}
}

// join keeps the larger group, at the time of the first.
func (m *Match) join(first, second *group) *group {
	m.tellMeeting(first, second)
	kept, gone := first, second
	if second == m.peloton || first != m.peloton && len(second.riders) > len(first.riders) {
		kept, gone = second, first
	}
	if kept.millis = first.millis; kept == m.peloton {
		gone.settle()
	}
	for _, r := range gone.riders {
		kept.add(r)
	}
	gone.attacker, kept.attacker = nil, nil
	m.spare = append(m.spare, gone)
	return kept
}

// findPeloton takes the group with most favourites, or the largest if none is left.
func (m *Match) findPeloton() {
	for place, g := range m.groups {
		g.place, g.favourites = place, 0
	}
	for _, r := range m.favourites {
		if !r.out && !r.delayed {
			r.group.favourites++
		}
	}
	weight := func(g *group) int { return 16*g.favourites + min(len(g.riders), 40)*min(g.favourites, 1) }
	m.peloton = m.groups[0]
	for _, g := range m.groups[1:] {
		if weight(g) > weight(m.peloton) || m.peloton.favourites == 0 && len(g.riders) > len(m.peloton.riders) {
			m.peloton = g
		}
	}
}

// waitForCaptains drops protectors back to a captain who is a little way behind them.
func (m *Match) waitForCaptains() {
	const waitMillis = 100_000
	if m.peloton.place == len(m.groups)-1 {
		return
	}
	for side := range m.teams {
		captain := m.teams[side].captain()
		if captain == nil || captain.group.place <= m.peloton.place {
			continue
		}
		for _, r := range m.teams[side].riders {
			if from := r.group; !r.out && r.task == Protect && from.place < captain.group.place && captain.group.millis-from.millis < waitMillis {
				captain.group.add(r)
				r.delayed = captain.delayed
				from.sweep()
			}
		}
	}
}
