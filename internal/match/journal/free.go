package journal

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/rejeu/rejeu/internal/match/bus"
)

func (j *Journal) kept() bool { return j.Kept != "" && strings.HasPrefix(j.match, j.Kept) }

// ErrUnfinished is given by Prune.
var ErrUnfinished = errors.New("the match has not ended")

// TrimEntries frees the entries that a stored entry's snapshot includes.
func (j *Journal) TrimEntries(ctx context.Context, last Entry) error {
	return j.purge(ctx, j.stream, j.subject, last.Base+1)
}

// TrimSnapshots frees the snapshots before that of a stored entry.
func (j *Journal) TrimSnapshots(ctx context.Context, last Entry) error {
	return j.purge(ctx, bus.BlobStream, j.blobSubject(SnapshotBlob), last.Snapshot.Parts[0])
}

// Free deletes all but the final entry, which tells a late writer why it is refused.
func (j *Journal) Free(ctx context.Context, final Entry) error {
	if err := j.purge(ctx, j.stream, j.subject, final.Sequence); err != nil {
		return err
	}
	return j.purge(ctx, bus.BlobStream, j.blobSubject("*"), 0)
}

// Matches lists the matches that have an entry.
func (s *Store) Matches(ctx context.Context) (matches []string, err error) {
	streams, err := jetstream.New(s.bus.Conn())
	for shard := 0; err == nil && shard < bus.Shards; shard++ {
		var subjects []string
		subjects, err = listSubjects(ctx, streams, bus.JournalStream(shard))
		for _, subject := range subjects {
			if match := subject[strings.LastIndexByte(subject, '.')+1:]; match != bus.ProbeToken {
				matches = append(matches, match)
			}
		}
	}
	return matches, err
}

func listSubjects(ctx context.Context, streams jetstream.JetStream, name string) ([]string, error) {
	stream, err := streams.Stream(ctx, name)
	if err != nil {
		return nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(">"))
	if err != nil {
		return nil, err
	}
	return slices.Collect(maps.Keys(info.State.Subjects)), nil
}

// Prune deletes what Free left of a journal. It does nothing to one that was not freed, and gives
// ErrUnfinished if that one has not even ended.
//
// The fence holds without that entry: an owner's append names an earlier one, and an empty journal has
// none. Only a first entry can then be stored, and no hub places a match that is no longer live.
func (j *Journal) Prune(ctx context.Context) error {
	last, err := j.LastStored(ctx)
	switch {
	case errors.Is(err, ErrUnopened), errors.Is(err, ErrDamaged), j.kept():
		return nil
	case err != nil:
		return err
	case last.Status != Ended:
		return ErrUnfinished
	}
	if _, err := j.leaderMessage(ctx, bus.BlobStream, getRequest{LastFor: j.blobSubject("*")}); !errors.Is(err, errNoMessage) {
		return err
	}
	if err := j.ForgetReceipt(ctx); err != nil {
		return err
	}
	return j.purge(ctx, j.stream, j.subject, last.Sequence+1)
}
