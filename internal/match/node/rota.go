package node

import (
	"sync/atomic"
	"time"
)

// shifts is how many moments of an interval matches tick at.
const shifts = 20

// rota has a node's matches tick in a few shifts. Waking a thread costs as much as a light tick, and
// the matches of a shift share that, their writes to the bus, and the syncs of their receipts.
type rota struct {
	origin time.Time
	joined atomic.Int64
}

// shift is one match's place in a rota.
type shift struct {
	origin time.Time
	number int64
}

func (r *rota) join() shift {
	return shift{origin: r.origin, number: r.joined.Add(1) % shifts}
}

// nearest gives the time of the shift that is closest to another, when ticks are an interval apart.
func (s shift) nearest(to time.Time, interval time.Duration) time.Time {
	first := s.origin.Add(time.Duration(s.number) * interval / shifts)
	return first.Add(to.Sub(first).Round(interval))
}
