// Package clusterbench measures the server from outside: real processes, real sockets, real kills.
package clusterbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/landmark"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// patience is how long anything may take before a bench calls it stuck.
const patience = 90 * time.Second

var games = replay.NewGames(rts.Rules{}, draft.Rules{})

// Setting is what every bench is given.
type Setting struct {
	// Progress gets a line for each stage.
	Progress io.Writer
	// Keep is a folder for the processes' data and their log. Without one, nothing is left behind.
	Keep string
}

func (s Setting) say(format string, values ...any) { fmt.Fprintf(s.Progress, format+"\n", values...) }

// testbed is a cluster, and the bench's own way into it: a hub that creates matches and does nothing else.
type testbed struct {
	*localcluster.Cluster
	Setting
	directory string
	db        *store.DB
	accounts  *account.Service
	journals  *journal.Store
	hub       *hub.Hub
	closers   []func() error
}

func newTestbed(ctx context.Context, setting Setting, options localcluster.Options) (*testbed, error) {
	r := &testbed{Setting: setting}
	if err := r.open(ctx, options); err != nil {
		return nil, errors.Join(err, r.close())
	}
	return r, nil
}

func (r *testbed) open(ctx context.Context, options localcluster.Options) (err error) {
	if r.Keep != "" {
		if err := os.MkdirAll(r.Keep, 0o700); err != nil {
			return err
		}
	}
	if r.directory, err = os.MkdirTemp(r.Keep, "rejeu-bench-"); err != nil {
		return err
	}
	if r.Keep == "" {
		r.closers = append(r.closers, func() error { return os.RemoveAll(r.directory) })
	}
	log, err := os.Create(filepath.Join(r.directory, "log"))
	if err != nil {
		return err
	}
	r.closers = append(r.closers, log.Close)
	options.Directory, options.Log = r.directory, log
	if r.Cluster, err = localcluster.Start(ctx, options); err != nil {
		return err
	}
	r.closers = append(r.closers, r.Close)
	if r.db, err = store.Open(ctx, r.Database); err != nil {
		return err
	}
	r.closers = append(r.closers, r.db.Close)
	r.accounts = account.NewService(r.db, clock.System, account.FullCost)
	return r.join(ctx)
}

func (r *testbed) join(ctx context.Context) error {
	quiet := slog.New(slog.DiscardHandler)
	connection, err := bus.Dial(r.BusURLs, r.Secret, quiet)
	if err != nil {
		return err
	}
	r.closers = append(r.closers, func() error { connection.Close(); return nil })
	if r.journals, err = journal.Open(ctx, connection); err != nil {
		return err
	}
	roster, err := link.NewRoster(connection, "bench")
	if err != nil {
		return err
	}
	beating, stop := context.WithCancel(context.WithoutCancel(ctx))
	r.closers = append(r.closers, func() error { stop(); return nil })
	go func() { _ = roster.Run(beating) }() // It ends only when told to.
	delays := table.StandardDelays
	delays.Countdown = 0
	if r.hub, err = hub.New(hub.Config{
		DB: r.db, Bus: connection, Journals: r.journals, Roster: roster, Games: games, SetupNames: landmark.Builders{},
		Delays: delays, Clock: clock.System, Log: quiet,
	}); err != nil {
		return err
	}
	return await(ctx, "a node's first heartbeat", func() bool { found, _ := roster.Room(); return found })
}

func (r *testbed) close() (err error) {
	for _, release := range slices.Backward(r.closers) {
		err = errors.Join(err, release())
	}
	return err
}

// person is a guest with a way to sign in.
type person struct {
	account.User
	token string
}

func (r *testbed) newPair(ctx context.Context) (pair [2]person, err error) {
	for i := 0; i < len(pair) && err == nil; i++ {
		if pair[i].User, err = r.accounts.NewGuest(ctx, "Bench"); err == nil {
			pair[i].token, err = r.accounts.OpenSession(ctx, pair[i].ID)
		}
	}
	return pair, err
}

func seatsOf(pair [2]person) []hub.Seat {
	return []hub.Seat{{Account: pair[0].ID, Name: pair[0].Name}, {Account: pair[1].ID, Name: pair[1].Name, Side: 1, Team: 1}}
}

// await polls a condition.
func await(ctx context.Context, what string, holds func() bool) error {
	const period = 20 * time.Millisecond
	for deadline := time.Now().Add(patience); !holds(); {
		if time.Now().After(deadline) {
			return fmt.Errorf("gave up after %v of waiting for %s", patience, what)
		}
		if err := clock.Sleep(ctx, period); err != nil {
			return err
		}
	}
	return nil
}

func milliseconds(duration time.Duration) float64 {
	return float64(duration.Round(100*time.Microsecond)) / float64(time.Millisecond)
}
