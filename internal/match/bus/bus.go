// Package bus connects a process to NATS, which carries every message between hubs and nodes and
// keeps the journals. On one machine the NATS server is embedded and opens no port.
package bus

import (
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	notifyPrefix = "notify."
	// clusterReplicas is how many servers of a cluster keep each journal.
	clusterReplicas = 3
)

// Bus is one connection. It reconnects for ever, and drops what is sent meanwhile: a late message
// is worse than a lost one, which every sender here is ready for.
type Bus struct {
	conn *nats.Conn
	log  *slog.Logger
	// embedded is nil unless the server runs in this process.
	embedded *Server
	// foreign is set on a NATS server that is not Rejeu's, and so keeps no receipts.
	foreign bool
	writes  writeCheck
	batches batches
}

func connect(urls string, log *slog.Logger, options []nats.Option) (*Bus, error) {
	const reconnectWait = 100 * time.Millisecond
	conn, err := nats.Connect(urls, append(options,
		nats.Name("rejeu"), nats.MaxReconnects(-1), nats.ReconnectBufSize(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(reconnectWait), nats.ReconnectJitter(reconnectWait, reconnectWait),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("bus lost", "error", err) }),
		nats.ReconnectHandler(func(conn *nats.Conn) { log.Info("bus back", "server", conn.ConnectedServerName()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("bus error", "error", err) }))...)
	if err != nil {
		return nil, fmt.Errorf("connecting to the bus: %w", err)
	}
	return &Bus{conn: conn, log: log}, nil
}

// Conn is the connection itself, for the journal and for the link between hubs and nodes.
func (b *Bus) Conn() *nats.Conn { return b.conn }

// Foreign reports whether the server is a NATS of the host's own.
func (b *Bus) Foreign() bool { return b.foreign }

// Replicas is how many copies of a journal the server can keep.
func (b *Bus) Replicas() int {
	if b.conn.ConnectedClusterName() != "" {
		return clusterReplicas
	}
	return 1
}

// Receipts reaches whoever keeps them.
func (b *Bus) Receipts() Receipts {
	if b.foreign {
		return Receipts{conn: b.conn, batches: &b.batches}
	}
	return Receipts{conn: b.conn, keepers: b.Replicas(), batches: &b.batches}
}

// RememberReceipts keeps them in memory until stop is called, for a foreign server that keeps none.
func (b *Bus) RememberReceipts() (stop func(), err error) {
	kept, err := keepReceipts(b.conn, "", b.log)
	if err != nil {
		return nil, err
	}
	return kept.Close, nil
}

// StorageFailed tells an embedded server that a write was refused, so that it looks at its disk.
func (b *Bus) StorageFailed() {
	if b.embedded != nil {
		b.embedded.suspectStorage()
	}
}

// Notify tells every listener of a topic, in any process, at most once. A topic is words joined by dots.
func (b *Bus) Notify(topic string, data []byte) {
	if err := b.conn.Publish(notifyPrefix+topic, data); err != nil {
		b.log.Debug("notification lost", "topic", topic, "error", err)
	}
}

// Listen calls handle for each notification, one at a time, until stop is called. In the pattern,
// * stands for one word and a final > for all the rest.
func (b *Bus) Listen(pattern string, handle func(topic string, data []byte)) (stop func(), err error) {
	subscription, err := b.conn.Subscribe(notifyPrefix+pattern, func(message *nats.Msg) {
		handle(strings.TrimPrefix(message.Subject, notifyPrefix), message.Data)
	})
	if err != nil {
		return nil, fmt.Errorf("listening to %s: %w", pattern, err)
	}
	return func() { _ = subscription.Unsubscribe() }, nil
}

// Close sends what is queued and disconnects.
func (b *Bus) Close() {
	_ = b.conn.FlushTimeout(time.Second) // A bus that is away has nothing to be told.
	b.conn.Close()
}
