package stage

import (
	"cmp"
	"slices"
)

// weight is how much an event belongs in the day's story. At 0 it never does.
func (m *Match) weight(e *Event) int {
	known := slices.ContainsFunc(e.Riders, func(id Rider) bool { return m.riders[id].belief.favourite })
	switch e.Kind {
	case Finished:
		return 9
	case BreakFormed, FieldSplit, TimeCut, BestSplit:
		return 8
	case Caught, Bridged:
		return 6
	case Abandoned, Crashed, Punctured, FellIll, Dropped:
		if known {
			return 5
		}
	case Attacked:
		if m.road[e.Tick-1].finale {
			return 4
		}
	case GruppettoFormed:
		return 3
	case Regrouped:
		if m.split || m.road[e.Tick-1].finale {
			return 3
		}
	case Summit:
		if m.route.Climbs[e.Climb-1].Category <= 1 {
			return 2
		}
	case ChaseBegun, Sprint, LeadOutBegun:
	}
	return 0
}

// story keeps the weightiest events, and of equal ones the latest.
func (m *Match) story() []Event {
	var kept []int
	for i := len(m.events) - 1; i >= 0; i-- {
		if m.weight(&m.events[i]) > 0 {
			kept = append(kept, i)
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(m.weight(&m.events[b]), m.weight(&m.events[a])) })
	kept = kept[:min(len(kept), MaxStory)]
	slices.Sort(kept)
	story := make([]Event, len(kept))
	for i, index := range kept {
		story[i] = m.events[index]
	}
	return story
}
