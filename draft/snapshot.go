package draft

import (
	"errors"
	"fmt"
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/stored"
)

const snapshotVersion = 1

var errDamagedSnapshot = errors.New("draft snapshot is damaged, or is of another draft")

// Snapshot is the tick, the signings and what each side has asked for, then the hash.
func (m *match) Snapshot() []byte {
	w := m.state()
	w.Fixed(uint64(m.Hash()))
	return w
}

// Hash also covers each squad's money and the order of the turns, so it tells two setups apart.
func (m *match) Hash() game.Hash {
	w := m.state()
	for i := range m.squads {
		w.Signed(int64(m.squads[i].left))
	}
	for _, t := range m.turns {
		w.Int(int(t.team))
	}
	return game.Hash(xxhash.Sum64(w))
}

func (m *match) state() stored.Writer {
	w := make(stored.Writer, 0, 5*len(m.turns)+8*len(m.squads))
	w.Int(snapshotVersion)
	w.Int(int(m.tick))
	w.Bool(m.outcome != nil)
	w.Int(len(m.signings))
	for _, made := range m.signings {
		w.Int(int(made.rider))
		w.Int(int(made.by))
	}
	for _, s := range m.sides {
		w.Bool(s.delegated)
		w.Int(len(s.queue))
		for _, rider := range s.queue {
			w.Int(rider)
		}
	}
	return w
}

// restore makes the snapshot's picks again on a new match, which rebuilds the squads and the pool.
func (m *match) restore(snapshot []byte) error {
	r := stored.NewReader(snapshot)
	if version := r.Int(math.MaxInt32); version != snapshotVersion {
		return fmt.Errorf("draft snapshot is of version %d, and this build reads version %d", version, snapshotVersion)
	}
	m.tick = game.Tick(r.Int(math.MaxInt32))
	over, lastRider := r.Bool(), len(m.plan.Pack.Riders)-1
	for range r.Count(len(m.turns)) {
		rider, by := r.Int(lastRider), author(r.Int(int(byClock)))
		if m.allows(rider) != "" {
			return errDamagedSnapshot
		}
		m.sign(rider, by)
	}
	for i := range m.sides {
		m.sides[i].delegated = r.Bool()
		for range r.Count(maxQueue) {
			m.sides[i].queue = append(m.sides[i].queue, r.Int(lastRider))
		}
	}
	if over {
		m.end()
	}
	if over && !m.finished() || r.Fixed() != uint64(m.Hash()) || r.Close() != nil {
		return errDamagedSnapshot
	}
	return nil
}
