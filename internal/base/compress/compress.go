// Package compress packs snapshots and replays with Zstandard, and unpacks them within a limit.
package compress

import (
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/rejeu/rejeu/internal/base/must"
)

// ErrTooLarge is given for bytes that unpack to more than the reader's limit.
var ErrTooLarge = errors.New("it unpacks past the limit")

// Coders are pooled, not kept, so that an idle server gives their tables back.
var (
	quickEncoders = encoders(zstd.SpeedFastest)
	tightEncoders = encoders(zstd.SpeedBetterCompression)
	decoders      = sync.Pool{New: func() any {
		return must.Get(zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true)))
	}}
)

func encoders(level zstd.EncoderLevel) *sync.Pool {
	return &sync.Pool{New: func() any {
		return must.Get(zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1),
			zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true), zstd.WithSingleSegment(true), zstd.WithZeroFrames(true)))
	}}
}

// Quick is for what is soon replaced.
func Quick(plain []byte) []byte { return pack(quickEncoders, plain) }

// Tight is for what is kept. The level above it saves 2 % of a replay, for six times the work.
func Tight(plain []byte) []byte { return pack(tightEncoders, plain) }

func pack(pool *sync.Pool, plain []byte) []byte {
	encoder, _ := pool.Get().(*zstd.Encoder)
	defer pool.Put(encoder)
	return encoder.EncodeAll(plain, nil)
}

// Expand unpacks one frame of at most limit bytes. It allocates by the size that the frame states,
// whatever window it asks for.
func Expand(packed []byte, limit int) ([]byte, error) {
	var header zstd.Header
	if err := header.Decode(packed); err != nil {
		return nil, err
	}
	if !header.HasFCS {
		return nil, errors.New("its size is not stated")
	}
	if header.FrameContentSize > uint64(limit) {
		return nil, ErrTooLarge
	}
	if err := checkFrame(packed, header); err != nil {
		return nil, err
	}
	decoder, _ := decoders.Get().(*zstd.Decoder)
	defer decoders.Put(decoder)
	room := header.FrameContentSize
	if room > 8*maxBlockBytes {
		// The decoder sees that a frame outgrows its size only after the block that does, which would copy all.
		room += 2 * maxBlockBytes
	}
	return decoder.DecodeAll(packed, make([]byte, 0, room))
}
