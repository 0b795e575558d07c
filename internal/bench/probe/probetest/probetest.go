// Package probetest plays the match socket from a test.
package probetest

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// patience is long, since a test waits it out only to fail.
const patience = 45 * time.Second

// Reader goes through a client's messages in order.
type Reader struct {
	// Seen holds every message that Await has gone through.
	Seen []probe.Message

	t       testing.TB
	arrived chan struct{}
	mutex   sync.Mutex
	unread  []probe.Message
}

// NewReader gives a reader with nothing to read yet.
func NewReader(t testing.TB) *Reader { return &Reader{t: t, arrived: make(chan struct{}, 1)} }

// Put adds a message. It never blocks.
func (r *Reader) Put(message probe.Message) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.unread = append(r.unread, message)
	parallel.Offer(r.arrived, struct{}{})
}

func (r *Reader) take() (message probe.Message, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if ok = len(r.unread) > 0; ok {
		message, r.unread = r.unread[0], r.unread[1:]
	}
	return message, ok
}

// Tab is one client, connected until Close or the end of the test.
type Tab struct {
	*probe.Client
	*Reader
	// Close leaves as a closed browser would.
	Close func()
}

// Open connects to a socket.
func Open(t testing.TB, address func() string, options websocket.DialOptions) *Tab {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	tab := &Tab{Reader: NewReader(t)}
	tab.Client = &probe.Client{Address: address, Dial: options, Receive: tab.Put}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = tab.Run(ctx) // Await reports what never came.
	}()
	tab.Close = func() { stop(); <-done }
	t.Cleanup(tab.Close)
	return tab
}

// Await skips to the next message of a type that meets every condition.
func (r *Reader) Await(kind string, conditions ...func(probe.Message) bool) probe.Message {
	r.t.Helper()
	for timeout := time.After(patience); ; {
		message, ok := r.take()
		if !ok {
			select {
			case <-r.arrived:
				continue
			case <-timeout:
				text, _ := json.Marshal(r.Seen[max(0, len(r.Seen)-3):])
				r.t.Fatalf("no such %s came; the last messages: %.2000s", kind, text)
			}
		}
		r.Seen = append(r.Seen, message)
		if message.Type == kind && !slices.ContainsFunc(conditions, func(holds func(probe.Message) bool) bool { return !holds(message) }) {
			return message
		}
		if message.Type == "bye" || message.Type == "end" {
			r.t.Fatalf("waiting for %s, got %s %s %+v", kind, message.Type, message.Code, message.Outcome)
		}
	}
}

// AwaitStatus skips to the next table of that status.
func (r *Reader) AwaitStatus(status protocol.Status) protocol.Table {
	r.t.Helper()
	return *r.Await("table", func(message probe.Message) bool { return message.Table.Status == status }).Table
}

// Give sends an order, and gives its number.
func (tab *Tab) Give(order any) int {
	tab.t.Helper()
	text := must.Get(json.Marshal(order))
	number := tab.Order(text)
	if number == 0 {
		tab.t.Fatal("an order was given before the welcome")
	}
	return number
}

// Commit gives an order and waits for its acknowledgement.
func (tab *Tab) Commit(order any) probe.Message {
	tab.t.Helper()
	number := tab.Give(order)
	return tab.Await("ack", func(message probe.Message) bool { return message.N >= number })
}

// Ask sends a request that has no field.
func (tab *Tab) Ask(kind protocol.RequestType) { tab.Send(protocol.Request{Type: kind}) }

// Code matches a refusal, a notice or a farewell.
func Code[T ~string](code T) func(probe.Message) bool {
	return func(message probe.Message) bool { return message.Code == string(code) }
}

// Eventually waits for a condition that nothing announces.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}
