package bus

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/internal/base/must"
)

var quiet = slog.New(slog.DiscardHandler)

func plainConn(t *testing.T) *nats.Conn {
	t.Helper()
	server := must.Get(natsserver.NewServer(&natsserver.Options{DontListen: true, NoSigs: true}))
	server.Start()
	t.Cleanup(server.Shutdown)
	server.ReadyForConnections(time.Minute)
	conn := must.Get(nats.Connect("", nats.InProcessServer(server)))
	t.Cleanup(conn.Close)
	return conn
}

func TestReceiptsOutlastRestartsAndDamageInventsNone(t *testing.T) {
	client, path := Receipts{conn: plainConn(t), keepers: 1}, filepath.Join(t.TempDir(), "receipts")
	rapid.Check(t, func(r *rapid.T) {
		_ = os.Remove(path)
		kept, want, noted := must.Get(keepReceipts(client.conn, path, quiet)), map[string]Position{}, map[receipt]bool{}
		for range rapid.IntRange(1, 8).Draw(r, "notes") {
			match := rapid.SampledFrom([]string{"a", "b"}).Draw(r, "match")
			position := Position{Epoch: rapid.Int64Range(0, 2).Draw(r, "epoch"), Sequence: rapid.Int64Range(0, 3).Draw(r, "sequence")}
			must.Succeed(r, client.Note(t.Context(), match, position))
			noted[receipt{match, position}] = true
			if want[match].Before(position) || position == (Position{}) {
				want[match] = position
			}
		}
		kept.Close()
		damaged := rapid.Bool().Draw(r, "damaged")
		if damaged {
			content := must.Get(os.ReadFile(path))
			content[rapid.IntRange(0, len(content)-1).Draw(r, "at")] ^= 1 << rapid.IntRange(0, 7).Draw(r, "bit")
			_ = os.WriteFile(path, content, 0o600)
		}
		defer must.Get(keepReceipts(client.conn, path, quiet)).Close()
		for match, position := range want {
			got := must.Get(client.Highest(t.Context(), match))
			if got != position && (!damaged || got != Position{} && !noted[receipt{match, got}]) {
				r.Fatalf("%s is at %v, not %v", match, got, position)
			}
		}
	})
}

func TestReceiptsNotedTogetherAreEachOnDiskWhenAnswered(t *testing.T) {
	client, path := Receipts{conn: plainConn(t), keepers: 1, batches: new(batches)}, filepath.Join(t.TempDir(), "receipts")
	if client.NoteTogether(t.Context(), "early", Position{Epoch: 1, Sequence: 1}) == nil {
		t.Error("a receipt was answered with no keeper")
	}
	defer must.Get(keepReceipts(client.conn, path, quiet)).Close()
	var matches sync.WaitGroup
	for i := range int64(40) {
		matches.Go(func() {
			noted := receipt{fmt.Sprint("match", i), Position{Epoch: 1, Sequence: i + 1}}
			// As a journal does, since a slow disk outlasts an attempt.
			for client.NoteTogether(t.Context(), noted.match, noted.Position) != nil {
				continue
			}
			if content, _ := os.ReadFile(path); !bytes.Contains(content, noted.line()) {
				t.Errorf("%v was answered, and the file holds %q", noted, content)
			}
		})
	}
	matches.Wait()
}

func TestTheFileStaysSmall(t *testing.T) {
	k := &keeper{path: filepath.Join(t.TempDir(), "receipts"), log: quiet, highest: map[string]Position{}}
	defer k.closeFile()
	const batch = spareLines / 4
	for round := range int64(20) {
		latest := receipt{"a", Position{Epoch: 1, Sequence: round + 1}}
		k.take(latest)
		must.Succeed(t, k.store(bytes.Repeat(latest.line(), batch), batch))
		if lines := bytes.Count(must.Get(os.ReadFile(k.path)), []byte("\n")); lines > spareLines+3 {
			t.Fatalf("one receipt takes %d lines", lines)
		}
	}
}

func TestANewerFileIsRefusedByName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "receipts")
	_ = os.WriteFile(path, receipt{fileMark, Position{Epoch: fileVersion + 1}}.line(), 0o600)
	if _, err := keepReceipts(plainConn(t), path, quiet); !strings.Contains(fmt.Sprint(err), "upgrade rejeu") {
		t.Errorf("got %v", err)
	}
}

func TestWithoutKeepersOnDiskHubsRemember(t *testing.T) {
	client, position := Receipts{conn: plainConn(t)}, Position{Epoch: 1, Sequence: 7}
	if got := must.Get(client.Highest(t.Context(), "a")); got != (Position{}) {
		t.Errorf("with no hub: %v", got)
	}
	defer must.Get(keepReceipts(client.conn, "", quiet)).Close()
	if err := client.Note(t.Context(), "a", position); err != nil || must.Get(client.Highest(t.Context(), "a")) != position {
		t.Errorf("with one: %v", err)
	}
}

func TestAFileThatIsDeletedInUseIsWrittenAgain(t *testing.T) {
	client, path := Receipts{conn: plainConn(t), keepers: 1}, filepath.Join(t.TempDir(), "receipts")
	defer must.Get(keepReceipts(client.conn, path, quiet)).Close()
	position := Position{Epoch: 1, Sequence: 1}
	err := errors.Join(client.Note(t.Context(), "first", position), os.Remove(path), client.Note(t.Context(), "second", position))
	if content, _ := os.ReadFile(path); err != nil || !bytes.Contains(content, []byte("first")) {
		t.Errorf("the file holds %q: %v", content, err)
	}
}
