package journal

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/nats-io/nats.go"
)

// Remains are what can be proved of a damaged journal.
type Remains struct {
	// Contents lead to the latest moment that has no gap before it. Their Setup is nil if it is lost.
	// Their Snapshot is nil if the entries start from the match's opening, or if there are none.
	Contents
	// Reached is the last of those entries.
	Reached Entry
	// Whole is set when nothing that was acknowledged comes later.
	Whole bool
	// Next is the start of the entry that may follow: it has the Sequence to name, and an unused Epoch.
	Next Entry
}

// Salvage reads all that any copy has left of a journal. It fails while the bus may yet mend it.
func (j *Journal) Salvage(ctx context.Context) (Remains, error) {
	if err := j.bus.Inspect(ctx); err != nil {
		return Remains{}, err
	}
	promised, err := j.receipt(ctx)
	if err != nil {
		return Remains{}, err
	}
	last, err := j.LastStored(ctx)
	if err != nil && !errors.Is(err, ErrUnopened) && !errors.Is(err, ErrDamaged) {
		return Remains{}, err
	}
	entries, err := j.everyEntry(ctx)
	if err != nil {
		return Remains{}, err
	}
	if len(entries) > 0 && entries[len(entries)-1].Sequence > last.Sequence {
		return Remains{}, j.changeLeader(ctx, last)
	}
	remains, err := j.latestProvable(ctx, entries)
	remains.Whole = last.Sequence > 0 && remains.Reached.Sequence == last.Sequence && !remains.Reached.position().Before(promised)
	remains.Next = Entry{Sequence: last.Sequence, Base: last.Sequence, Epoch: max(last.Epoch, remains.Reached.Epoch, int(promised.Epoch)) + 1}
	return remains, err
}

// changeLeader deals with a leader that has less than another copy, unless the journal has only moved
// on. It always gives an error, to be tried again.
func (j *Journal) changeLeader(ctx context.Context, seen Entry) error {
	// Whatever fails here, the next attempt does again.
	last, _ := j.LastStored(ctx)
	if last.Sequence == seen.Sequence && j.bus.Replicas() > 1 {
		_, _ = j.request(ctx, &nats.Msg{Subject: "$JS.API.STREAM.LEADER.STEPDOWN." + j.stream})
	}
	return errors.New("the stream's leader was behind another copy")
}

// readings is how often a read is repeated. Each goes to a replica drawn at random.
func (j *Journal) readings() int {
	const toMeetEveryReplica = 20
	if j.bus.Replicas() == 1 {
		return 1
	}
	return toMeetEveryReplica
}

// Entries gives, in order, those that one reading finds, whether or not they follow each other.
func (j *Journal) Entries(ctx context.Context) (entries []Entry, err error) {
	for from, asked := Sequence(1), Sequence(0); from != asked; {
		asked = from
		err := retry(ctx, func(ctx context.Context) error {
			return j.readFrom(ctx, from, func(message storedMessage) error {
				from = message.Sequence + 1
				entry, err := Decode(message.Sequence, message.Data)
				if err == nil {
					entries = append(entries, entry)
				} else if errors.Is(err, ErrNewer) {
					return err
				}
				return nil
			})
		})
		if err != nil && !errors.Is(err, ErrDamaged) {
			return nil, err
		}
	}
	return entries, nil
}

// everyEntry gives, in order, those that any replica has.
func (j *Journal) everyEntry(ctx context.Context) ([]Entry, error) {
	found := map[Sequence]Entry{}
	for range j.readings() {
		entries, err := j.Entries(ctx)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			found[entry.Sequence] = entry
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Entry) int { return cmp.Compare(a.Sequence, b.Sequence) }), nil
}

// latestProvable tries each snapshot from the newest, and follows the entries after it up to a gap.
func (j *Journal) latestProvable(ctx context.Context, entries []Entry) (remains Remains, err error) {
	for i, naming := range slices.Backward(entries) {
		if i > 0 && entries[i-1].Base == naming.Base && entries[i-1].Snapshot.Checksum == naming.Snapshot.Checksum {
			continue
		}
		snapshot, err := j.anyCopy(ctx, naming.Snapshot)
		if err != nil {
			return Remains{}, err
		}
		if opening := naming.Previous == 0 && naming.Epoch == 0; snapshot != nil || opening {
			remains.Snapshot, remains.Entries = snapshot, chainAfter(naming.Base, entries)
			remains.Setup, err = j.anyCopy(ctx, naming.Setup)
			if len(remains.Entries) > 0 {
				remains.Reached = remains.Entries[len(remains.Entries)-1]
			}
			return remains, err
		}
	}
	return remains, nil
}

func chainAfter(reached Sequence, entries []Entry) (chain []Entry) {
	for _, entry := range entries {
		if entry.Previous == reached {
			chain, reached = append(chain, entry), entry.Sequence
		}
	}
	return chain
}

// anyCopy gives nil if no replica has the blob.
func (j *Journal) anyCopy(ctx context.Context, blob Blob) ([]byte, error) {
	for range j.readings() {
		if data, err := j.Get(ctx, blob); !errors.Is(err, ErrDamaged) {
			return data, err
		}
	}
	return nil, nil
}
