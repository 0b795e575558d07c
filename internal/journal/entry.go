package journal

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/stored"
)

const entryVersion = 1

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
	// SetAside keeps crashing its nodes, and is kept for a bug report. Nothing follows it.
	SetAside
)

// Final reports whether no entry may follow.
func (s Status) Final() bool { return s >= Ended }

// Sequence places an entry in its stream. Those of one journal rise, with gaps.
type Sequence uint64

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
}

func (e *Entry) encode() []byte {
	const headerBytes = 128
	w := make(stored.Writer, 0, headerBytes+len(e.Body))
	w.Int(entryVersion)
	w.Uint(uint64(e.Previous))
	w.Int(int(e.Status))
	w.Int(e.Epoch)
	w.Text(e.Owner)
	w.Int(e.Attempts)
	writeTime(&w, e.Time)
	writeTime(&w, e.WakeAt)
	w.Int(int(e.Tick))
	w.Int(int(e.Mark))
	e.Setup.write(&w)
	e.Snapshot.write(&w)
	w.Uint(uint64(e.Base))
	w.Bytes(e.Body)
	return w
}

// Decode reads a stored entry.
func Decode(sequence Sequence, data []byte) (Entry, error) {
	r := stored.NewReader(data)
	if version := r.Uint(); version > entryVersion {
		return Entry{}, fmt.Errorf("%w: its format is %d, and this program reads up to %d", ErrNewer, version, entryVersion)
	}
	entry := Entry{
		Sequence: sequence, Previous: Sequence(r.Uint()),
		Status: Status(r.Int(int(SetAside))), Epoch: r.Int(math.MaxInt32), Owner: r.Text(), Attempts: r.Int(math.MaxInt32),
		Time: readTime(r), WakeAt: readTime(r),
		Tick: game.Tick(r.Int(math.MaxInt32)), Mark: game.Tick(r.Int(math.MaxInt32)),
		Setup: readBlob(r), Snapshot: readBlob(r), Base: Sequence(r.Uint()), Body: r.Bytes(),
	}
	if err := r.Close(); err != nil {
		return Entry{}, fmt.Errorf("%w: entry %d: %w", ErrDamaged, sequence, err)
	}
	return entry, nil
}

func writeTime(w *stored.Writer, moment time.Time) {
	if moment.IsZero() {
		w.Signed(0)
	} else {
		w.Signed(moment.UnixMilli())
	}
}

func readTime(r *stored.Reader) time.Time {
	if milliseconds := r.Signed(); milliseconds != 0 {
		return time.UnixMilli(milliseconds)
	}
	return time.Time{}
}
