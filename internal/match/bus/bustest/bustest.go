// Package bustest gives tests a real NATS server.
package bustest

import (
	"log/slog"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/bus"
)

// Start gives a connection to a server of the test's own.
func Start(t testing.TB) *bus.Bus {
	t.Helper()
	return Connect(t, Serve(t))
}

// Serve starts a server that stops with the test.
func Serve(t testing.TB) *bus.Server {
	t.Helper()
	server := must.Get(bus.Serve(bus.ServerOptions{Directory: t.TempDir(), Log: slog.New(slog.DiscardHandler)}))
	t.Cleanup(server.Close)
	return server
}

// Connect opens one more connection, as another process would.
func Connect(t testing.TB, server *bus.Server) *bus.Bus {
	t.Helper()
	connection := must.Get(server.Connect())
	t.Cleanup(connection.Close)
	return connection
}
