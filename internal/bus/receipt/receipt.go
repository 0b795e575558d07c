// Package receipt remembers how far each journal has got, apart from the journals. A journal that has
// lost its end looks whole, and only its receipt shows that it is not.
package receipt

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

	"github.com/rejeu/rejeu/internal/bus/gather"
)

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

func parse(line string) (r receipt, ok bool) {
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

// Client reaches the keepers.
type Client struct {
	Conn *nats.Conn
	// Keepers is how many keep receipts on disk. With none, hubs keep them in memory, if any runs.
	Keepers int
}

// Note tells every keeper, and returns once one has it on disk.
func (c Client) Note(ctx context.Context, match string, position Position) error {
	line := receipt{match, position}.line()
	if c.Keepers == 0 {
		return c.Conn.Publish(noteSubject, line)
	}
	if _, err := c.Conn.RequestWithContext(ctx, noteSubject, line); err != nil {
		return fmt.Errorf("storing a receipt: %w", err)
	}
	return nil
}

// Forget drops a match's receipt.
func (c Client) Forget(ctx context.Context, match string) error {
	return c.Note(ctx, match, Position{})
}

// Highest gives the furthest position that a majority of the keepers knows of, or those that answer.
func (c Client) Highest(ctx context.Context, match string) (highest Position, err error) {
	enough, wait := c.Keepers/2+1, 250*time.Millisecond
	if c.Keepers == 0 {
		enough, wait = math.MaxInt, 20*time.Millisecond
	}
	lines, err := gather.Replies(ctx, c.Conn, askSubject, []byte(match), enough, wait)
	if c.Keepers == 0 && errors.Is(err, nats.ErrNoResponders) {
		return highest, nil
	} else if err != nil {
		return highest, fmt.Errorf("reading a receipt: %w", err)
	}
	for _, line := range lines {
		if known, ok := parse(line); ok && highest.Before(known.Position) {
			highest = known.Position
		}
	}
	return highest, nil
}
