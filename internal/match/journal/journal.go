// Package journal keeps each match's entries, setup and snapshots in JetStream.
//
// Every append names the entry that it expects to follow. That is the fence: once a new owner has
// written its takeover entry, nothing that the old one writes can be stored. An entry that says what
// happened also leaves a receipt, by which a journal that has lost its end is known. A call waits out
// an election or a lost connection for as long as its context allows.
package journal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/bus"
)

// Errors that no retry can mend.
var (
	ErrFenced   = errors.New("another writer has taken the journal")
	ErrUnopened = errors.New("the match has no journal")
	ErrDamaged  = errors.New("the journal is damaged")
)

// Store holds every journal. It is safe for concurrent use.
type Store struct {
	// Kept, if not empty, begins the ids of the matches whose journals are never trimmed or freed.
	Kept string

	bus *bus.Bus
}

// Open creates the streams if they are missing.
func Open(ctx context.Context, connection *bus.Bus) (*Store, error) {
	if err := retry(ctx, connection.OpenStreams); err != nil {
		return nil, fmt.Errorf("opening the journal: %w", err)
	}
	return &Store{bus: connection}, nil
}

// Journal is that of one match.
type Journal struct {
	*Store
	match, stream, subject string
}

// Of gives a match's journal, whether or not it has entries.
func (s *Store) Of(match string) *Journal {
	shard := int(xxhash.Sum64String(match) % bus.Shards)
	return &Journal{Store: s, match: match, stream: bus.JournalStream(shard), subject: fmt.Sprintf("journal.%d.%s", shard, match)}
}

// Append stores an entry right after the one whose Sequence it carries, 0 for the first, and gives
// it back with its own. After any error but ErrFenced, it may or may not have been stored.
func (j *Journal) Append(ctx context.Context, entry Entry) (Entry, error) {
	return j.append(ctx, entry, bus.Receipts.Note)
}

const (
	burstPeriod = 33 * time.Millisecond
	// UnhurriedWait is the most that AppendUnhurried adds to an append.
	UnhurriedWait = burstPeriod + bus.BatchWait
)

// AppendUnhurried is Append for a match that can wait for others. Entries cost far less in a burst
// than one by one, and their receipts share a sync.
func (j *Journal) AppendUnhurried(ctx context.Context, entry Entry) (Entry, error) {
	if err := clock.SleepToNext(ctx, burstPeriod); err != nil {
		return entry, err
	}
	return j.append(ctx, entry, bus.Receipts.NoteTogether)
}

func (j *Journal) append(ctx context.Context, entry Entry, note func(bus.Receipts, context.Context, string, bus.Position) error) (Entry, error) {
	entry.Previous = entry.Sequence
	message := &nats.Msg{Subject: j.subject, Data: entry.encode()}
	if !Unfenced || entry.Owner == "" {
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
	if err != nil || entry.Body == nil {
		return entry, err
	}
	return entry, retry(ctx, func(ctx context.Context) error { return note(j.bus.Receipts(), ctx, j.match, entry.position()) })
}

// Last gives the latest entry. It fails with ErrDamaged if a later one was acknowledged.
func (j *Journal) Last(ctx context.Context) (Entry, error) {
	// The receipt is read first, since an owner may be writing.
	promised, err := j.receipt(ctx)
	if err != nil {
		return Entry{}, err
	}
	last, err := j.LastStored(ctx)
	if (err == nil || errors.Is(err, ErrUnopened)) && last.position().Before(promised) && !Unfenced {
		return last, fmt.Errorf("%w: it ends at entry %d, and entry %d was acknowledged", ErrDamaged, last.Sequence, promised.Sequence)
	}
	return last, err
}

// LastStored gives the latest entry as the stream's leader knows it, whatever was lost. If that entry
// cannot be read, the error comes with its Sequence.
func (j *Journal) LastStored(ctx context.Context) (entry Entry, err error) {
	err = retry(ctx, func(ctx context.Context) error {
		last, err := j.lastMessage(ctx)
		if err == nil {
			entry, err = Decode(last.Sequence, last.Data)
		}
		entry.Sequence = last.Sequence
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
			return j.readFrom(ctx, reached+1, func(message storedMessage) error {
				if reached == last.Sequence {
					return nil
				}
				entry, err := Decode(message.Sequence, message.Data)
				if err == nil && entry.Previous != reached && !Unfenced {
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

// readFrom visits some entries from a sequence on. A replica that has none may only be late, so the leader decides.
func (j *Journal) readFrom(ctx context.Context, from Sequence, visit func(storedMessage) error) error {
	err := j.scan(ctx, j.stream, j.subject, from, scanBatch, visit)
	if !errors.Is(err, errNoMessage) {
		return err
	}
	message, err := j.leaderMessage(ctx, j.stream, getRequest{Sequence: from, NextFor: j.subject})
	if errors.Is(err, errNoMessage) {
		return fmt.Errorf("%w: no entry follows %d", ErrDamaged, from-1)
	} else if err != nil {
		return err
	}
	return visit(message)
}

// Leader names the server of a cluster that takes a journal's writes.
func (j *Journal) Leader(ctx context.Context) (name string, err error) {
	err = retry(ctx, func(ctx context.Context) error {
		answer, err := j.request(ctx, &nats.Msg{Subject: "$JS.API.STREAM.INFO." + j.stream})
		name = answer.Cluster.Leader
		if err == nil && name == "" {
			err = errors.New("the stream has no leader")
		}
		return err
	})
	return name, err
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
		if cause := clock.Sleep(ctx, retryPause); cause != nil {
			return fmt.Errorf("%w, after: %w", cause, err)
		}
	}
}

// Permanent reports whether an error says something of the journal, and not of the way to it.
func Permanent(err error) bool {
	return errors.Is(err, ErrFenced) || errors.Is(err, ErrUnopened) || errors.Is(err, ErrDamaged) ||
		errors.Is(err, ErrNewer) || errors.Is(err, bus.ErrUnsafeStream) || errors.Is(err, nats.ErrConnectionClosed) || errors.Is(err, nats.ErrMaxPayload)
}
