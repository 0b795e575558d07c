package draft

import (
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
)

const snapshotVersion = 1

var errDamagedSnapshot = errors.New("draft snapshot is damaged, or is of another draft")

// Snapshot is the state, then its hash.
func (m *match) Snapshot() []byte {
	c, hash := m.written(), m.Hash()
	codec.Hash(c, &hash)
	return c.Bytes()
}

// Hash also covers each squad's money and the order of the turns, so it tells two setups apart.
func (m *match) Hash() game.Hash {
	c := m.written()
	for i := range m.squads {
		codec.Int(c, &m.squads[i].left)
	}
	for i := range m.turns {
		codec.Int(c, &m.turns[i].team)
	}
	return game.Hash(xxhash.Sum64(c.Bytes()))
}

func (m *match) written() *codec.Codec {
	c, over := codec.Writer(make([]byte, 0, 6*len(m.turns)+8*len(m.squads))), m.outcome != nil
	codec.Int(c, new(snapshotVersion))
	m.visit(c, &over, &m.signings)
	return c
}

// visit describes the state: the tick, the signings and what each side has asked for.
func (m *match) visit(c *codec.Codec, over *bool, signings *[]signing) {
	codec.Int(c, &m.tick)
	codec.Flags(c, over)
	codec.Slice(c, signings, len(m.turns), func(made *signing) {
		codec.Int(c, &made.rider)
		codec.Between(c, &made.by, byComputer, byClock)
	})
	for i := range m.sides {
		codec.Flags(c, &m.sides[i].delegated, &m.sides[i].absent)
		codec.Slice(c, &m.sides[i].queue, maxQueue, func(rider *int) { codec.Between(c, rider, 0, len(m.plan.Pack.Riders)-1) })
	}
}

// restore makes the snapshot's picks again on a new match, which rebuilds the squads and the pool.
func (m *match) restore(snapshot []byte) error {
	var (
		c        = codec.Reader(snapshot)
		version  int
		over     bool
		signings []signing
		hash     game.Hash
	)
	codec.Int(c, &version)
	if c.Err() == nil && version > snapshotVersion {
		return fmt.Errorf("%w: draft snapshot is of version %d, and this build reads version %d", game.ErrNewer, version, snapshotVersion)
	} else if version != snapshotVersion {
		return errDamagedSnapshot
	}
	m.visit(c, &over, &signings)
	codec.Hash(c, &hash)
	if err := c.Finish(); err != nil {
		return errDamagedSnapshot
	}
	for _, made := range signings {
		if m.allows(int(made.rider)) != "" {
			return errDamagedSnapshot
		}
		m.sign(int(made.rider), made.by)
	}
	if over {
		m.end()
	}
	if over && !m.finished() || hash != m.Hash() {
		return errDamagedSnapshot
	}
	return nil
}
