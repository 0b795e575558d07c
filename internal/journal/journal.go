// Package journal keeps each match's entries, setup and snapshots in JetStream.
//
// Every append names the entry that it expects to follow. That is the fence: once a new owner has
// written its takeover entry, nothing that the old one writes can be stored. A call waits out an
// election or a lost connection for as long as its context allows.
package journal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/rejeu/rejeu/internal/bus"
)

const (
	// shards spreads journals over streams, each of which syncs one message at a time.
	shards     = 4
	blobStream = "REJEU_BLOBS"
)

// Errors that no retry can mend.
var (
	ErrFenced   = errors.New("another writer has taken the journal")
	ErrUnopened = errors.New("the match has no journal")
	ErrDamaged  = errors.New("the journal is damaged")
)

// Store holds every journal. It is safe for concurrent use.
type Store struct {
	// Unfenced lets any writer append, to show that the failover check notices.
	Unfenced bool
	// Kept, if not empty, begins the ids of the matches whose journals are never trimmed or freed.
	Kept string

	bus *bus.Bus
}

// Open creates the streams if they are missing.
func Open(ctx context.Context, connection *bus.Bus) (*Store, error) {
	streams, err := jetstream.New(connection.Conn())
	if err != nil {
		return nil, err
	}
	subjects := map[string]string{blobStream: "blob.>"}
	for shard := range shards {
		subjects[streamName(shard)] = fmt.Sprintf("journal.%d.*", shard)
	}
	for name, subject := range subjects {
		config := jetstream.StreamConfig{
			Name: name, Subjects: []string{subject}, Storage: jetstream.FileStorage,
			Replicas: connection.Replicas(), AllowDirect: true,
		}
		err := retry(ctx, func(ctx context.Context) error {
			_, err := streams.Stream(ctx, name)
			if errors.Is(err, jetstream.ErrStreamNotFound) {
				_, err = streams.CreateStream(ctx, config)
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("opening the journal: %w", err)
		}
	}
	return &Store{bus: connection}, nil
}

func streamName(shard int) string { return fmt.Sprintf("REJEU_JOURNAL_%d", shard) }

// Journal is that of one match.
type Journal struct {
	*Store
	match, stream, subject string
}

// Of gives a match's journal, whether or not it has entries.
func (s *Store) Of(match string) *Journal {
	shard := int(xxhash.Sum64String(match) % shards)
	return &Journal{Store: s, match: match, stream: streamName(shard), subject: fmt.Sprintf("journal.%d.%s", shard, match)}
}

// Append stores an entry right after the one whose Sequence it carries, 0 for the first, and gives
// it back with its own. After any error but ErrFenced, it may or may not have been stored.
func (j *Journal) Append(ctx context.Context, entry Entry) (Entry, error) {
	entry.Previous = entry.Sequence
	message := &nats.Msg{Subject: j.subject, Data: entry.encode()}
	if !j.Unfenced {
		message.Header = nats.Header{jetstream.ExpectedLastSubjSeqHeader: {fmt.Sprint(entry.Previous)}}
	}
	err := retry(ctx, func(ctx context.Context) (err error) {
		entry.Sequence, err = j.publish(ctx, message)
		if !hasCode(err, jetstream.JSErrCodeStreamWrongLastSequence) {
			return err
		}
		// What is in the way may be this very entry, stored by an attempt that timed out.
		last, readErr := j.lastMessage(ctx)
		switch {
		case readErr != nil:
			return readErr
		case last.Sequence == entry.Previous:
			return err
		case !bytes.Equal(last.Data, message.Data):
			return ErrFenced
		}
		entry.Sequence = last.Sequence
		return nil
	})
	return entry, err
}

// Last gives the latest entry, as the stream's leader knows it.
func (j *Journal) Last(ctx context.Context) (entry Entry, err error) {
	err = retry(ctx, func(ctx context.Context) error {
		last, err := j.lastMessage(ctx)
		if err == nil {
			entry, err = Decode(last.Sequence, last.Data)
		}
		return err
	})
	return entry, err
}

// Since gives the entries that follow the snapshot which last names, up to and including last.
func (j *Journal) Since(ctx context.Context, last Entry) ([]Entry, error) {
	var entries []Entry
	reached := last.Base
	for reached < last.Sequence {
		err := retry(ctx, func(ctx context.Context) error {
			return j.scan(ctx, j.stream, j.subject, reached+1, scanBatch, func(message storedMessage) error {
				if reached == last.Sequence {
					return nil
				}
				entry, err := Decode(message.Sequence, message.Data)
				if err == nil && entry.Previous != reached && !j.Unfenced {
					err = fmt.Errorf("%w: entry %d is missing", ErrDamaged, entry.Previous)
				}
				if err == nil {
					entries, reached = append(entries, entry), entry.Sequence
				}
				return err
			})
		})
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// Leader names the server of a cluster that takes a journal's writes.
func (j *Journal) Leader(ctx context.Context) (name string, err error) {
	err = retry(ctx, func(ctx context.Context) error {
		answer, err := j.request(ctx, &nats.Msg{Subject: "$JS.API.STREAM.INFO." + j.stream})
		if name = answer.Cluster.Leader; err == nil && name == "" {
			err = errors.New("the stream has no leader")
		}
		return err
	})
	return name, err
}

func (j *Journal) kept() bool { return j.Kept != "" && strings.HasPrefix(j.match, j.Kept) }

// Trim frees the entries and snapshots that a stored entry has made useless.
func (j *Journal) Trim(ctx context.Context, last Entry) error {
	if j.kept() {
		return nil
	}
	if err := j.purge(ctx, j.stream, j.subject, last.Base+1); err != nil {
		return err
	}
	return j.purge(ctx, blobStream, j.blobSubject(SnapshotBlob), last.Snapshot.Parts[0])
}

// Free deletes all but the final entry, which stays to keep the fence up.
func (j *Journal) Free(ctx context.Context, final Entry) error {
	if j.kept() {
		return nil
	}
	if err := j.purge(ctx, j.stream, j.subject, final.Sequence); err != nil {
		return err
	}
	return j.purge(ctx, blobStream, j.blobSubject("*"), 0)
}

const (
	attemptTimeout = 1500 * time.Millisecond
	retryPause     = 100 * time.Millisecond
)

// retry repeats an attempt until it succeeds, fails for good, or ctx ends.
func retry(ctx context.Context, attempt func(context.Context) error) error {
	for {
		limited, cancel := context.WithTimeout(ctx, attemptTimeout)
		err := attempt(limited)
		cancel()
		if err == nil || Permanent(err) {
			return err
		}
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
			return fmt.Errorf("%w, after: %w", context.Cause(ctx), err)
		}
	}
}

// Permanent reports whether an error says something of the journal, and not of the way to it.
func Permanent(err error) bool {
	return errors.Is(err, ErrFenced) || errors.Is(err, ErrUnopened) || errors.Is(err, ErrDamaged) ||
		errors.Is(err, ErrNewer) || errors.Is(err, nats.ErrConnectionClosed) || errors.Is(err, nats.ErrMaxPayload)
}
