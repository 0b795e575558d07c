package hosted

import (
	"fmt"
	"math"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

// Body is what an entry says happened.
type Body struct {
	Outage bool
	// Hashes follow the first Hashed ones of the log.
	Hashed int
	Hashes []game.Hash
	Events []table.Event
}

func (b *Body) visit(c *codec.Codec) {
	codec.Flags(c, &b.Outage)
	codec.Between(c, &b.Hashed, 0, int(replay.MaxTicks))
	codec.Slice(c, &b.Hashes, int(replay.MaxTicks), func(hash *game.Hash) { codec.Hash(c, hash) })
	codec.Slice(c, &b.Events, math.MaxInt32, func(event *table.Event) {
		codec.Between(c, &event.Kind, 0, table.LastKind)
		codec.Ints(c, &event.Seat, &event.Number)
		switch event.Kind {
		case table.Order:
			codec.Int(c, &event.Side)
			codec.Data(c, &event.Data)
		case table.Join:
			codec.Text(c, &event.Connection)
			codec.Text(c, &event.Client)
		default:
		}
	})
}

// Seal closes the open entry, and gives its body.
func (m *Match) Seal() []byte {
	c := codec.Writer(nil)
	(&Body{Outage: m.outage, Hashed: m.hashed, Hashes: m.Game.Log.Hashes[m.hashed:], Events: m.events}).visit(c)
	m.hashed, m.events = len(m.Game.Log.Hashes), m.events[:0]
	return c.Bytes()
}

// ReadBody decodes what Seal wrote.
func ReadBody(data []byte) (Body, error) {
	var body Body
	c := codec.Reader(data)
	body.visit(c)
	return body, c.Finish()
}

// CatchUp restores a journal's snapshot, applies the entries since, and runs on to the last one's
// mark: players may have seen every tick up to it.
func CatchUp(games replay.Games, contents journal.Contents) (*Match, error) {
	m, err := Restore(games, contents.Setup, contents.Snapshot)
	if err != nil {
		return nil, err
	}
	var mark game.Tick
	for _, entry := range contents.Entries {
		if mark = entry.Mark; entry.Body == nil {
			continue
		}
		if err := m.Redo(entry.Tick, entry.Time, entry.Body); err != nil {
			return nil, err
		}
	}
	m.FastForward(mark)
	m.refusals = nil
	return m, nil
}

// Redo applies a journaled entry, and checks the hashes that it holds.
func (m *Match) Redo(tick game.Tick, now time.Time, data []byte) error {
	body, err := ReadBody(data)
	if err != nil {
		return err
	}
	m.FastForward(tick)
	m.Begin(now, body.Outage)
	for _, event := range body.Events {
		// An event that was taken then is taken now, or the hashes will tell.
		_ = m.Handle(event)
	}
	if m.Game.Tick() != tick {
		return fmt.Errorf("the journal stands at tick %d and its replay at %d", tick, m.Game.Tick())
	}
	for i, recorded := range body.Hashes {
		index := body.Hashed + i
		if hashes := m.Game.Log.Hashes; index >= len(hashes) || hashes[index] != recorded {
			return fmt.Errorf("the replay of the journal differs from it at tick %d", game.Tick(index+1)*game.HashPeriod)
		}
	}
	m.hashed, m.events, m.refusals = len(m.Game.Log.Hashes), m.events[:0], nil
	return nil
}

// FastForward steps a real-time match to a tick, or to its end if that comes first.
func (m *Match) FastForward(to game.Tick) {
	for m.RealTime() && m.Game.Tick() < to && m.Outcome() == nil {
		m.Step()
	}
}
