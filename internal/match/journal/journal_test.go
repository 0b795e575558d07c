package journal

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/bus/bustest"
)

func open(t *testing.T) *Journal {
	t.Helper()
	store := must.Get(Open(t.Context(), bustest.Start(t)))
	return store.Of("match")
}

func appendAfter(t *testing.T, j *Journal, last Entry, body string) Entry {
	t.Helper()
	last.Body = []byte(body)
	return must.Get(j.Append(t.Context(), last))
}

func TestADeposedWriterIsFencedEvenAfterTheJournalIsFreed(t *testing.T) {
	j := open(t)
	if _, err := j.Last(t.Context()); !errors.Is(err, ErrUnopened) {
		t.Fatalf("an empty journal gave %v", err)
	}
	old := appendAfter(t, j, Entry{Owner: "old"}, "first")
	final := appendAfter(t, j, old, "takeover")
	for _, stale := range []Entry{old, {}} {
		if _, err := j.Append(t.Context(), stale); !errors.Is(err, ErrFenced) {
			t.Errorf("a write after entry %d gave %v", stale.Sequence, err)
		}
		must.Succeed(t, j.Free(t.Context(), final))
	}
	if last, err := j.Last(t.Context()); err != nil || !reflect.DeepEqual(last, final) {
		t.Errorf("the last entry is %+v, %v", last, err)
	}
}

func TestPruningLeavesNothingAndKeepsTheFence(t *testing.T) {
	j, ctx := open(t), t.Context()
	snapshot, _ := j.Put(ctx, SnapshotBlob, []byte("state"))
	old := appendAfter(t, j, Entry{Status: Held, Epoch: 1, Snapshot: snapshot}, "first")
	if err := j.Prune(ctx); !errors.Is(err, ErrUnfinished) {
		t.Errorf("pruning a live journal gave %v", err)
	}
	final := old
	final.Status, final.Epoch = Ended, 2
	final = appendAfter(t, j, final, "")
	must.Succeed(t, j.Prune(ctx))
	if matches, _ := j.Matches(ctx); len(matches) != 1 {
		t.Fatal("a journal was pruned before it was freed")
	}
	must.Succeed(t, errors.Join(j.Free(ctx, final), j.Prune(ctx)))
	if _, err := j.Append(ctx, old); !Permanent(err) {
		t.Errorf("a deposed writer got %v", err)
	}
	matches, _ := j.Matches(ctx)
	if _, err := j.Last(ctx); !errors.Is(err, ErrUnopened) || len(matches) != 0 {
		t.Errorf("the journal gives %v, and the bus has %v", err, matches)
	}
}

func TestRepeatingAStoredAppendStoresItOnce(t *testing.T) {
	j := open(t)
	first := appendAfter(t, j, Entry{}, "first")
	once, twice := appendAfter(t, j, first, "second"), appendAfter(t, j, first, "second")
	if entries, err := j.Since(t.Context(), twice); once.Sequence != twice.Sequence || len(entries) != 2 {
		t.Errorf("stored at %d and %d, in %d entries: %v", once.Sequence, twice.Sequence, len(entries), err)
	}
}

func TestTrimmingKeepsWhatASuccessorNeeds(t *testing.T) {
	j, ctx := open(t), t.Context()
	large := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	stale, _ := j.Put(ctx, SnapshotBlob, []byte("stale"))
	last := appendAfter(t, j, appendAfter(t, j, Entry{Snapshot: stale}, "before"), "before")
	last.Base = last.Sequence
	last.Snapshot, _ = j.Put(ctx, SnapshotBlob, large)
	for range scanBatch + 1 {
		last = appendAfter(t, j, last, "after")
	}
	must.Succeed(t, errors.Join(j.TrimEntries(ctx, last), j.TrimSnapshots(ctx, last)))
	entries, err := j.Since(ctx, last)
	snapshot, getErr := j.Get(ctx, last.Snapshot)
	if len(entries) != scanBatch+1 || !bytes.Equal(snapshot, large) {
		t.Errorf("%d entries and %d bytes: %v, %v", len(entries), len(snapshot), err, getErr)
	}
	last.Base = 0
	_, err = j.Since(ctx, last)
	if _, getErr := j.Get(ctx, stale); !errors.Is(err, ErrDamaged) || !errors.Is(getErr, ErrDamaged) {
		t.Errorf("what was trimmed gave %v and %v", err, getErr)
	}
}

func TestANewerEntryIsRefusedByName(t *testing.T) {
	data := (&Entry{Refereed: true}).encode()
	data[0] += 2
	if _, err := Decode(1, data); !errors.Is(err, ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add((&Entry{Status: Held, Owner: "node", Time: time.UnixMilli(1e12), Setup: Blob{Parts: []Sequence{1, 2}}, Body: []byte("x")}).encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if entry, err := Decode(1, data); err == nil {
			if again, err := Decode(1, entry.encode()); err != nil || !bytes.Equal(again.encode(), entry.encode()) {
				t.Errorf("%+v came back as %+v, %v", entry, again, err)
			}
		}
	})
}
