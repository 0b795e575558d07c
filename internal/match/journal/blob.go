package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"
	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/match/bus"
)

const (
	// partBytes stays well under the 1 MiB that a NATS message may take.
	partBytes    = 512 << 10
	maxBlobBytes = 256 << 20
)

// BlobKind tells what a blob holds.
type BlobKind string

// The kinds of blob.
const (
	SetupBlob    BlobKind = "setup"
	SnapshotBlob BlobKind = "snapshot"
	// RestartBlob is the snapshot from which a restored or repaired journal starts again. It is never
	// trimmed, since the entries after it do not follow from the opening.
	RestartBlob BlobKind = "restart"
)

// Blob names immutable bytes. It counts only once an entry names it.
type Blob struct {
	Parts    []Sequence
	Checksum uint64
}

func (b *Blob) visit(c *codec.Codec) {
	codec.Slice(c, &b.Parts, maxBlobBytes/partBytes, func(part *Sequence) { codec.Int(c, part) })
	codec.Hash(c, &b.Checksum)
}

func (j *Journal) blobSubject(kind BlobKind) string { return "blob." + j.match + "." + string(kind) }

// Put compresses and stores bytes.
func (j *Journal) Put(ctx context.Context, kind BlobKind, data []byte) (Blob, error) {
	packed := compress.Quick(data)
	blob := Blob{Checksum: xxhash.Sum64(packed)}
	for part := range slices.Chunk(packed, partBytes) {
		// A retry may store a part twice. The spare copy is never named, and is freed with the rest.
		err := retry(ctx, func(ctx context.Context) error {
			sequence, err := j.publish(ctx, &nats.Msg{Subject: j.blobSubject(kind), Data: part})
			if err == nil {
				blob.Parts = append(blob.Parts, sequence)
			}
			return err
		})
		if err != nil {
			return Blob{}, err
		}
	}
	return blob, nil
}

// Get reads back what Put stored.
func (j *Journal) Get(ctx context.Context, blob Blob) ([]byte, error) {
	var packed []byte
	for _, sequence := range blob.Parts {
		err := retry(ctx, func(ctx context.Context) error {
			part, err := j.readPart(ctx, sequence)
			packed = append(packed, part...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if xxhash.Sum64(packed) != blob.Checksum {
		return nil, fmt.Errorf("%w: a blob has the wrong checksum", ErrDamaged)
	}
	data, err := compress.Expand(packed, maxBlobBytes)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return data, nil
}

// readPart asks any replica first. One that lacks the part may only be late, so the leader decides.
func (j *Journal) readPart(ctx context.Context, sequence Sequence) ([]byte, error) {
	var part []byte
	err := j.scan(ctx, bus.BlobStream, "", sequence, 0, func(message storedMessage) error {
		part = message.Data
		return nil
	})
	if !errors.Is(err, errNoMessage) {
		return part, err
	}
	message, err := j.leaderMessage(ctx, bus.BlobStream, getRequest{Sequence: sequence})
	if errors.Is(err, errNoMessage) {
		err = fmt.Errorf("%w: a blob is missing", ErrDamaged)
	}
	return message.Data, err
}
