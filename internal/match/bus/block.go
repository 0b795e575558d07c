package bus

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/minio/highwayhash"
)

// NATS keeps messages in files of records, called blocks. It cuts a block at its first damaged record,
// and so destroys the intact ones after it, which belong to any match. This file reads a block first.
//
// A record is its length (4 bytes, little-endian; the top bit says that it has headers), a sequence
// and a time (16), the subject's length (2), the subject, the headers' length (4) if any, the headers
// and the data, then a HighwayHash (8) of all but the three lengths.
const (
	recordHead, recordTail = 22, 8
	hasHeaders             = 1 << 31
	// longestRecord is above any message, or batch of them in a Raft log.
	longestRecord = 32 << 20
)

// block is what a reading of one file found.
type block struct {
	path string
	// intact holds the records whose checksum is right, in order.
	intact [][]byte
	// lostBytes counts the rest. Unless holed is set, they all follow the last intact record.
	lostBytes int
	holed     bool
}

// damagedBlocks reads every block under a folder.
func damagedBlocks(folder string) (damaged []block, err error) {
	err = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		var found block
		if err == nil && filepath.Ext(path) == ".blk" {
			found, err = readBlock(path)
		}
		if found.lostBytes > 0 {
			damaged = append(damaged, found)
		}
		// A running server deletes the blocks that it has emptied.
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	return damaged, err
}

// readBlock takes the path STREAM/msgs/NUMBER.blk, whose two names are the key of the checksums.
func readBlock(path string) (block, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return block{}, err
	}
	stream := filepath.Base(filepath.Dir(filepath.Dir(path)))
	key := sha256.Sum256([]byte(stream + "-" + strings.TrimSuffix(filepath.Base(path), ".blk")))
	checksum, err := highwayhash.New64(key[:])
	if err != nil {
		return block{}, err
	}
	found := block{path: path}
	for len(data) > 0 {
		length := intactLength(data, checksum)
		if length == 0 {
			found.holed = found.holed || found.lostBytes == 0 && !incomplete(data)
			found.lostBytes, data = found.lostBytes+1, data[1:]
			continue
		}
		found.holed = found.lostBytes > 0
		found.intact, data = append(found.intact, data[:length]), data[length:]
	}
	return found, nil
}

func statedLength(data []byte) int { return int(binary.LittleEndian.Uint32(data) &^ hasHeaders) }

// incomplete reports whether data may be a record that is still being written.
func incomplete(data []byte) bool { return len(data) < recordHead || statedLength(data) > len(data) }

// intactLength gives the length of the record that data begins with, or 0 if it is not a right one.
func intactLength(data []byte, checksum hash.Hash) int {
	if incomplete(data) {
		return 0
	}
	length, subjectEnd := statedLength(data), recordHead+int(binary.LittleEndian.Uint16(data[recordHead-2:]))
	// A sequence is far under 2^48, but for two flags. Asking so spares most checksums in a damaged stretch.
	plausible := binary.LittleEndian.Uint16(data[10:])&0x3fff == 0
	if !plausible || length > longestRecord || length < subjectEnd+recordTail {
		return 0
	}
	content := data[subjectEnd : length-recordTail]
	if binary.LittleEndian.Uint32(data)&hasHeaders != 0 {
		if len(content) < 4 {
			return 0
		}
		const headersEnd = "\r\n\r\n"
		stated := binary.LittleEndian.Uint32(content)
		content = content[4:]
		if int64(stated) != int64(bytes.Index(content, []byte(headersEnd))+len(headersEnd)) {
			return 0
		}
	}
	checksum.Reset()
	checksum.Write(data[4 : recordHead-2])
	checksum.Write(data[recordHead:subjectEnd])
	checksum.Write(content)
	if !bytes.Equal(checksum.Sum(nil), data[length-recordTail:length]) {
		return 0
	}
	return length
}

// mend leaves a block with its intact records alone, and has NATS index its stream again.
func (b block) mend() error {
	if err := os.Remove(filepath.Join(filepath.Dir(b.path), "index.db")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return replaceFile(b.path, slices.Concat(b.intact...))
}
