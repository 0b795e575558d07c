package rts

import (
	"sync"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// readAhead lists what a tick will need. A server finds each match out of the processor's caches, where the rules
// would wait for one line after another. In a loop that does nothing but read, the processor fetches dozens at once.
type readAhead struct {
	entities []*entity
	// stands is the cells that each team stands on, and deposits those that it harvests.
	stands, deposits [MaxSides][]terrain.Index
	// sum means nothing, but without it the compiler would drop the reads.
	sum int
}

var readAheads = sync.Pool{New: func() any { return new(readAhead) }}

// startTick notes where those who are awake start from, and reads ahead for them.
func (m *Match) startTick() {
	r, _ := readAheads.Get().(*readAhead)
	defer readAheads.Put(r)
	awake := r.entities[:0]
	for e := range m.each(m.awake) {
		awake = append(awake, e)
	}
	r.entities, r.sum = awake, preloadEntities(awake)
	for _, e := range awake {
		e.was, e.wasRise, m.markers[e.slot].pos = e.pos, e.walk.rise, e.pos
		// Those who fight stand too close together for it to pay.
		if e.target != 0 {
			continue
		}
		r.stands[e.team] = append(r.stands[e.team], m.board.Under(e.pos))
		if e.does(Harvest) && e.load == 0 {
			r.deposits[e.team] = append(r.deposits[e.team], e.tasks[0].at)
		}
	}
	for i := range m.teams {
		t := &m.teams[i]
		r.sum += m.board.Preload(r.stands[i]) + t.board.Preload(r.stands[i]) + t.preloadKnown(r.deposits[i])
		r.stands[i], r.deposits[i] = r.stands[i][:0], r.deposits[i][:0]
	}
}

func preloadEntities(entities []*entity) (sum int) {
	for _, e := range entities {
		// One field in every 64 bytes.
		sum += int(e.team) + len(e.tasks) + int(e.side) + int(e.walk.state) + len(e.walk.legs)
	}
	return sum
}

func (k *knowledge) preloadKnown(cells []terrain.Index) (sum int) {
	for _, i := range cells {
		sum += oneIf(k.current.Has(i)) + int(k.truth[i].Cover)
	}
	return sum
}
