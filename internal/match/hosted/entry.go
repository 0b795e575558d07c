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
func (s *State) Seal() []byte {
	c := codec.Writer(nil)
	(&Body{Outage: s.outage, Hashed: s.hashed, Hashes: s.Game.Log.Hashes[s.hashed:], Events: s.events}).visit(c)
	s.hashed, s.events = len(s.Game.Log.Hashes), s.events[:0]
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
func CatchUp(games replay.Games, contents journal.Contents) (*State, error) {
	s, err := Restore(games, contents.Setup, contents.Snapshot)
	if err != nil {
		return nil, err
	}
	var mark game.Tick
	for _, entry := range contents.Entries {
		mark = entry.Mark
		if entry.Body == nil {
			continue
		}
		if err := s.Redo(entry.Tick, entry.Time, entry.Body); err != nil {
			return nil, err
		}
	}
	s.FastForward(mark)
	s.refusals = nil
	return s, nil
}

// Redo applies a journaled entry, and checks the hashes that it holds.
func (s *State) Redo(tick game.Tick, now time.Time, data []byte) error {
	body, err := ReadBody(data)
	if err != nil {
		return err
	}
	s.FastForward(tick)
	s.Begin(now, body.Outage)
	for _, event := range body.Events {
		// An event that was taken then is taken now, or the hashes will tell.
		_ = s.Handle(event)
	}
	if s.Game.Tick() != tick {
		return fmt.Errorf("the journal stands at tick %d and its replay at %d", tick, s.Game.Tick())
	}
	for i, recorded := range body.Hashes {
		index := body.Hashed + i
		if hashes := s.Game.Log.Hashes; index >= len(hashes) || hashes[index] != recorded {
			return fmt.Errorf("the replay of the journal differs from it at tick %d", game.Tick(index+1)*game.HashPeriod)
		}
	}
	s.hashed, s.events, s.refusals = len(s.Game.Log.Hashes), s.events[:0], nil
	return nil
}

// FastForward steps a real-time match to a tick, or to its end if that comes first.
func (s *State) FastForward(to game.Tick) {
	for s.RealTime() && s.Game.Tick() < to && s.Outcome() == nil {
		s.Step()
	}
}
