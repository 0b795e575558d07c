package hosted

import (
	"fmt"
	"math"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/stored"
	"github.com/rejeu/rejeu/internal/table"
)

// Seal closes the open entry, and gives its body: the hashes not yet journaled, then its events.
func (m *Match) Seal() []byte {
	var w stored.Writer
	hashes := m.Game.Log.Hashes[m.hashed:]
	w.Bool(m.outage)
	w.Int(m.hashed)
	w.Int(len(hashes))
	for _, hash := range hashes {
		w.Fixed(uint64(hash))
	}
	for _, event := range m.events {
		w.Int(int(event.Kind))
		w.Int(event.Seat)
		w.Int(event.Number)
		switch event.Kind {
		case table.Order:
			w.Int(int(event.Side))
			w.Bytes(event.Data)
		case table.Join:
			w.Text(event.Connection)
			w.Text(event.Client)
		default:
		}
	}
	m.hashed, m.events = len(m.Game.Log.Hashes), m.events[:0]
	return w
}

// Body is a decoded entry.
type Body struct {
	Outage bool
	// Hashes follow the first Hashed ones of the log.
	Hashed int
	Hashes []game.Hash
	Events []table.Event
}

// ReadBody decodes what Seal wrote.
func ReadBody(data []byte) (Body, error) {
	r := stored.NewReader(data)
	body := Body{Outage: r.Bool(), Hashed: r.Int(math.MaxInt32 / 2)}
	for range r.Count(math.MaxInt32 / 2) {
		body.Hashes = append(body.Hashes, game.Hash(r.Fixed()))
	}
	for r.More() {
		event := table.Event{Kind: table.Kind(r.Int(int(table.LastKind))), Seat: r.Int(math.MaxInt32), Number: r.Int(math.MaxInt32)}
		switch event.Kind {
		case table.Order:
			event.Side, event.Data = game.Side(r.Int(math.MaxInt32)), r.Bytes()
		case table.Join:
			event.Connection, event.Client = r.Text(), r.Text()
		default:
		}
		body.Events = append(body.Events, event)
	}
	return body, r.Close()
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
