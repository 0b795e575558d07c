package bus

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/parallel"
)

const (
	storageCheckPeriod = time.Second
	// probeBytes is the room that the disk must have before play resumes: one block of a journal.
	probeBytes = 8 << 20
	// Files are read again each inspectPeriod, to find damage while other copies can still mend it.
	inspectPeriod  = time.Hour
	inspectSubject = "bus.inspect"
)

func (s *Server) suspectStorage() { parallel.Offer(s.suspect, struct{}{}) }

// watchStorage restarts the server to mend a damaged file, or once a disk that failed works again.
// After one failed write, NATS refuses all others until it has reloaded its files.
func (s *Server) watchStorage() {
	defer close(s.closed)
	inspections := time.NewTicker(inspectPeriod)
	defer inspections.Stop()
	for {
		select {
		case <-s.suspect:
		case <-inspections.C:
			s.inspect()
			_ = s.CheckCopies() // It logs what a host must know.
		case <-s.life.Done():
			return
		}
		if cause := s.storageFault(); cause != "" {
			s.options.Log.Error("the journal cannot be written: matches wait until the bus has reloaded its files, which needs room on its disk",
				"directory", s.options.Directory, "cause", cause)
			for s.pause() && !s.revive() {
			}
		}
		s.pause()
	}
}

// inspect reads the files of the running server, and reports whether they are whole.
func (s *Server) inspect() bool {
	damaged, _ := damagedBlocks(Folder(s.options.Directory)) // NATS itself reports a file that cannot be read.
	if slices.ContainsFunc(damaged, func(found block) bool { return found.holed }) {
		s.damaged.Store(true)
		s.suspectStorage()
	}
	return !s.damaged.Load()
}

func (s *Server) inspectOnRequest(request *nats.Msg) {
	_ = request.Respond([]byte(strconv.FormatBool(s.inspect()))) // Whoever asked does not wait for ever.
}

// Inspect has every bus read its files. It fails if one is about to mend some, or if the journal
// cannot be written: what seems lost may then come back.
func (b *Bus) Inspect(ctx context.Context) error {
	if !b.foreign {
		const stragglers = 3 * time.Second
		answers, err := gatherReplies(ctx, b.conn, inspectSubject, nil, b.Replicas(), stragglers)
		if err != nil {
			return err
		}
		if slices.Contains(answers, "false") {
			return errors.New("a bus is mending its files")
		}
	}
	return b.writeToEach(ctx)
}

// CheckCopies fails if the server's files are gone, and while a bus of a cluster has not caught up with the others.
func (s *Server) CheckCopies() error {
	if _, err := os.Stat(filepath.Join(Folder(s.options.Directory), natsserver.JetStreamStoreDir)); err != nil {
		s.filesGone.Do(func() {
			s.options.Log.Error("the journal's files are gone, and what is written now will be lost", "error", err)
		})
		return err
	}
	if s.options.Cluster == "" {
		return nil
	}
	if health := s.running().Healthz(nil); health.Error != "" {
		return errors.New(health.Error)
	}
	return nil
}

// pause reports false when the server is closing.
func (s *Server) pause() bool { return clock.Sleep(s.life, storageCheckPeriod) == nil }

func (s *Server) storageFault() string {
	server := s.running()
	if s.damaged.Load() {
		return "a file is damaged"
	}
	if !server.JetStreamEnabled() {
		return "JetStream has stopped"
	}
	for _, problem := range server.Healthz(&natsserver.HealthzOptions{Details: true}).Errors {
		if strings.Contains(problem.Error, "write error") {
			return problem.Error
		}
	}
	return ""
}

func (s *Server) revive() bool {
	if probe(s.options.Directory) != nil {
		return false
	}
	stop(s.running())
	if err := s.start(); err != nil {
		s.options.Log.Error("the bus did not restart", "error", err)
		return false
	}
	s.options.Log.Info("the journal can be written again")
	return true
}

func probe(directory string) error {
	file, err := os.CreateTemp(directory, "probe")
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, probeBytes))
	return errors.Join(err, file.Sync(), file.Close(), os.Remove(file.Name()))
}
