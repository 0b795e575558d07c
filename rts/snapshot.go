package rts

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
)

// A snapshot is its version, the ground, what each team knows of it, the rest of the state, the
// samples, and a checksum. It holds the whole map, so restoring generates none.
const (
	snapshotVersion = 1
	checksumBytes   = 8
)

// Snapshot saves the whole state.
func (m *Match) Snapshot() []byte {
	c, version := codec.Writer(make([]byte, 0, len(m.board.Ground)+64*len(m.entities))), snapshotVersion
	codec.Int(c, &version)
	m.writeGround(c)
	for t := range m.teams {
		m.teams[t].writeKnowledge(c, m.values.edition)
	}
	m.visitState(c)
	m.visitSamples(c)
	return binary.LittleEndian.AppendUint64(c.Bytes(), xxhash.Sum64(c.Bytes()))
}

// Hash sums up the whole state. The ground's part is kept up to date as it changes.
func (m *Match) Hash() game.Hash {
	m.scratch = binary.LittleEndian.AppendUint64(m.scratch[:0], m.groundHash)
	for t := range m.teams {
		m.scratch = binary.LittleEndian.AppendUint64(m.scratch, m.teams[t].knownHash)
	}
	c := codec.Writer(m.scratch)
	m.visitState(c)
	m.scratch = c.Bytes()
	return game.Hash(xxhash.Sum64(m.scratch))
}

func restore(setup Setup, snapshot []byte) (*Match, error) {
	m, err := newEmpty(setup)
	if err != nil {
		return nil, err
	}
	body := snapshot[:max(len(snapshot)-checksumBytes, 0)]
	if len(body) == 0 || xxhash.Sum64(body) != binary.LittleEndian.Uint64(snapshot[len(body):]) {
		return nil, errors.New("the snapshot is damaged: its checksum is wrong")
	}
	c, version := codec.Reader(body), 0
	codec.Int(c, &version)
	if version > snapshotVersion {
		return nil, fmt.Errorf("%w: the snapshot is of version %d, and this program reads version %d", game.ErrNewer, version, snapshotVersion)
	} else if version != snapshotVersion {
		return nil, errors.New("the snapshot is damaged: it names no version")
	}
	m.useGround(m.readGround(c))
	for t := range m.teams {
		m.teams[t].readKnowledge(c, m.values.edition)
	}
	m.visitState(c)
	m.visitSamples(c)
	if err := c.Finish(); err == nil {
		m.rebuild(c)
	}
	if c.Err() != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w", c.Err())
	}
	return m, nil
}

// rebuild works out all that a snapshot leaves out.
func (m *Match) rebuild(c *codec.Codec) {
	m.anyDead = true
	for _, e := range m.entities {
		m.enrol(e)
		s := &m.sides[e.side]
		m.count(s, e.kind, 1)
		if e.isBuilding() && !e.planned {
			if e.has(Spans) {
				m.layDeck(e)
			}
			m.markBuilt(e.footprint(), true)
			m.board.Study(e.footprint())
		}
		for _, kind := range e.queue {
			m.count(s, kind, 1)
		}
		for t := range m.teams {
			if h := e.handles[t]; h != 0 {
				m.teams[t].named[h] = e
			}
		}
		if e.handle() == 0 {
			c.Fail(errors.New("an entity is unknown to its own team"))
		}
	}
	m.drawSight()
	m.drawCharts()
}
