package node

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/table"
)

const (
	// markLead is how far a match may run past its last entry.
	markLead = time.Second
	// A snapshot is taken once a successor would have this much to simulate, or to read. So it comes
	// often where ticks are dear, and costs the same share of a match's work everywhere.
	snapshotWork    = 30 * time.Millisecond
	snapshotEntries = 200
	// snapshotPause spares the disk when a match runs many times faster than its own pace.
	snapshotPause = 5 * time.Second
	// trimPause lets a few old snapshots be freed together, since each trim syncs the disk many times.
	trimPause = time.Minute
	// outageAfter is the wait for an entry that counts as a fault of the server.
	outageAfter = 2 * time.Second
	// wakeEarly lets a resting match be loaded by the time of its deadline.
	wakeEarly = 2 * time.Second
)

// writer is a match's side of its journal.
type writer struct {
	// last is the latest entry known to be stored.
	last journal.Entry
	// open is set from the first event of an entry until it is stored.
	open      bool
	openBytes int
	// outage is set when the time since the last entry must count against nobody.
	outage bool
	// revision is the table's at the last entry.
	revision int

	// saving gives the snapshot that is being stored, if one is.
	saving                chan savedSnapshot
	snapshotTime, trimmed time.Time
	unsaved               unsaved
}

// unsaved is what has happened since the last snapshot.
type unsaved struct {
	entries int
	work    time.Duration
}

type savedSnapshot struct {
	blob journal.Blob
	base journal.Sequence
	err  error
}

func (m *match) begin() {
	switch {
	case m.open:
	case m.outage:
		m.recoverFrom(table.Fault)
	default:
		m.open = true
		m.state.Begin(m.now(), false)
	}
}

// handle is for an event whose refusal concerns nobody.
func (m *match) handle(event table.Event) { _ = m.try(event) }

func (m *match) try(event table.Event) error {
	m.begin()
	m.openBytes += len(event.Data)
	return m.state.Handle(event)
}

// recoverFrom opens the first entry after an outage.
func (m *match) recoverFrom(kind table.Kind) {
	m.open, m.outage = true, false
	m.state.Begin(m.now(), true)
	m.fault(kind)
}

func (m *match) fault(kind table.Kind) {
	m.lastFault = m.now()
	m.handle(table.Event{Kind: kind})
}

// commit stores the open entry, or an empty one when the mark must move. No tick runs meanwhile.
func (m *match) commit(ctx context.Context) error {
	entry := m.last
	select {
	case saved := <-m.saving:
		m.saving = nil
		if saved.err == nil {
			entry.Snapshot, entry.Base = saved.blob, saved.base
			m.begin()
		}
	default:
	}
	if m.state.Table.Revision != m.revision || m.ticking() && m.state.Game.Tick() >= m.last.Mark {
		m.begin()
	}
	if !m.open {
		return nil
	}
	entry.Attempts, entry.Time, entry.Body = 0, m.state.Time, m.state.Seal()
	entry.Tick, entry.Mark = m.state.Game.Tick(), m.state.Game.Tick()
	entry.Refereed = m.state.Table.Rulings > 0
	if m.ticking() {
		entry.Mark += max(1, game.Tick(markLead/m.interval()))
	}
	// Orders wait for the next tick in any case. A change of the table is shown as soon as it is stored.
	unhurried := m.state.Table.Revision == m.revision && m.ticking() && !m.needsSpare() && time.Until(m.nextTick) > journal.UnhurriedWait*3/2
	m.open, m.openBytes, m.revision = false, 0, m.state.Table.Revision
	m.unsaved.entries++
	return m.append(ctx, entry, unhurried)
}

func (m *match) append(ctx context.Context, entry journal.Entry, unhurried bool) error {
	began, store := time.Now(), m.journal.Append
	if unhurried {
		store = m.journal.AppendUnhurried
	}
	entry, err := store(ctx, entry)
	if err != nil {
		return err
	}
	took := time.Since(began)
	m.node.metrics.appends.Observe(took.Seconds())
	m.outage = took > outageAfter
	if entry.Base != m.last.Base && !entry.Status.Final() && (entry.Status != journal.Held || began.Sub(m.trimmed) >= trimPause) {
		m.trimmed = began
		m.trim(entry)
	}
	m.last = entry
	return nil
}

// trim frees what an entry's snapshot replaces. The next trim makes up for one that failed.
func (m *match) trim(entry journal.Entry) {
	// A turn-based match has few entries, and they can rebuild it if its snapshot is damaged.
	keepEntries := !m.state.RealTime()
	m.node.running.Go(func() {
		const patience = 10 * time.Second
		ctx, cancel := context.WithTimeout(m.node.ctx, patience)
		defer cancel()
		if keepEntries || m.journal.TrimEntries(ctx, entry) == nil {
			_ = m.journal.TrimSnapshots(ctx, entry)
		}
	})
}

// saveIfDue stores a snapshot while play goes on. A later entry names it.
func (m *match) saveIfDue(ctx context.Context) {
	due := m.unsaved.work >= snapshotWork || m.unsaved.entries >= snapshotEntries
	if !due || m.saving != nil || time.Since(m.snapshotTime) < snapshotPause {
		return
	}
	snapshot, base, saving := m.state.Snapshot(), m.last.Sequence, make(chan savedSnapshot, 1)
	m.saving, m.snapshotTime, m.unsaved = saving, time.Now(), unsaved{}
	m.node.running.Go(func() {
		blob, err := m.journal.Put(ctx, journal.SnapshotBlob, snapshot)
		saving <- savedSnapshot{blob: blob, base: base, err: err}
	})
}

func (m *match) rest(ctx context.Context) error {
	m.handle(table.Event{Kind: table.Rest})
	if err := m.commit(ctx); err != nil {
		return err
	}
	return m.release(ctx, journal.Resting)
}

// release stores the present state, lowers the mark to it, and gives the match up.
func (m *match) release(ctx context.Context, status journal.Status) error {
	if m.state.Outcome() != nil {
		status = journal.Ended
	}
	blob, err := m.journal.Put(ctx, journal.SnapshotBlob, m.state.Snapshot())
	if err != nil {
		return err
	}
	entry := m.last
	entry.Status, entry.Snapshot, entry.Base, entry.Body = status, blob, m.last.Sequence, nil
	entry.Tick, entry.Mark = m.state.Game.Tick(), m.state.Game.Tick()
	if deadline := m.state.Table.Deadline(); status == journal.Resting && deadline != table.Never {
		entry.WakeAt = m.state.Time.Add(deadline - wakeEarly)
	}
	return m.append(ctx, entry, false)
}
