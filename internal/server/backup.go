package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"

	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/ops/backup"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// controlSocket lies in the data folder. Whoever can open it could read the folder anyway.
	controlSocket  = "control.sock"
	failureTrailer = "Failure"
)

// Stores names all that a server keeps: its database, and the bus that holds its journals.
type Stores struct {
	Storage   `embed:""`
	NATS      string `name:"nats" env:"REJEU_NATS" placeholder:"URL" help:"A cluster's bus (default: the one in the data folder)."`
	BusSecret string `env:"REJEU_BUS_SECRET" placeholder:"SECRET" help:"That bus's secret."`
}

// Backup writes a backup. A running server makes it itself, since it alone can reach its own bus.
func (s Stores) Backup(ctx context.Context, w io.Writer) error {
	if s.NATS == "" {
		if asked, err := s.askForBackup(ctx, w); asked {
			return err
		}
	}
	if err := s.Check(); err != nil {
		return err
	}
	if _, err := os.Stat(bus.Folder(s.Data)); s.NATS == "" && err != nil {
		return errors.New(s.Data + " holds no journals: name the server's folder with --data, or its bus with --nats")
	}
	return s.withJournals(ctx, func(journals *journal.Store) error {
		db, err := store.Open(ctx, s.Location())
		if err != nil {
			return err
		}
		return errors.Join(backup.Write(ctx, w, db, journals), db.Close())
	})
}

// Restore fills the stores from a backup.
func (s Stores) Restore(ctx context.Context, file *backup.File) error {
	if err := os.MkdirAll(s.Data, 0o700); err != nil {
		return err
	}
	return s.withJournals(ctx, func(journals *journal.Store) error { return file.Restore(ctx, s.Location(), journals) })
}

func (s Stores) withJournals(ctx context.Context, work func(*journal.Store) error) (err error) {
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	connect := func() (*bus.Bus, error) { return bus.Dial(s.NATS, s.BusSecret, log) }
	if s.NATS == "" {
		unlock, lockErr := s.lock()
		if lockErr != nil {
			return lockErr
		}
		defer func() { err = errors.Join(err, unlock()) }()
		own, err := bus.Serve(bus.ServerOptions{Directory: s.Data, Log: log})
		if err != nil {
			return err
		}
		defer own.Close()
		connect = own.Connect
	}
	connection, err := connect()
	if err != nil {
		return err
	}
	defer connection.Close()
	journals, err := journal.Open(ctx, connection)
	if err != nil {
		return err
	}
	return work(journals)
}

func (s Stores) askForBackup(ctx context.Context, w io.Writer) (asked bool, err error) {
	transport := &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (conn net.Conn, err error) {
		err = atControlSocket(s.Data, func(path string) error {
			conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
			return err
		})
		asked = err == nil
		return conn, err
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://control/backup", nil)
	if err != nil {
		return false, err
	}
	reply, err := transport.RoundTrip(request)
	if err != nil {
		return asked, err
	}
	defer reply.Body.Close()
	if _, err = io.Copy(w, reply.Body); err == nil && reply.Trailer.Get(failureTrailer) != "" {
		err = errors.New(reply.Trailer.Get(failureTrailer))
	}
	return true, err
}

// offerBackups opens the control socket of a server that has its own bus.
func (a *App) offerBackups(ctx context.Context) {
	if a.Config.NATS != "" {
		return
	}
	socket := filepath.Join(a.Config.Data, controlSocket)
	var listener net.Listener
	_ = os.Remove(socket) // a killed server leaves it
	if err := atControlSocket(a.Config.Data, func(path string) (err error) {
		if listener, err = new(net.ListenConfig).Listen(ctx, "unix", path); err == nil {
			err = os.Chmod(socket, 0o600)
		}
		return err
	}); err != nil {
		a.Log.Warn("backups will need this server stopped", "error", err)
		return
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /backup", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Trailer", failureTrailer)
		if err := a.writeBackup(r.Context(), w); err != nil {
			w.Header().Set(failureTrailer, err.Error())
		}
	})
	control := &http.Server{Handler: routes, ReadHeaderTimeout: headerTimeout}
	go func() { _ = control.Serve(listener) }() // it ends when closed
	a.OnClose(func() error {
		defer os.Remove(socket)
		return control.Close()
	})
}

// atControlSocket gives the socket a path short enough for the system, through a link if need be.
func atControlSocket(data string, use func(path string) error) error {
	const longestPath = 100
	if path := filepath.Join(data, controlSocket); len(path) <= longestPath {
		return use(path)
	}
	folder, err := filepath.Abs(data)
	if err != nil {
		return err
	}
	link := filepath.Join(os.TempDir(), "rejeu-"+store.NewID())
	if err := os.Symlink(folder, link); err != nil {
		return err
	}
	defer os.Remove(link)
	return use(filepath.Join(link, controlSocket))
}
