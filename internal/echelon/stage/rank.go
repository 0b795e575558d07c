package stage

import "slices"

// ranked packs a score and a rider so that plain numbers sort from the highest score, then by rider.
type ranked int64

func rankOf(r *rider, score int32) ranked { return ranked(-int64(score)<<32 | int64(r.id)) }

func (r ranked) rider() Rider { return Rider(r & (1<<31 - 1)) }
func (r ranked) score() int32 { return int32(-(r >> 32)) }

// rank orders riders from the highest score. The list is valid until the next ranking.
func (m *Match) rank(riders []*rider, score func(*rider) int32) []ranked {
	m.ranking = m.ranking[:0]
	for _, r := range riders {
		m.ranking = append(m.ranking, rankOf(r, score(r)))
	}
	slices.Sort(m.ranking)
	return m.ranking
}

// rankAll ranks every rider who is still in the race.
func (m *Match) rankAll(score func(*rider) int32) []ranked {
	ranking := make([]ranked, 0, len(m.riders))
	for i := range m.riders {
		if r := &m.riders[i]; !r.out {
			ranking = append(ranking, rankOf(r, score(r)))
		}
	}
	slices.Sort(ranking)
	return ranking
}

// best is the first of the riders with the highest score among those who qualify, or nil.
func best(riders []*rider, qualifies func(*rider) bool, score func(*rider) int32) (found *rider) {
	for _, r := range riders {
		if qualifies(r) && (found == nil || score(r) > score(found)) {
			found = r
		}
	}
	return found
}
