package replay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
)

const (
	// Extension ends the name of a replay file.
	Extension = ".rejeu"

	magic = "REJEU\x00"
	// A file without notes is still written in the first version, which earlier releases open.
	firstVersion, versionWithNotes = 1, 2
	preludeBytes                   = len(magic) + 2 + 4 + 8
)

// Why a replay is refused.
var (
	ErrNotReplay = errors.New("not a Rejeu replay")
	ErrTruncated = errors.New("the replay is truncated")
	ErrCorrupt   = errors.New("the replay is corrupt")
	ErrOversized = errors.New("the replay is oversized")
	ErrNewer     = errors.New("the replay is of a newer version")
	ErrMismatch  = errors.New("the replay does not match its simulation")
)

// Encode gives the bytes of a replay file.
func (r *Replay) Encode() ([]byte, error) {
	header, err := json.Marshal(r.Header)
	if err != nil {
		return nil, err
	}
	body, version := codec.Writer(nil), uint16(firstVersion)
	if len(r.Notes) > 0 {
		version = versionWithNotes
	}
	r.visit(body, &header, version)
	packed := compress.Tight(body.Bytes())

	file := binary.BigEndian.AppendUint16([]byte(magic), version)
	file = binary.BigEndian.AppendUint32(file, uint32(len(packed)))
	file = binary.BigEndian.AppendUint64(file, xxhash.Sum64(packed))
	return append(file, packed...), nil
}

// Decode reads a replay file that a stranger sent, in bounded time and memory. It simulates nothing.
func Decode(file []byte) (*Replay, error) {
	replay, err := decode(file, uploadMemory-2*len(file))
	if err == nil {
		err = replay.checkUpload()
	}
	if err != nil {
		return nil, err
	}
	return replay, nil
}

// DecodeStored is Decode without the further limits of an upload, so it opens all that a server has kept.
func DecodeStored(file []byte) (*Replay, error) { return decode(file, math.MaxInt32) }

// decode gives the unpacked body and its lists that many bytes to share.
func decode(file []byte, memory int) (*Replay, error) {
	packed, err := unwrap(file)
	if err != nil {
		return nil, err
	}
	limit := min(memory, maxBodyBytes)
	plain, err := compress.Expand(packed, limit)
	if errors.Is(err, compress.ErrTooLarge) {
		return nil, fmt.Errorf("%w: it unpacks to more than %d MiB", ErrOversized, limit>>20)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	var header []byte
	body, replay := codec.ReaderWithin(plain, memory-len(plain)), new(Replay)
	replay.visit(body, &header, versionOf(file))
	if err := body.Finish(); err != nil {
		return nil, fmt.Errorf("%w: its log: %w", cmp.Or(kindOf(err), ErrCorrupt), err)
	}
	if err := headerLimits.Unmarshal(header, &replay.Header); err != nil {
		return nil, fmt.Errorf("%w: its header cannot be read: %w", cmp.Or(kindOf(err), ErrCorrupt), err)
	}
	if err := replay.check(); err != nil {
		return nil, err
	}
	return replay, nil
}

// kindOf gives the refusal that a reader's error stands for, or nil.
func kindOf(err error) error {
	switch {
	case errors.Is(err, codec.ErrTooLarge), errors.Is(err, bounded.ErrTooLarge):
		return ErrOversized
	case errors.Is(err, bounded.ErrDoubledKey):
		return ErrCorrupt
	}
	return nil
}

func (r *Replay) visit(c *codec.Codec, header *[]byte, version uint16) {
	codec.Data(c, header)
	codec.Data(c, &r.Setup)
	r.Visit(c)
	if version >= versionWithNotes {
		r.visitNotes(c)
	}
}

func versionOf(file []byte) uint16 { return binary.BigEndian.Uint16(file[len(magic):]) }

func unwrap(file []byte) ([]byte, error) {
	switch {
	case len(file) == 0 || !bytes.HasPrefix([]byte(magic), file[:min(len(file), len(magic))]):
		return nil, ErrNotReplay
	case len(file) > MaxFileBytes:
		return nil, fmt.Errorf("%w: the limit is %d MiB", ErrOversized, MaxFileBytes>>20)
	case len(file) < preludeBytes:
		return nil, ErrTruncated
	}
	prelude, packed := file[len(magic):preludeBytes], file[preludeBytes:]
	found, length := versionOf(file), int64(binary.BigEndian.Uint32(prelude[2:]))
	switch {
	case found > versionWithNotes:
		return nil, fmt.Errorf("%w: its format is %d, and this program reads up to %d", ErrNewer, found, versionWithNotes)
	case int64(len(packed)) < length:
		return nil, fmt.Errorf("%w: %d bytes are missing", ErrTruncated, length-int64(len(packed)))
	case found == 0 || int64(len(packed)) > length || xxhash.Sum64(packed) != binary.BigEndian.Uint64(prelude[6:]):
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrCorrupt)
	}
	return packed, nil
}

// ReadFile decodes the replay at a path.
func ReadFile(path string) (*Replay, error) {
	file, err := bounded.ReadFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	replay, err := DecodeStored(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return replay, nil
}

// WriteFile stores the replay at a path.
func (r *Replay) WriteFile(path string) error {
	file, err := r.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o644)
}
