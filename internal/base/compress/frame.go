package compress

import (
	"errors"

	"github.com/klauspost/compress/zstd"
)

const (
	blockHeaderBytes = 3
	checksumBytes    = 4
	maxBlockBytes    = 128 << 10
	repeatedByte     = 1 // the kind of block that holds one byte, whatever size it states

	// Encoders write blocks of about 128 KiB. Each block may bring new tables, which take the decoder
	// microseconds to build, so a million tiny ones would take seconds.
	spareBlocks   = 1024
	bytesPerBlock = 4 << 10
)

var errCutShort = errors.New("its frame is cut short")

// checkFrame makes sure that the bytes are one frame, in a sensible number of blocks. The decoder
// would go on into a second frame, whose size the header does not cover.
func checkFrame(packed []byte, header zstd.Header) error {
	rest := packed[header.HeaderSize:]
	for blocks, last := uint64(0), false; !last; blocks++ {
		if blocks > spareBlocks+header.FrameContentSize/bytesPerBlock {
			return errors.New("its frame is cut into too many blocks")
		}
		if len(rest) < blockHeaderBytes {
			return errCutShort
		}
		bits := int(rest[0]) | int(rest[1])<<8 | int(rest[2])<<16
		size := bits >> 3
		if bits>>1&3 == repeatedByte {
			size = 1
		}
		if len(rest) < blockHeaderBytes+size {
			return errCutShort
		}
		rest, last = rest[blockHeaderBytes+size:], bits&1 != 0
	}
	if header.HasCheckSum {
		rest = rest[min(len(rest), checksumBytes):]
	}
	if len(rest) > 0 {
		return errors.New("bytes follow its frame")
	}
	return nil
}
