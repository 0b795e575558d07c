package server

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/httpd"
)

// pipes is a listener with no network, so that a test's clock can skip the waits.
type pipes chan net.Conn

func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }
func (p pipes) Close() error   { close(p); return nil }

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// watchedConn tells when the server hangs up.
type watchedConn struct {
	net.Conn
	closed context.CancelFunc
}

func (c watchedConn) Close() error { c.closed(); return c.Conn.Close() }

func TestASlowClientIsCutOff(t *testing.T) {
	const halfABody = " HTTP/1.1\r\nHost: club\r\nContent-Length: 9\r\n\r\nab"
	for _, c := range []struct {
		sent    string
		reads   bool
		seconds int
	}{
		{"POST /notes HTTP/1.1\r\nHost: club\r\n", true, 10},
		{"POST /notes" + halfABody, true, 32},
		{"POST /nowhere" + halfABody, true, 32},
		{"POST /admin" + halfABody, true, 32},
		{"GET /mebibyte HTTP/1.1\r\nHost: club\r\n\r\n", false, 62},
		{"GET /nowhere HTTP/1.1\r\nHost: club\r\n\r\n", false, 32},
		{"GET /nothing HTTP/1.1\r\nHost: club\r\n\r\n", false, 32},
		{"GET /nothing HTTP/1.1\r\nHost: club\r\n\r\n", true, 120},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, server := net.Pipe()
			defer client.Close()
			open, closed := context.WithTimeout(t.Context(), time.Hour)
			defer closed()
			began := time.Now()
			servePipes(t) <- watchedConn{server, closed}
			_, _ = io.WriteString(client, c.sent)
			if c.reads {
				go func() { _, _ = io.Copy(io.Discard, client) }()
			}
			<-open.Done()
			if waited := time.Since(began).Truncate(time.Second); waited != time.Duration(c.seconds)*time.Second {
				t.Errorf("%q was cut off after %v, want %d s", c.sent, waited, c.seconds)
			}
		})
	}
}

func servePipes(t *testing.T) pipes {
	log, listener := slog.New(slog.DiscardHandler), make(pipes)
	router := must.Get(httpd.NewRouter(httpd.Config{Clock: clock.System, Log: log}))
	drain := func(_ http.ResponseWriter, req *httpd.Request) error {
		_, err := io.Copy(io.Discard, req.Body)
		return err
	}
	router.Handle(httpd.Route{Pattern: "POST /notes", Access: httpd.Anonymous}, drain)
	router.Handle(httpd.Route{Pattern: "POST /admin", Access: httpd.Admin}, drain)
	router.Handle(httpd.Route{Pattern: "GET /nothing", Access: httpd.Anonymous}, drain)
	router.Handle(httpd.Route{Pattern: "GET /mebibyte", Access: httpd.Anonymous}, func(w http.ResponseWriter, _ *httpd.Request) error {
		_, err := w.Write(make([]byte, 1<<20))
		return err
	})
	app, stopped := &App{Surroundings: Surroundings{Log: log}, Router: router, listener: listener}, make(chan error)
	go func() { stopped <- app.Run(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return listener
}
