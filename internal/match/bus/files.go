package bus

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/base/clock"
)

// prepareFiles deals with damage before NATS reads anything. A bus of a cluster whose files are in
// doubt starts without them if the others hold everything. Any other keeps what is intact.
func (s *Server) prepareFiles(options *natsserver.Options) error {
	data, log := s.options.Directory, s.options.Log
	if _, err := os.Stat(Folder(data)); errors.Is(err, fs.ErrNotExist) {
		return os.MkdirAll(data, 0o700)
	}
	damaged, err := damagedBlocks(Folder(data))
	if err != nil {
		return err
	}
	keepIn := filepath.Join(data, "damaged", time.Now().UTC().Format("2006-01-02T15-04-05.000Z"))
	for _, found := range damaged {
		kept := filepath.Join(keepIn, strings.TrimPrefix(found.path, Folder(data)))
		if err := copyFile(found.path, kept); err != nil {
			return err
		}
		log.Error("a file of the journal is damaged", "file", found.path, "bytes", found.lostBytes, "intactRecords", len(found.intact), "keptAs", kept)
	}
	if s.options.Cluster != "" {
		sealed := takeSeal(data)
		if (!sealed || len(damaged) > 0) && othersHoldEverything(s.life, options) {
			previous := Folder(data) + ".previous"
			log.Warn("the bus crashed or its files have changed: it copies the journals from the others", "oldFiles", previous)
			return errors.Join(os.RemoveAll(previous), os.Rename(Folder(data), previous))
		}
	}
	for _, found := range damaged {
		// A Raft log must have no gap, so NATS is left to cut it.
		if isStream := filepath.Base(filepath.Join(found.path, "..", "..", "..")) == "streams"; isStream {
			err = errors.Join(err, found.mend())
		}
	}
	return err
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	return replaceFile(to, content)
}

// A seal is a digest of all the files of a bus that stopped in order. Checksums alone do not show
// that a file is missing or short.
func sealOf(data string) ([]byte, error) {
	digest := xxhash.New()
	err := fs.WalkDir(os.DirFS(Folder(data)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(Folder(data), name))
		fmt.Fprintln(digest, name, xxhash.Sum64(content))
		return err
	})
	return fmt.Appendf(nil, "REJEU SEAL 1\n%016x\n", digest.Sum64()), err
}

func sealPath(data string) string { return Folder(data) + ".seal" }

func writeSeal(data string) error {
	seal, err := sealOf(data)
	if err != nil {
		return err
	}
	return replaceFile(sealPath(data), seal)
}

// takeSeal reports whether the files are as the bus left them. A seal serves once.
func takeSeal(data string) bool {
	written, err := os.ReadFile(sealPath(data))
	if err != nil {
		return false
	}
	present, err := sealOf(data)
	return errors.Join(err, os.Remove(sealPath(data))) == nil && bytes.Equal(written, present)
}

// othersHoldEverything joins the cluster without storage, and reports whether every stream takes a
// write. A majority has then done without this bus, so its leader has all that was acknowledged.
func othersHoldEverything(ctx context.Context, options *natsserver.Options) bool {
	// The others may first have to elect their leaders.
	const routeWait, electionWait, pause = 3 * time.Second, 20 * time.Second, 100 * time.Millisecond
	options = options.Clone()
	options.ServerName += "-check"
	options.JetStream, options.StoreDir = false, ""
	// NATS opens its routes only once it listens for clients.
	options.DontListen, options.Host, options.Port = false, "127.0.0.1", natsserver.RANDOM_PORT
	quiet := slog.New(slog.DiscardHandler)
	server, err := launch(options, newServerLog(quiet, func() {}))
	if err != nil {
		return false
	}
	defer stop(server)
	connection, err := connect("", quiet, []nats.Option{nats.InProcessServer(server)})
	if err != nil {
		return false
	}
	defer connection.Close()
	for began := time.Now(); time.Since(began) < electionWait; {
		alone := server.NumRemotes() < clusterReplicas-1
		if alone && time.Since(began) > routeWait {
			return false
		}
		if !alone && connection.writeToEach(ctx) == nil {
			return true
		}
		if clock.Sleep(ctx, pause) != nil {
			return false
		}
	}
	return false
}
