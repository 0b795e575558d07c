// Package soak looks for leaks. Visitors join a real server, play and vanish, through its API
// alone, while its metrics are read.
package soak

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

const (
	// rounds cut the duration. The first is a warm-up, which fills pools and caches.
	rounds = 6
	// restTime outlasts whatever the server keeps for someone who has gone: a replay's index, for a minute.
	restTime = 75 * time.Second
)

// serverFlags shorten the waits for absent players, and give each visitor an address of their own.
var serverFlags = []string{
	"--grace=10s", "--vote-after=5s", "--allowance=15s", "--forfeit-after=15s", "--void-after=20s", "--countdown=0s",
	"--rest-after=5s", "--spectator-delay=2s", "--trusted-proxies=127.0.0.1", "--log-level=warn",
}

// Soak is one run.
type Soak struct {
	// Duration is that of play. Two rests come on top.
	Duration time.Duration
	Visitors int
	// Progress gets a line for each round, and the server's warnings.
	Progress io.Writer
}

// Run starts a server in a temporary folder, and leaves nothing behind.
func (s Soak) Run(ctx context.Context) (result Result, err error) {
	directory, err := os.MkdirTemp("", "rejeu-soak-")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(directory)
	server, err := localcluster.Start(ctx, localcluster.Options{Directory: directory, Hubs: 1, Closed: true, Flags: serverFlags, Log: s.Progress})
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	crowd := &crowd{server: server.Hubs[0], visits: map[string]int{}}
	defer crowd.hangUp()

	for round := range rounds {
		reading, err := s.play(ctx, crowd)
		if err != nil {
			return result, err
		}
		result.Rounds = append(result.Rounds, reading)
		fmt.Fprintf(s.Progress, "round %d of %d: %v\n", round+1, rounds, reading)
		if round > 0 && round < rounds-1 {
			continue
		}
		if reading, err = rest(ctx, crowd.server); err != nil {
			return result, err
		}
		result.Rests = append(result.Rests, reading)
		fmt.Fprintf(s.Progress, "at rest: %v\n", reading)
	}
	result.Visits = crowd.visits
	return result, nil
}

// play keeps the server busy for a round, and gives its median reading.
func (s Soak) play(ctx context.Context, crowd *crowd) (reading Reading, err error) {
	length := s.Duration / rounds
	end := time.Now().Add(length)
	group, ctx := errgroup.WithContext(ctx)
	for range s.Visitors {
		group.Go(func() (err error) {
			for err == nil && time.Now().Before(end) {
				err = crowd.visit(ctx)
			}
			return err
		})
	}
	group.Go(func() (err error) {
		reading, err = watch(ctx, crowd.server, length)
		return err
	})
	err = group.Wait()
	return reading, err
}

// rest reads a server that everyone has left, once its pools have been collected too.
func rest(ctx context.Context, server *localcluster.Process) (Reading, error) {
	const collections, reading = 3, 5 * time.Second
	err := clock.Sleep(ctx, restTime)
	// Serving its metrics makes garbage, which brings the collections on.
	for seen := map[float64]bool{}; err == nil && len(seen) <= collections; {
		var metrics map[string]float64
		if metrics, err = server.Metrics(ctx); err == nil {
			seen[metrics["go_gc_duration_seconds_count"]] = true
			err = clock.Sleep(ctx, pollPeriod)
		}
	}
	if err != nil {
		return Reading{}, err
	}
	return watch(ctx, server, reading)
}
