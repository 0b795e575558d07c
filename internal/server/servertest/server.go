// Package servertest runs the real server inside a test, and calls it over HTTP.
package servertest

import (
	"context"
	"log/slog"
	"net/http"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

// Server is a running server with its own data folder.
type Server struct {
	App *server.App
	URL string
	// Clock follows real time, and can be pushed forward.
	Clock     *clock.Manual
	transport *http.Transport
}

// Start runs a server, with these flags of "rejeu serve", until the end of the test.
func Start(tb testing.TB, flags ...string) *Server {
	tb.Helper()
	return StartAt(tb, time.Now(), flags...)
}

// StartAt is Start with a clock that runs on from another moment.
func StartAt(tb testing.TB, moment time.Time, flags ...string) *Server {
	tb.Helper()
	return start(tb, moment, nil, func(*server.App) {}, flags)
}

// StartWithGame is Start with one more game, whose routes wire mounts before the server runs.
func StartWithGame(tb testing.TB, rules game.Rules, wire func(*server.App), flags ...string) *Server {
	tb.Helper()
	return start(tb, time.Now(), []game.Rules{rules}, wire, flags)
}

func start(tb testing.TB, moment time.Time, games []game.Rules, wire func(*server.App), flags []string) *Server {
	tb.Helper()
	var config server.Config
	must.Get(kong.Must(&config).Parse(append([]string{"--addr=127.0.0.1:0", "--data=" + tb.TempDir()}, flags...)))
	s := &Server{Clock: clock.Running(), transport: &http.Transport{ExpectContinueTimeout: time.Minute}}
	s.Clock.Advance(time.Until(moment).Round(time.Second))
	ctx, stop := context.WithCancel(context.WithoutCancel(tb.Context()))
	app, err := server.New(ctx, config, server.Surroundings{
		Clock: s.Clock, PasswordCost: account.TestCost, MoreGames: games,
		Log: slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	if err != nil {
		stop()
		tb.Fatal(err)
	}
	wire(app)
	s.App, s.URL = app, app.URL
	stopped := make(chan error)
	go func() { stopped <- app.Run(ctx) }()
	tb.Cleanup(func() {
		s.transport.CloseIdleConnections()
		stop()
		if err := <-stopped; err != nil {
			tb.Error("server:", err)
		}
	})
	return s
}

// OnEachDatabase runs a test on a server with SQLite, and on one with PostgreSQL.
func OnEachDatabase(t *testing.T, test func(*testing.T, *Server), flags ...string) {
	t.Run("sqlite", func(t *testing.T) { test(t, Start(t, flags...)) })
	t.Run("postgres", func(t *testing.T) { test(t, Start(t, append(flags, "--database", storetest.PostgresURL(t))...)) })
}

// Cluster gives a new bus and a new PostgreSQL schema, as a cluster has.
func Cluster(tb testing.TB) server.Stores {
	tb.Helper()
	const secret = "a secret for the tests' bus"
	own := must.Get(bus.Serve(bus.ServerOptions{Directory: tb.TempDir(), Listen: "127.0.0.1:0", Secret: secret, Log: slog.New(slog.DiscardHandler)}))
	tb.Cleanup(own.Close)
	return server.Stores{Storage: server.Storage{Data: tb.TempDir(), Database: storetest.PostgresURL(tb)}, NATS: "nats://" + own.Address(), BusSecret: secret}
}

// Exec runs a statement on the server's database.
func (s *Server) Exec(tb testing.TB, statement string, args ...any) {
	tb.Helper()
	must.Succeed(tb, s.App.DB.Exec(tb.Context(), statement, args...))
}

// Guest gives a browser that holds a new guest's session.
func (s *Server) Guest(tb testing.TB) *Client {
	tb.Helper()
	return s.As(tb, accounttest.Guest(tb, s.App.DB))
}

// Account gives a browser signed in to a new account, whose password is accounttest.Password.
// An empty name gets a unique one.
func (s *Server) Account(tb testing.TB, name string) *Client {
	tb.Helper()
	if name == "" {
		name = store.NewID()
	}
	return s.As(tb, accounttest.Account(tb, s.App.DB, name))
}

// Admin gives a browser signed in to a new admin's account.
func (s *Server) Admin(tb testing.TB) *Client {
	tb.Helper()
	admin := must.Get(s.App.Accounts.SetAdmin(tb.Context(), accounttest.Account(tb, s.App.DB, store.NewID()).ID, true))
	return s.As(tb, admin)
}
