package bus_test

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/bus"
)

const secret = "sixteen-or-more-characters"

var quiet = slog.New(slog.DiscardHandler)

// tap stands between a client and a server. It records what passes, and can stop reading.
type tap struct {
	net.Listener
	mutex  sync.Mutex
	seen   bytes.Buffer
	frozen atomic.Bool
}

func newTap(t testing.TB, target string) *tap {
	t.Helper()
	wire := &tap{Listener: must.Get(net.Listen("tcp", "127.0.0.1:0"))}
	t.Cleanup(func() { _ = wire.Close() })
	carry := func(from, to net.Conn) {
		defer to.Close()
		for buffer := make([]byte, 4096); ; {
			size, err := from.Read(buffer)
			if wire.frozen.Load() {
				<-t.Context().Done()
			}
			if err != nil {
				return
			}
			wire.mutex.Lock()
			wire.seen.Write(buffer[:size])
			wire.mutex.Unlock()
			_, _ = to.Write(buffer[:size])
		}
	}
	go func() {
		for near, err := wire.Accept(); err == nil; near, err = wire.Accept() {
			if far, err := net.Dial("tcp", target); err == nil {
				go carry(near, far)
				go carry(far, near)
			}
		}
	}()
	return wire
}

func (w *tap) saw(text string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return strings.Contains(w.seen.String(), text)
}

func listening(t testing.TB) *bus.Server {
	t.Helper()
	server := must.Get(bus.Serve(bus.ServerOptions{Directory: t.TempDir(), Listen: "127.0.0.1:0", Secret: secret, Log: quiet}))
	t.Cleanup(server.Close)
	return server
}

func TestNothingCrossesTheNetworkInClear(t *testing.T) {
	wire := newTap(t, listening(t).Address())
	remote := must.Get(bus.Dial("nats://"+wire.Addr().String(), secret, quiet))
	defer remote.Close()
	heard := make(chan string)
	must.Get(remote.Listen("seed", func(_ string, data []byte) { heard <- string(data) }))
	remote.Notify("seed", []byte("a secret seed"))
	if sent := <-heard; !wire.saw("INFO") || wire.saw(sent) || wire.saw(secret) {
		t.Errorf("the tap saw %.300q", &wire.seen)
	}
}

func TestAClientWithoutTheKeyIsRefused(t *testing.T) {
	address := "nats://" + listening(t).Address()
	trusting := nats.Secure(&tls.Config{InsecureSkipVerify: true})
	if conn, err := nats.Connect(address, trusting, nats.UserInfo("rejeu", secret)); err == nil {
		conn.Close()
		t.Error("it was let in")
	}
}

// The time that this takes is measured by BenchmarkLeavingAFrozenBus.
func TestABusyClientLeavesAFrozenBus(t *testing.T) {
	t.Parallel()
	leaveFrozenBus(t)
}

func BenchmarkLeavingAFrozenBus(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		longest = max(longest, leaveFrozenBus(b))
	}
	b.ReportMetric(longest.Seconds(), "worst-s")
}

func leaveFrozenBus(tb testing.TB) time.Duration {
	tb.Helper()
	address := listening(tb).Address()
	wires := map[string]*tap{}
	for range 2 {
		wire := newTap(tb, address)
		wires["nats://"+wire.Addr().String()] = wire
	}
	remote := must.Get(bus.Dial(strings.Join(slices.Collect(maps.Keys(wires)), ","), secret, quiet))
	defer remote.Close()
	wires["nats://"+remote.Conn().ConnectedAddr()].frozen.Store(true)
	began := time.Now()
	// Without a bound on writes, the sender is blocked for a minute.
	for remote.Conn().Stats().Reconnects == 0 || !remote.Conn().IsConnected() {
		remote.Notify("load", make([]byte, 30<<10))
		time.Sleep(10 * time.Millisecond)
	}
	if time.Since(began) > 50*time.Second {
		tb.Error("the sender waited for the library's own timeout")
	}
	return time.Since(began)
}

// foreign starts a NATS server from a configuration file, as a host would.
func foreign(t *testing.T, jetstream, rest string) (address string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "nats.conf")
	must.Succeed(t, os.WriteFile(path, fmt.Appendf(nil, "listen: 127.0.0.1:-1\njetstream {store_dir: %q\n%s}\n%s", t.TempDir(), jetstream, rest), 0o600))
	options := must.Get(natsserver.ProcessConfigFile(path))
	options.NoSigs = true
	server := must.Get(natsserver.NewServer(options))
	server.Start()
	t.Cleanup(func() { server.Shutdown(); server.WaitForShutdown() })
	server.ReadyForConnections(time.Minute)
	return server.Addr().String()
}

func TestAForeignServerMustSyncEachWrite(t *testing.T) {
	const closed = `accounts {A: {jetstream: enabled, users: [{user: a, password: a}]}}`
	const telling = `system_account: SYS, accounts {
		SYS: {exports: [{service: "$SYS.REQ.SERVER.*.VARZ"}]}
		A: {jetstream: enabled, users: [{user: a, password: a}], imports: [{service: {account: SYS, subject: "$SYS.REQ.SERVER.*.VARZ"}}]}}`
	for name, c := range map[string]struct {
		jetstream, accounts string
		stated              bool
		want                string
	}{
		"unknown":                  {"sync_interval: always", closed, false, "--nats-syncs"},
		"unknown but stated":       {"sync_interval: always", closed, true, "<nil>"},
		"known to":                 {"sync_interval: always", telling, false, "<nil>"},
		"known not to, but stated": {"", telling, true, "does not sync each write"},
	} {
		remote := must.Get(bus.Dial("nats://a:a@"+foreign(t, c.jetstream, c.accounts), "", quiet))
		if err := remote.CheckSync(t.Context(), c.stated); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
		remote.Close()
	}
}

func TestTheSecretIsNotSentToAServerThatDoesNotEncrypt(t *testing.T) {
	wire := newTap(t, foreign(t, "", ""))
	if _, err := bus.Dial("nats://"+wire.Addr().String(), secret, quiet); !strings.Contains(fmt.Sprint(err), "does not encrypt") || wire.saw("CONNECT") {
		t.Errorf("got %v", err)
	}
	// This address leads to the same port, and is not known to be the loopback.
	_, port, _ := net.SplitHostPort(wire.Addr().String())
	if _, err := bus.Dial("nats://0.0.0.0:"+port, "", quiet); !strings.Contains(fmt.Sprint(err), "does not offer TLS") {
		t.Errorf("an address that is not the loopback gave %v", err)
	}
}

func TestAnOldServerIsRefusedByVersion(t *testing.T) {
	for version, want := range map[string]string{"2.9.10": "NATS 2.9.10", "2.10.29": "needs 2.11", "2.11.0-RC.1": "<nil>", "3.0.0": "<nil>"} {
		listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
		go func() {
			conn := must.Get(listener.Accept())
			defer conn.Close()
			fmt.Fprintf(conn, "INFO {\"version\":%q,\"max_payload\":1024}\r\n", version)
			for lines := bufio.NewScanner(conn); lines.Scan(); {
				if lines.Text() == "PING" {
					fmt.Fprint(conn, "PONG\r\n")
				}
			}
		}()
		remote, err := bus.Dial("nats://"+listener.Addr().String(), "", quiet)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", version, err)
		}
		if err == nil {
			remote.Close()
		}
		_ = listener.Close()
	}
}
