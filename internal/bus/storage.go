package bus

import (
	"errors"
	"os"
	"strings"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
)

const (
	storageCheckPeriod = time.Second
	// probeBytes is the room that the disk must have before play resumes: one block of a journal.
	probeBytes = 8 << 20
)

func (s *Server) suspectStorage() {
	select {
	case s.suspect <- struct{}{}:
	default:
	}
}

// watchStorage restarts the server once a disk that failed works again. After one failed write,
// NATS refuses all others until it has reloaded its files.
func (s *Server) watchStorage() {
	defer close(s.closed)
	for {
		select {
		case <-s.suspect:
		case <-s.closing:
			return
		}
		if cause := s.storageFault(); cause != "" {
			s.options.Log.Error("the journal cannot be written: matches wait until its disk has room",
				"directory", s.options.Directory, "cause", cause)
			for s.pause() && !s.revive() {
			}
		}
		s.pause()
	}
}

// pause reports false when the server is closing.
func (s *Server) pause() bool {
	select {
	case <-time.After(storageCheckPeriod):
		return true
	case <-s.closing:
		return false
	}
}

func (s *Server) storageFault() string {
	server := s.running()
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
	s.stop()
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
