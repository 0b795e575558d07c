package bus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// A receipt says how far a journal has got, and is kept apart from it. A journal that has lost its
// end looks whole, and only its receipt shows that it is not.

const (
	noteSubject = "receipt.note"
	askSubject  = "receipt.ask"
)

// Position places an entry in its journal. The zero value is no entry.
type Position struct{ Epoch, Sequence int64 }

// Before compares epochs first, since a stream that was lost starts its sequences again.
func (p Position) Before(other Position) bool {
	return cmp.Or(cmp.Compare(p.Epoch, other.Epoch), cmp.Compare(p.Sequence, other.Sequence)) < 0
}

// receipt is one match's position. The zero position cancels those before it.
type receipt struct {
	match string
	Position
}

// line is the form of a receipt in messages and in the file.
func (r receipt) line() []byte {
	text := fmt.Appendf(nil, "%s %d %d", r.match, r.Epoch, r.Sequence)
	return fmt.Appendf(text, " %08x\n", crc32.ChecksumIEEE(text))
}

func parseReceipt(line string) (r receipt, ok bool) {
	fields := strings.Fields(line)
	if len(fields) != 4 {
		return r, false
	}
	// A number that does not parse fails the comparison below.
	r.match = fields[0]
	r.Epoch, _ = strconv.ParseInt(fields[1], 10, 64)
	r.Sequence, _ = strconv.ParseInt(fields[2], 10, 64)
	return r, string(r.line()) == line
}

// Receipts reaches the keepers.
type Receipts struct {
	conn *nats.Conn
	// keepers is how many keep receipts on disk. With none, hubs keep them in memory, if any runs.
	keepers int
	batches *batches
}

// Note tells every keeper, and returns once one has it on disk.
func (c Receipts) Note(ctx context.Context, match string, position Position) error {
	return c.store(ctx, receipt{match, position}.line())
}

func (c Receipts) store(ctx context.Context, lines []byte) error {
	if c.keepers == 0 {
		return c.conn.Publish(noteSubject, lines)
	}
	if _, err := c.conn.RequestWithContext(ctx, noteSubject, lines); err != nil {
		return fmt.Errorf("storing a receipt: %w", err)
	}
	return nil
}

// Highest gives the furthest position that a majority of the keepers knows of, or those that answer.
func (c Receipts) Highest(ctx context.Context, match string) (highest Position, err error) {
	enough, wait := c.keepers/2+1, 250*time.Millisecond
	if c.keepers == 0 {
		enough, wait = math.MaxInt, 20*time.Millisecond
	}
	lines, err := gatherReplies(ctx, c.conn, askSubject, []byte(match), enough, wait)
	if c.keepers == 0 && errors.Is(err, nats.ErrNoResponders) {
		return highest, nil
	} else if err != nil {
		return highest, fmt.Errorf("reading a receipt: %w", err)
	}
	for _, line := range lines {
		if known, ok := parseReceipt(line); ok && highest.Before(known.Position) {
			highest = known.Position
		}
	}
	return highest, nil
}
