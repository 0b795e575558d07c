package stage

import (
	"errors"
	"fmt"
	"hash/fnv"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/versions"
)

const snapshotVersion = 1

// snapshot is the orders given so far. A stage is ridden in milliseconds, so restoring one rides it
// again, and no damaged byte can make a state that the rules would not.
type snapshot struct {
	tick   int
	orders []given
	hash   game.Hash
}

func (m *Match) visitSnapshot(c *codec.Codec, s *snapshot) {
	version := snapshotVersion
	if codec.Int(c, &version); version != snapshotVersion {
		c.Fail(versions.Refuse(version, snapshotVersion, fmt.Errorf("it has version %d, and this build reads version %d", version, snapshotVersion)))
	}
	codec.Between(c, &s.tick, 0, len(m.road))
	last := 0
	codec.Slice(c, &s.orders, len(m.road)*len(m.riders), func(order *given) {
		codec.DeltaBetween(c, &order.tick, &last, last, s.tick)
		codec.Between(c, &order.rider, 0, Rider(len(m.riders)-1))
		codec.Between(c, &order.task, 0, TaskCount-1)
	})
	codec.Hash(c, &s.hash)
}

// Snapshot implements game.Match.
func (m *Match) Snapshot() []byte {
	c := codec.Writer(nil)
	m.visitSnapshot(c, &snapshot{m.tick, m.orders, m.Hash()})
	return c.Bytes()
}

// Restore resumes a stage from its setup and a snapshot.
func Restore(setup *Setup, data []byte) (*Match, error) {
	m, err := New(setup)
	if err != nil {
		return nil, err
	}
	var s snapshot
	c := codec.Reader(data)
	m.visitSnapshot(c, &s)
	if err := c.Finish(); err != nil {
		return nil, fmt.Errorf("stage snapshot: %w", err)
	}
	for _, order := range s.orders {
		m.rideTo(order.tick)
		m.give(order.rider, order.task)
	}
	if m.rideTo(s.tick); m.Hash() != s.hash {
		return nil, errors.New("stage snapshot: its orders do not lead to its hash")
	}
	return m, nil
}

func (m *Match) rideTo(tick int) {
	for m.tick < tick {
		m.Step()
	}
}

// Hash implements game.Match.
func (m *Match) Hash() game.Hash {
	c := codec.Writer(make([]byte, 0, 32*len(m.riders)))
	events := len(m.events)
	codec.Ints(c, &m.tick, &events, &m.lastGroup, &m.alertTick)
	codec.Flags(c, &m.breakGone, &m.split, &m.gruppetto, &m.warned)
	for i := range m.riders {
		r := &m.riders[i]
		codec.Ints(c, &r.order, &r.task)
		codec.Ints(c, &r.energy, &r.reserve, &r.launch, &r.millis)
		codec.Ints(c, &r.drivingUntil, &r.harm, &r.bonus, &r.sprintPoints, &r.climbPoints)
		codec.Flags(c, &r.delayed, &r.escaped, &r.out, &r.reported)
	}
	for _, g := range m.groups {
		codec.Int(c, &g.id)
		codec.Int(c, &g.millis)
		codec.Slice(c, &g.riders, len(m.riders), func(r **rider) { codec.Int(c, &(*r).id) })
	}
	if m.result != nil {
		codec.Slice(c, &m.result.Places, len(m.riders), func(place *Place) { codec.Int(c, &place.Rider) })
	}
	sum := fnv.New64a()
	sum.Write(c.Bytes())
	return game.Hash(sum.Sum64())
}
