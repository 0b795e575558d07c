package node

import (
	"context"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/match/table"
)

const (
	// catchUpLimit is the longest delay that quick ticks make up for. A longer stall is just lost time.
	catchUpLimit = 250 * time.Millisecond
	// dearestEntry bounds what a player is charged for the wait for one entry, which may be a fault's.
	dearestEntry = 5 * time.Millisecond
)

// pace is when a match ticks, and on whose time.
type pace struct {
	// nextTick follows the match's speed, and nextAssured the game's own.
	nextTick, nextAssured time.Time
	shift                 shift
	// place is who holds the match's place among the assured, or nil if it has none.
	place   *spare.Player
	counted bool
	// addresses has the network address of each seat that has joined. The node's router writes it.
	addresses sync.Map
}

func (m *match) ticking() bool { return m.state.RealTime() && m.state.Table.Running() }

func (m *match) interval() time.Duration { return m.state.Table.Speed.Scale(m.state.Rules.Interval()) }

// needsSpare reports whether some of the match's ticks wait for a turn.
func (m *match) needsSpare() bool {
	return m.ticking() && (m.place == nil || m.state.Table.Speed > table.NormalSpeed)
}

// due reports whether it is time for a tick, and whether that tick may run without a turn.
func (m *match) due(now time.Time) (due, assured bool) {
	due = m.ticking() && !now.Before(m.nextTick)
	return due, due && (!m.needsSpare() || m.place != nil && !now.Before(m.nextAssured))
}

// noteAssured records that a tick begins without a turn.
func (m *match) noteAssured(now time.Time) {
	var late time.Duration
	// The lateness of a fast match tells nothing of the node, since its own work can delay it.
	if m.needsSpare() {
		m.nextAssured = following(m.nextAssured, now, m.state.Rules.Interval())
	} else {
		late = now.Sub(m.nextTick)
		m.node.metrics.lateness.Observe(late.Seconds())
	}
	m.node.Spare.Tick(late)
}

// tickOnSpare waits for a turn and ticks in it, unless the match must first do something else: an
// assured tick, a command or its chores.
func (m *match) tickOnSpare(ctx context.Context) wakeUp {
	turn, patience := m.node.Spare.Ask(m.payer()), choresPeriod
	if m.place != nil {
		patience = time.Until(m.nextAssured)
	}
	m.timer.Reset(patience)
	woken := m.sleep(ctx, m.inbox, turn.Ready())
	if woken.byTurn {
		turn.Run(func() { m.tick(ctx) })
	} else {
		turn.Cancel()
	}
	return woken
}

// tickIfDue runs the next tick if its time has come and the node can afford it.
func (m *match) tickIfDue(ctx context.Context, woken wakeUp) wakeUp {
	now := time.Now()
	switch due, assured := m.due(now); {
	case woken.leaving || woken.err != nil:
	case assured:
		m.noteAssured(now)
		m.tick(ctx)
	case due && woken.command == nil:
		return m.tickOnSpare(ctx)
	}
	return woken
}

// following gives the time of the tick after one that was due at a time and begins now.
func following(due, now time.Time, interval time.Duration) time.Time {
	if now.Sub(due) > catchUpLimit {
		due = now
	}
	return due.Add(interval)
}

// commitCharged is commit, with the entry counted against the payer if a turn has led to it.
func (m *match) commitCharged(ctx context.Context, woken wakeUp) error {
	began, before := time.Now(), m.last.Sequence
	err := m.commit(ctx)
	if woken.byTurn && m.last.Sequence != before {
		m.node.Spare.Charge(m.payer(), min(time.Since(began), dearestEntry))
	}
	return err
}
