package bus_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/bus/bustest"
)

// record is a log that tests can read while it is written.
type record struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (r *record) Write(line []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.text.Write(line)
}

func (r *record) has(text string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return strings.Contains(r.text.String(), text)
}

func (r *record) warnings() *slog.Logger {
	return slog.New(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

const messages = 40

func fill(t *testing.T, connection *bus.Bus) {
	t.Helper()
	probetest.Eventually(t, "the streams", func() bool { return connection.CheckWrites(t.Context()) == nil })
	streams := must.Get(jetstream.New(connection.Conn()))
	for i := range messages {
		message := &nats.Msg{Subject: fmt.Sprint("journal.0.m", i), Data: fmt.Append(nil, "entry ", i)}
		if i%2 == 0 {
			message.Header = nats.Header{"Note": {"with headers"}}
		}
		must.Get(streams.PublishMsg(t.Context(), message))
	}
}

func countIntact(t *testing.T, connection *bus.Bus) (intact int) {
	t.Helper()
	stream := must.Get(must.Get(jetstream.New(connection.Conn())).Stream(t.Context(), bus.JournalStream(0)))
	for i := range messages {
		if found, err := stream.GetLastMsgForSubject(t.Context(), fmt.Sprint("journal.0.m", i)); err == nil && string(found.Data) == fmt.Sprint("entry ", i) {
			intact++
		}
	}
	return intact
}

// fullestBlock gives the file that holds the messages of fill.
func fullestBlock(data string) string {
	blocks := must.Get(filepath.Glob(filepath.Join(bus.Folder(data), "jetstream", "*", "streams", bus.JournalStream(0), "msgs", "*.blk")))
	return slices.MaxFunc(blocks, func(a, b string) int { return int(must.Get(os.Stat(a)).Size() - must.Get(os.Stat(b)).Size()) })
}

func flip(t *testing.T, path string, at func(content []byte) int, bit int) (damaged []byte) {
	t.Helper()
	damaged = must.Get(os.ReadFile(path))
	damaged[at(damaged)] ^= 1 << bit
	must.Succeed(t, os.WriteFile(path, damaged, 0o600))
	return damaged
}

func inFifthEntry(content []byte) int { return bytes.Index(content, []byte("entry 5")) }

func TestAFlippedBitCostsOneMessageAndTheFileIsKept(t *testing.T) {
	t.Parallel()
	original, log := t.TempDir(), new(record)
	run := func(data string, work func(*bus.Bus)) {
		server := must.Get(bus.Serve(bus.ServerOptions{Directory: data, Log: log.warnings()}))
		defer server.Close()
		connection := must.Get(server.Connect())
		defer connection.Close()
		work(connection)
	}
	run(original, func(connection *bus.Bus) { fill(t, connection) })
	run(original, func(connection *bus.Bus) {
		if intact := countIntact(t, connection); intact != messages || log.has("level=") {
			t.Fatalf("an undamaged folder has %d messages, and logs %s", intact, &log.text)
		}
	})
	random := rand.New(rand.NewPCG(1, 0))
	for range 30 {
		data := t.TempDir()
		must.Succeed(t, os.CopyFS(data, os.DirFS(original)))
		damaged := flip(t, fullestBlock(data), func(content []byte) int { return random.IntN(len(content)) }, random.IntN(8))
		run(data, func(connection *bus.Bus) {
			if intact := countIntact(t, connection); intact < messages-1 {
				t.Errorf("%d messages of %d are left", intact, messages)
			}
		})
		kept := must.Get(filepath.Glob(filepath.Join(data, "damaged", "*", "jetstream", "*", "streams", "*", "msgs", "*.blk")))
		untouched := bytes.Equal(must.Get(os.ReadFile(fullestBlock(data))), damaged)
		if !untouched && (len(kept) != 1 || !bytes.Equal(must.Get(os.ReadFile(kept[0])), damaged) || !log.has(kept[0])) {
			t.Errorf("the damaged file was changed, and kept as %v", kept)
		}
	}
}

func TestDamageIsMendedWhileTheBusRuns(t *testing.T) {
	t.Parallel()
	data, log := t.TempDir(), new(record)
	server := must.Get(bus.Serve(bus.ServerOptions{Directory: data, Log: log.warnings()}))
	defer server.Close()
	connection := bustest.Connect(t, server)
	fill(t, connection)
	must.Succeed(t, connection.Inspect(t.Context()))
	flip(t, fullestBlock(data), inFifthEntry, 0)
	if connection.Inspect(t.Context()) == nil {
		t.Error("an inspection found nothing")
	}
	probetest.Eventually(t, "the restart", func() bool { return log.has("is damaged\" file=") && connection.CheckWrites(t.Context()) == nil })
	if intact := countIntact(t, connection); intact != messages-1 {
		t.Errorf("%d messages are left", intact)
	}
}

func freeAddress() string {
	listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func TestTheOthersRefillADamagedBusAndALostQuorumShows(t *testing.T) {
	t.Parallel()
	routes, log := []string{freeAddress(), freeAddress(), freeAddress()}, new(record)
	wire := newTap(t, routes[1])
	var options []bus.ServerOptions
	var servers []*bus.Server
	for _, route := range routes {
		options = append(options, bus.ServerOptions{
			Directory: t.TempDir(), Listen: "127.0.0.1:0", Cluster: route, Secret: secret, Log: log.warnings(),
			Peers: []string{routes[0], wire.Addr().String(), routes[2]},
		})
		servers = append(servers, must.Get(bus.Serve(options[len(options)-1])))
	}
	defer servers[2].Close()
	connection := must.Get(servers[2].Connect())
	defer connection.Close()
	fill(t, connection)
	if !wire.saw("bus.rejeu.invalid") || wire.saw("CONNECT") || wire.saw("entry") {
		t.Errorf("between two buses passed %.300q", &wire.seen)
	}
	restart := func(harm func()) {
		probetest.Eventually(t, "three copies", func() bool {
			return !slices.ContainsFunc(servers, func(server *bus.Server) bool { return server.CheckCopies() != nil })
		})
		servers[0].Close()
		harm()
		servers[0] = must.Get(bus.Serve(options[0]))
	}
	restart(func() {})
	if log.has("copies the journals") {
		t.Error("a bus that stopped in order dropped its files")
	}
	data := options[0].Directory
	restart(func() { _ = os.Remove(fullestBlock(data)) })
	restart(func() {
		if held := must.Get(os.ReadFile(fullestBlock(data))); bytes.Count(held, []byte("entry ")) != messages {
			t.Errorf("the bus was refilled with %d messages", bytes.Count(held, []byte("entry ")))
		}
	})

	servers[0].Close()
	servers[1].Close()
	probetest.Eventually(t, "a failed check and a warning", func() bool {
		return connection.CheckWrites(t.Context()) != nil && log.has("NO quorum")
	})
}
