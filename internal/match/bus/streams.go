package bus

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
)

const (
	// Shards spreads journals over streams, each of which syncs one message at a time.
	Shards = 4
	// BlobStream holds setups and snapshots.
	BlobStream = "REJEU_BLOBS"
	// ProbeToken stands where a subject names a match, and is no match's id.
	ProbeToken   = "~probe"
	probeTimeout = 2 * time.Second
)

// JournalStream names the stream of a shard.
func JournalStream(shard int) string { return fmt.Sprintf("REJEU_JOURNAL_%d", shard) }

// streamSubjects gives each stream's subjects, by its name.
func streamSubjects() map[string]string {
	subjects := map[string]string{BlobStream: "blob.>"}
	for shard := range Shards {
		subjects[JournalStream(shard)] = fmt.Sprintf("journal.%d.*", shard)
	}
	return subjects
}

// ErrUnsafeStream is given for a stream that someone else made, and that would not keep a journal.
var ErrUnsafeStream = errors.New("it is kept in memory, or written without waiting for the disk")

// OpenStreams creates the streams that are missing.
func (b *Bus) OpenStreams(ctx context.Context) error {
	streams, err := jetstream.New(b.conn)
	if err != nil {
		return err
	}
	for name, subject := range streamSubjects() {
		stream, err := streams.Stream(ctx, name)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			stream, err = streams.CreateStream(ctx, jetstream.StreamConfig{
				Name: name, Subjects: []string{subject}, Storage: jetstream.FileStorage, Replicas: b.Replicas(), AllowDirect: true,
			})
		}
		if err != nil {
			return fmt.Errorf("stream %s: %w", name, err)
		}
		if config := stream.CachedInfo().Config; config.Storage != jetstream.FileStorage || config.PersistMode == jetstream.AsyncPersistMode {
			return fmt.Errorf("stream %s: %w", name, ErrUnsafeStream)
		}
	}
	return nil
}

// writeCheck holds the last verdict of CheckWrites.
type writeCheck struct {
	mutex  sync.Mutex
	at     time.Time
	err    error
	probes int
}

// CheckWrites fails unless every stream and the receipts take a write. A verdict serves for a second,
// so that callers cannot keep the disk busy.
func (b *Bus) CheckWrites(ctx context.Context) error {
	check := &b.writes
	check.mutex.Lock()
	defer check.mutex.Unlock()
	if time.Since(check.at) < time.Second {
		return check.err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout)
	defer cancel()
	check.err = b.writeToEach(ctx)
	if errors.Is(check.err, jetstream.ErrNoStreamResponse) && b.OpenStreams(ctx) == nil {
		check.err = b.writeToEach(ctx)
	}
	if check.err == nil {
		check.err = b.Receipts().Note(ctx, ProbeToken, Position{})
	}
	const probesKept = 100
	if check.err != nil {
		b.StorageFailed()
	} else if check.probes%probesKept == 0 {
		b.purgeProbes(ctx)
	}
	check.probes++
	check.at = time.Now()
	return check.err
}

func probeSubject(subjects string) string { return strings.TrimRight(subjects, "*>") + ProbeToken }

func (b *Bus) writeToEach(ctx context.Context) error {
	streams, err := jetstream.New(b.conn)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	var writes errgroup.Group
	for name, subjects := range streamSubjects() {
		writes.Go(func() error {
			if _, err := streams.Publish(ctx, probeSubject(subjects), nil, jetstream.WithRetryAttempts(0)); err != nil {
				return fmt.Errorf("stream %s: %w", name, err)
			}
			return nil
		})
	}
	return writes.Wait()
}

func (b *Bus) purgeProbes(ctx context.Context) {
	for name, subjects := range streamSubjects() {
		request := fmt.Appendf(nil, `{"filter":%q}`, probeSubject(subjects))
		_, _ = b.conn.RequestWithContext(ctx, "$JS.API.STREAM.PURGE."+name, request) // The next purge makes up for it.
	}
}
