package clusterbench

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/bench/probe"
)

// witness is a player who records every view and every acknowledgement.
type witness struct {
	probe.Client
	side game.Side
	// invent gives the order of a number, from the first view. No two of a match are the same.
	invent func(opening probe.Message, number int) json.RawMessage

	mutex   sync.Mutex
	opening probe.Message
	views   []sighting
	// orders is by number, from 1, and the first acknowledged of them are journaled.
	orders       []json.RawMessage
	acknowledged int
	lastAck      time.Time
	// beforeResigning counts the orders that were acknowledged when the match was first asked to end.
	beforeResigning int
	// joined is when the first view came, and resumed when the match last moved after a later full one.
	joined, resumed time.Time
	last            probe.Message
}

// sighting is one view, as it was seen.
type sighting struct {
	tick game.Tick
	full bool
	// Of a view in JSON, only a digest is kept.
	digest  uint64
	compact []byte
}

func (w *witness) receive(message probe.Message) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch message.Type {
	case "view":
		if len(w.views) == 0 {
			w.opening, w.joined = message, time.Now()
		} else if len(w.views) > 1 && w.views[len(w.views)-1].full && !message.Full {
			w.resumed = time.Now()
		}
		w.views = append(w.views, sighting{tick: message.Tick, full: message.Full, digest: xxhash.Sum64(message.View), compact: message.Compact})
	case "ack":
		w.acknowledge(message.N)
	case "welcome":
		w.acknowledge(message.NextOrder - 1)
	case "end", "bye":
		w.last = message
	}
}

func (w *witness) acknowledge(upTo int) {
	if upTo > w.acknowledged {
		w.acknowledged, w.lastAck = upTo, time.Now()
	}
}

// giveOrders keeps giving orders, through every fault, until ctx ends.
func (w *witness) giveOrders(ctx context.Context, period time.Duration) {
	for clock.Sleep(ctx, period) == nil {
		w.mutex.Lock()
		if len(w.views) > 0 {
			order := w.invent(w.opening, len(w.orders)+1)
			if w.Order(order) > 0 {
				w.orders = append(w.orders, order)
			}
		}
		w.mutex.Unlock()
	}
}

// expectEnd notes that later orders may rightly be refused, since the match is about to end.
func (w *witness) expectEnd() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.beforeResigning = w.acknowledged
}

// servedSince reports whether an order has been acknowledged since a time.
func (w *witness) servedSince(moment time.Time) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.lastAck.After(moment)
}

// stallAfter is how long after a moment the match moved again under a new owner, or 0 if it kept its own.
func (w *witness) stallAfter(moment time.Time) time.Duration {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.joined.IsZero() || w.joined.After(moment) {
		return 0
	}
	return max(w.resumed.Sub(moment), 0)
}

// progress is what a player has been promised.
type progress struct {
	orders int
	tick   game.Tick
}

func (w *witness) progress() progress {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	reached := progress{orders: w.acknowledged}
	if len(w.views) > 0 {
		reached.tick = w.views[len(w.views)-1].tick
	}
	return reached
}
