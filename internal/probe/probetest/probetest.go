// Package probetest plays the match socket from a test.
package probetest

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/internal/probe"
	"github.com/rejeu/rejeu/internal/protocol"
)

// patience is long, since a test waits it out only to fail.
const patience = 45 * time.Second

// Tab is one client, connected until Close or the end of the test.
type Tab struct {
	*probe.Client
	// Seen holds every message that Await has gone through.
	Seen []probe.Message
	// Close leaves as a closed browser would.
	Close func()

	t        testing.TB
	messages chan probe.Message
}

// Open connects to a socket.
func Open(t testing.TB, address func() string, options websocket.DialOptions) *Tab {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	tab := &Tab{t: t, messages: make(chan probe.Message, 1<<14)}
	tab.Client = &probe.Client{Address: address, Dial: options, Receive: func(message probe.Message) {
		select {
		case tab.messages <- message:
		case <-ctx.Done():
		}
	}}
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
func (tab *Tab) Await(kind string, conditions ...func(probe.Message) bool) probe.Message {
	tab.t.Helper()
	timeout := time.After(patience)
	for {
		select {
		case message := <-tab.messages:
			tab.Seen = append(tab.Seen, message)
			found := message.Type == kind
			for _, condition := range conditions {
				found = found && condition(message)
			}
			if found {
				return message
			}
			if message.Type == "bye" || message.Type == "end" {
				tab.t.Fatalf("waiting for %s, got %s %s %+v", kind, message.Type, message.Code, message.Outcome)
			}
		case <-timeout:
			text, _ := json.Marshal(tab.Seen[max(0, len(tab.Seen)-3):])
			tab.t.Fatalf("no such %s came; the last messages: %.2000s", kind, text)
		}
	}
}

// AwaitStatus skips to the next table of that status.
func (tab *Tab) AwaitStatus(status protocol.Status) protocol.Table {
	tab.t.Helper()
	return *tab.Await("table", func(message probe.Message) bool { return message.Table.Status == status }).Table
}

// Give sends an order, and gives its number.
func (tab *Tab) Give(order any) int {
	tab.t.Helper()
	text, err := json.Marshal(order)
	if err != nil {
		tab.t.Fatal(err)
	}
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
