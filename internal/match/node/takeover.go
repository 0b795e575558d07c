package node

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/table"
)

const (
	// maxAttempts is how many takeovers may make no progress before a match is set aside.
	maxAttempts = 3
	// provenAfter is how long a match must play for a crash to count as a new one.
	provenAfter = 30 * time.Second
	// claimTimeout bounds how stale a suspicion can be when the takeover entry is stored.
	claimTimeout = 1500 * time.Millisecond
	// reattachTime is enough for hubs to bring their sockets to the heir of a match.
	reattachTime = 25 * time.Millisecond
)

// live takes the match over, plays it, and leaves its journal in order however that ends.
func (m *match) live(ctx context.Context) {
	began := time.Now()
	previous, err := m.claim(ctx)
	if err == nil && m.last.Status == journal.Held {
		attempts := m.last.Attempts
		err = parallel.Guard(func() error { return m.resume(ctx, previous, began) })
		if time.Since(began) > provenAfter {
			attempts = 0
		}
		m.stopAfter(ctx, err, attempts)
	}
	m.node.forget(m)
	switch {
	case err != nil:
		m.decide(link.Adoption{Problem: err.Error(), Damaged: errors.Is(err, journal.ErrDamaged)})
	default:
		m.decide(link.Adoption{Problem: "the match is over"})
	}
	// A match that is handed over is announced by its heir.
	if handedOver := err == nil && m.last.Status == journal.Offered; m.last.Sequence != 0 && !handedOver {
		m.node.Roster.Post.News(link.News{Match: m.id, Epoch: m.last.Epoch, Ended: m.last.Status.Final()})
	}
	close(m.done)
}

// claim writes the takeover entry, which fences the previous owner out, and gives the one before it.
func (m *match) claim(ctx context.Context) (journal.Entry, error) {
	self := m.node.Roster.Self
	const readTimeout = 10 * time.Second
	reading, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	last, err := m.journal.Last(reading)
	if err == nil && last.Status == journal.Held && m.node.Roster.SharesDoubt(last.Owner) && !m.node.Roster.Suspects(last.Owner) {
		m.anticipate(reading, last)
		last, err = m.journal.Last(reading)
	}
	switch {
	case err != nil:
		return last, err
	case last.Status.Final():
		return last, errors.New("the match is over")
	case last.Status == journal.Held && last.Owner != self && !m.node.Roster.SharesSuspicion(reading, last.Owner):
		return last, fmt.Errorf("node %s holds the match", last.Owner)
	}
	entry := last
	entry.Status, entry.Epoch, entry.Owner, entry.WakeAt, entry.Body = journal.Held, last.Epoch+1, self, time.Time{}, nil
	// Finding our own name means that an earlier claim was stored after it had timed out.
	if last.Status != journal.Held || last.Owner != self {
		entry.Attempts++
	}
	if entry.Attempts > maxAttempts {
		entry.Status = journal.SetAside
	}
	writing, cancel := context.WithTimeout(ctx, claimTimeout)
	defer cancel()
	if entry, err = m.journal.Append(writing, entry); err != nil {
		return last, err
	}
	m.last = entry
	if entry.Status == journal.SetAside {
		m.log.Error("the match keeps crashing, and is set aside with its journal", "tick", entry.Tick)
	}
	return last, nil
}

// anticipate loads a match while its owner's silence is too short to act on, and returns once that
// owner is suspected or heard again. It writes nothing.
func (m *match) anticipate(ctx context.Context, last journal.Entry) {
	ctx, stop := m.node.Roster.WhileDoubted(ctx, last.Owner)
	defer stop()
	// A failure comes again after the claim, which counts it.
	if parallel.Guard(func() error { return m.load(ctx, last) }) == nil {
		m.anticipated = &last
	}
	alive, stop := m.node.Roster.WhileAlive(ctx, last.Owner)
	defer stop()
	<-alive.Done()
}

func (m *match) resume(ctx context.Context, previous journal.Entry, began time.Time) error {
	if loaded := m.anticipated; loaded == nil || loaded.Epoch != previous.Epoch || loaded.Sequence != previous.Sequence {
		if err := m.load(ctx, m.last); err != nil {
			return err
		}
	}
	m.audience = newAudience(m.state)
	// Matches that move together must not save together, nor while the last of them are loading.
	const loading = 2 * time.Second
	m.snapshotTime = time.Now().Add(loading - rand.N(snapshotPause))
	interrupted := previous.Status != journal.Resting
	switch justStarted := time.Since(m.node.started) < m.state.Table.Delays.Grace; {
	case m.node.Alone && previous.Owner != m.last.Owner && previous.Epoch > 0 && (interrupted || justStarted):
		m.recoverFrom(table.Restart)
	case interrupted:
		m.recoverFrom(table.Fault)
	default:
		m.begin()
	}
	if err := m.commit(ctx); err != nil {
		return err
	}
	m.decide(link.Adoption{Epoch: m.last.Epoch})
	m.node.Roster.Post.News(link.News{Match: m.id, Node: m.last.Owner, Epoch: m.last.Epoch})
	took := time.Since(began)
	m.node.metrics.takeovers.Observe(took.Seconds())
	if interrupted {
		m.log.Info("match taken over", "from", previous.Owner, "epoch", m.last.Epoch, "tick", m.state.Game.Tick(), "took", took)
	}
	// The move has used up the wait for the next tick.
	if previous.Status == journal.Offered && m.ticking() {
		m.nextTick = time.Now().Add(min(reattachTime, m.interval()))
	}
	return m.play(ctx)
}

func (m *match) load(ctx context.Context, last journal.Entry) error {
	contents, err := m.journal.Read(ctx, last)
	if err != nil {
		return err
	}
	return m.node.heavily(ctx, func() (err error) {
		began := time.Now()
		m.state, err = hosted.CatchUp(m.node.Games, contents)
		m.unsaved = unsaved{entries: len(contents.Entries), work: time.Since(began)}
		return err
	})
}

// stopAfter deals with the error that ended play. After a crash the match is offered as its journal
// has it, since the state in memory cannot be trusted.
func (m *match) stopAfter(ctx context.Context, cause error, attempts int) {
	switch {
	case cause == nil || ctx.Err() != nil:
		return
	case errors.Is(cause, journal.ErrFenced) || errors.Is(cause, journal.ErrUnopened):
		m.node.metrics.fenced.Inc()
		m.log.Info("the match is no longer this node's", "epoch", m.last.Epoch)
		return
	// A hub repairs a damaged journal, or sets its match aside.
	case errors.Is(cause, journal.ErrDamaged) || errors.Is(cause, game.ErrNewer) || errors.Is(cause, hosted.ErrUnknownGame):
		attempts--
	default:
		m.node.metrics.crashes.Inc()
	}
	m.log.Error("match stopped", "tick", m.last.Tick, "attempts", attempts, "error", cause)
	entry := m.last
	entry.Status, entry.Attempts, entry.Body = journal.Offered, max(attempts, 0), nil
	if err := m.append(ctx, entry, false); err != nil {
		m.log.Warn("the stopped match could not be offered", "error", err)
	}
}
