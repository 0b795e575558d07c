package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 28 << 10 // net/http adds 4 KiB
	drainTimeout   = time.Minute
	// requestGrace is how long requests in progress have to finish when the server stops.
	requestGrace = 2 * time.Second
)

// Go runs a loop for as long as the server. If it fails, the server stops.
func (a *App) Go(name string, run func(ctx context.Context) error) {
	a.loops = append(a.loops, func(ctx context.Context) error {
		if err := run(ctx); err != nil && ctx.Err() == nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
}

// Every repeats a chore, starting at once. A failure is logged, and the chore is tried again.
func (a *App) Every(name string, period time.Duration, chore func(ctx context.Context) error) {
	a.Go(name, func(ctx context.Context) error {
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		for {
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				a.Log.Error("chore failed", "chore", name, "error", err)
			}
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return nil
			}
		}
	})
}

// OnDrain adds work for when the server is asked to stop, while everything still runs.
func (a *App) OnDrain(drain func(ctx context.Context) error) { a.drainers = append(a.drainers, drain) }

// OnClose adds work for after the loops and requests have ended. The last added runs first.
func (a *App) OnClose(release func() error) { a.closers = append(a.closers, release) }

// Run serves until the context ends or a loop fails, then closes everything.
func (a *App) Run(ctx context.Context) error {
	lasting, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	group, running := errgroup.WithContext(lasting)
	for _, loop := range a.loops {
		group.Go(func() error { return loop(running) })
	}

	var handlers sync.RWMutex // held by each request; net/http does not wait for sockets
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !handlers.TryRLock() {
				panic(http.ErrAbortHandler)
			}
			defer handlers.RUnlock()
			a.Router.ServeHTTP(w, r)
		}),
		BaseContext:       func(net.Listener) context.Context { return running },
		ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelDebug), // mostly the failed handshakes of passers-by
	}
	group.Go(func() error {
		if err := server.Serve(a.listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})

	var drainErr error
	select {
	case <-ctx.Done():
		drainErr = a.drain(running)
	case <-running.Done():
	}
	grace, cancel := context.WithTimeout(lasting, requestGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close() // its listener is closed already
	}
	stop()
	handlers.Lock()
	return errors.Join(drainErr, group.Wait(), a.close())
}

func (a *App) drain(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	for _, drain := range a.drainers {
		err = errors.Join(err, drain(ctx))
	}
	return err
}

func (a *App) close() (err error) {
	for _, release := range slices.Backward(a.closers) {
		err = errors.Join(err, release())
	}
	return err
}
