package bus

import (
	"crypto/sha256"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/minio/highwayhash"

	"github.com/rejeu/rejeu/internal/base/must"
)

func FuzzReceipt(f *testing.F) {
	f.Add("k3v9", int64(1), int64(20), "k3v9 1 20 00000000\n")
	f.Fuzz(func(t *testing.T, match string, epoch, sequence int64, other string) {
		written := receipt{match, Position{epoch, sequence}}
		if read, ok := parseReceipt(string(written.line())); ok && read != written {
			t.Errorf("%v reads as %v", written, read)
		}
		if read, ok := parseReceipt(other); ok && string(read.line()) != other {
			t.Errorf("%q reads as %v", other, read)
		}
	})
}

// recordOf makes a record with no headers, for the block 1 of the stream S.
func recordOf(subject, data string) []byte {
	record := binary.LittleEndian.AppendUint32(nil, uint32(recordHead+len(subject)+len(data)+recordTail))
	record = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(record, 1), 2)
	key := sha256.Sum256([]byte("S-1"))
	checksum := must.Get(highwayhash.New64(key[:]))
	checksum.Write(slices.Concat(record[4:], []byte(subject+data)))
	return checksum.Sum(append(binary.LittleEndian.AppendUint16(record, uint16(len(subject))), subject+data...))
}

func FuzzNoDamageHidesARecord(f *testing.F) {
	record, folder := recordOf("journal.0.k3v9", "entry"), filepath.Join(f.TempDir(), "S", "msgs")
	must.Succeed(f, os.MkdirAll(folder, 0o700))
	f.Add(record[:30], record[1:])
	f.Add([]byte{}, []byte{0xff, 0xff, 0xff, 0xff})
	f.Fuzz(func(t *testing.T, before, after []byte) {
		path := filepath.Join(folder, "1.blk")
		must.Succeed(t, os.WriteFile(path, slices.Concat(before, record, after), 0o600))
		if !slices.ContainsFunc(must.Get(readBlock(path)).intact, func(found []byte) bool { return slices.Equal(found, record) }) {
			t.Error("the intact record was not found")
		}
	})
}
