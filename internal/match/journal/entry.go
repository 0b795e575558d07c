package journal

import (
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/match/bus"
)

// A journal has the later version from its first ruling on, so that during an upgrade the older nodes
// refuse those matches alone.
const plainVersion, entryVersion = 1, 2

// ErrNewer is given for an entry that a later release wrote.
var ErrNewer = errors.New("the journal is of a newer version")

// Status is who may write the next entry.
type Status int

// The statuses. Their numbers are stored.
const (
	// Resting has no owner and needs none before WakeAt.
	Resting Status = iota
	// Held belongs to Owner for as long as that node lives.
	Held
	// Offered was given up in mid-play, for any node to take at once.
	Offered
	// Ended names the last snapshot. Nothing follows it.
	Ended
	// SetAside keeps crashing its nodes or, with no Attempts, is damaged. It is kept for a bug report.
	// Nothing follows it.
	SetAside
)

// Final reports whether no entry may follow.
func (s Status) Final() bool { return s >= Ended }

// Sequence places an entry in its stream. Those of one journal rise, with gaps.
type Sequence int64

// Entry is one record of a journal. Each repeats all that a successor needs to start from it.
type Entry struct {
	// Sequence is set once the entry is stored, and Previous is that of the entry before.
	Sequence, Previous Sequence

	Status Status
	// Epoch rises at each takeover, and Owner is the node that made it.
	Epoch int
	Owner string
	// Attempts counts the takeovers since the match last made progress.
	Attempts int

	// Time is the table's, and WakeAt is when a resting match next has something to do, if ever.
	Time, WakeAt time.Time
	// Tick is where the match stood. Nobody has seen a tick past Mark.
	Tick, Mark game.Tick

	Setup Blob
	// Snapshot holds the effect of every entry up to Base.
	Snapshot Blob
	Base     Sequence

	// Body is what happened. It is empty in an entry that only changes the owner.
	Body []byte
	// Refereed is set once the match has had a ruling.
	Refereed bool `json:",omitempty"`
}

// Damaged reports whether the entry sets its match aside for damage, and not for crashes.
func (e *Entry) Damaged() bool { return e.Status == SetAside && e.Attempts == 0 }

func (e *Entry) position() bus.Position {
	return bus.Position{Epoch: int64(e.Epoch), Sequence: int64(e.Sequence)}
}

// visit follows the version.
func (e *Entry) visit(c *codec.Codec) {
	codec.Between(c, &e.Status, Resting, SetAside)
	codec.Ints(c, &e.Previous, &e.Base)
	codec.Ints(c, &e.Epoch, &e.Attempts)
	codec.Text(c, &e.Owner)
	visitTime(c, &e.Time)
	visitTime(c, &e.WakeAt)
	codec.Ints(c, &e.Tick, &e.Mark)
	e.Setup.visit(c)
	e.Snapshot.visit(c)
	codec.Data(c, &e.Body)
}

func (e *Entry) encode() []byte {
	const headerBytes = 128
	c := codec.Writer(make([]byte, 0, headerBytes+len(e.Body)))
	version := plainVersion
	if e.Refereed {
		version = entryVersion
	}
	codec.Int(c, &version)
	e.visit(c)
	return c.Bytes()
}

// Decode reads a stored entry.
func Decode(sequence Sequence, data []byte) (Entry, error) {
	c, entry := codec.Reader(data), Entry{Sequence: sequence}
	var version int
	codec.Int(c, &version)
	if version > entryVersion {
		return Entry{}, fmt.Errorf("%w: its format is %d, and this program reads up to %d", ErrNewer, version, entryVersion)
	}
	entry.Refereed = version > plainVersion
	entry.visit(c)
	if err := c.Finish(); err != nil {
		return Entry{}, fmt.Errorf("%w: entry %d: %w", ErrDamaged, sequence, err)
	}
	return entry, nil
}

func visitTime(c *codec.Codec, moment *time.Time) {
	var milliseconds int64
	if !moment.IsZero() {
		milliseconds = moment.UnixMilli()
	}
	codec.Int(c, &milliseconds)
	if c.Reading() && milliseconds != 0 {
		*moment = time.UnixMilli(milliseconds)
	}
}
