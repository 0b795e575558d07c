package node

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
)

const (
	inboxLength = 1024
	// choresPeriod is how often a match that does not tick looks at its hubs and its clocks.
	choresPeriod = 500 * time.Millisecond
	// wakeMargin keeps in memory a match whose next deadline is near, which leaves the hubs time to
	// learn when to wake one that does rest.
	wakeMargin = 30 * time.Second
)

// match is a hosted match and all that surrounds it on a node. Once it lives, only its own goroutine
// touches it, except through inbox and leave.
type match struct {
	node    *Node
	id      string
	log     *slog.Logger
	journal *journal.Journal
	inbox   chan *link.Command
	// leave asks the match to give itself up, and done closes once it has stopped for any reason.
	leave, done chan struct{}

	decided  chan struct{}
	deciding sync.Once
	adoption link.Adoption

	state *hosted.State
	// anticipated is the entry up to which the state was loaded before the match was claimed, if it was.
	anticipated *journal.Entry
	writer
	audience
	bots botSeats
	pace

	timer *time.Timer
	// lastChores and lastAttended follow the machine's clock, and lastFault the table's.
	lastChores, lastAttended, lastFault time.Time
	departures                          int
	lastDepartures                      time.Time
	rulingAwaited                       bool
}

func newMatch(n *Node, id string) *match {
	return &match{
		node: n, id: id, log: n.Log.With("match", id), journal: n.Journals.Of(id),
		inbox: make(chan *link.Command, inboxLength), pace: pace{shift: n.rota.join()},
		leave: make(chan struct{}, 1), done: make(chan struct{}), decided: make(chan struct{}),
	}
}

// decide gives the answer to those who asked the node to hold the match. Only the first counts.
func (m *match) decide(adoption link.Adoption) {
	m.deciding.Do(func() {
		m.adoption = adoption
		close(m.decided)
	})
}

func (m *match) answer(request *nats.Msg) {
	<-m.decided
	m.adoption.Answer(m.node.Bus.Conn(), request)
}

func (m *match) giveUp(ctx context.Context) error {
	parallel.Offer(m.leave, struct{}{})
	select {
	case <-m.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// play is the life of a match between its takeover and its release.
func (m *match) play(ctx context.Context) error {
	m.timer = time.NewTimer(0)
	defer m.timer.Stop()
	defer m.leavePlace()
	m.lastAttended = time.Now()
	for m.state.Outcome() == nil {
		m.updatePlace()
		woken := m.tickIfDue(ctx, m.wait(ctx))
		if woken.err != nil {
			return woken.err
		}
		m.giveBotOrders()
		m.receive(woken.command)
		m.doChores(ctx)
		if err := m.commitCharged(ctx, woken); err != nil {
			return err
		}
		m.showViews()
		m.showTable()
		m.acknowledge()
		m.acknowledgeRuling()
		m.flush()
		switch {
		case m.state.Outcome() != nil:
		case m.idle(woken.leaving):
			return m.rest(ctx)
		case woken.leaving:
			return m.release(ctx, journal.Offered)
		default:
			m.reportDepartures()
			if !m.needsSpare() {
				m.prepareTick(ctx)
			}
		}
	}
	return m.release(ctx, journal.Ended)
}

// wakeUp is what ended a wait. With nothing set, it was the timer.
type wakeUp struct {
	command         *link.Command
	leaving, byTurn bool
	err             error
}

// wait returns at the next tick or, in a match that does not tick, at the next thing to do. A
// ticking match lets commands pile up, since their entry waits for the tick anyway, unless a player
// is on the way back.
func (m *match) wait(ctx context.Context) wakeUp {
	inbox := m.inbox
	switch {
	case m.ticking():
		if m.nextTick.IsZero() {
			m.nextTick = time.Now().Add(m.interval())
		}
		if !m.anyUnreached() {
			inbox = nil
		}
		m.timer.Reset(time.Until(m.nextTick))
	case m.bots.waiting() && m.state.Table.Running():
		m.timer.Reset(0)
	default:
		m.nextTick = time.Time{}
		m.timer.Reset(min(choresPeriod, m.untilDeadline()))
	}
	return m.sleep(ctx, inbox, nil)
}

func (m *match) sleep(ctx context.Context, inbox <-chan *link.Command, turn <-chan struct{}) (woken wakeUp) {
	select {
	case <-m.timer.C:
	case <-turn:
		woken.byTurn = true
	case woken.command = <-inbox:
	case <-m.leave:
		woken.leaving = true
	case <-ctx.Done():
		woken.err = ctx.Err()
	}
	return woken
}

// prepareTick is the work between two ticks. No entry may be open.
func (m *match) prepareTick(ctx context.Context) {
	m.saveIfDue(ctx)
	m.thinkBots()
}

// tick includes the work before it in a match that needs spare time, so that one turn covers both.
func (m *match) tick(ctx context.Context) {
	if m.needsSpare() {
		m.prepareTick(ctx)
	}
	now := time.Now()
	m.nextTick = m.shift.nearest(following(m.nextTick, now, m.interval()), m.interval())
	m.state.Step()
	m.unsaved.work += time.Since(now)
	m.showRefusals()
	m.showViews()
	m.flush()
}

// now is the table's time, as exact as a journal keeps it.
func (m *match) now() time.Time { return time.UnixMilli(m.node.Clock.Now().UnixMilli()) }

func (m *match) untilDeadline() time.Duration {
	deadline := m.state.Table.Deadline()
	if deadline == table.Never {
		return table.Never
	}
	return deadline - m.now().Sub(m.state.Time)
}

func (m *match) doChores(ctx context.Context) {
	// A player cannot sign in again while the hubs have no database.
	if seats := m.state.Table; seats.Missing() && m.now().Sub(m.lastFault) > seats.Delays.Grace/2 && m.node.Roster.Troubled() {
		m.outage = true
	}
	// A successor forgives the time since the last entry, so a running allowance is journaled as it goes.
	if m.outage || m.untilDeadline() <= 0 || m.state.Table.Charging() && m.now().Sub(m.state.Time) >= time.Second {
		m.begin()
	}
	m.followSpectators(ctx)
	now := time.Now()
	if now.Sub(m.lastChores) < choresPeriod/2 {
		return
	}
	m.lastChores = now
	m.forgetLostHubs()
	m.dropUnreached()
	m.keepAlive(now)
	if len(m.viewers) > 0 || m.ticking() {
		m.lastAttended = now
	}
}

// dropUnreached gives up on the players that no hub has brought back since a fault.
func (m *match) dropUnreached() {
	seats := m.state.Table
	if m.now().Sub(m.lastFault) < seats.Delays.Grace {
		return
	}
	for seat := range seats.Seats {
		if m.unreached(seat) {
			m.handle(table.Event{Kind: table.Drop, Seat: seat})
		}
	}
}

func (m *match) unreached(index int) bool {
	seat := &m.state.Table.Seats[index]
	return seat.Bot == "" && seat.Presence == protocol.Present && m.seated[index] == nil
}

func (m *match) anyUnreached() bool {
	for seat := range m.state.Table.Seats {
		if m.unreached(seat) {
			return true
		}
	}
	return false
}

// idle reports whether the match can do without an owner.
func (m *match) idle(leaving bool) bool {
	if len(m.viewers) > 0 || m.anyUnreached() || m.ticking() || m.bots.waiting() && m.state.Table.Running() {
		return false
	}
	return (leaving || time.Since(m.lastAttended) >= m.node.restAfter()) && m.untilDeadline() > wakeMargin
}

// reportDepartures lets the hubs release the people who are out while the others play on.
func (m *match) reportDepartures() {
	var out []link.Departure
	seats := m.state.Table
	for i := range seats.Seats {
		if seat := &seats.Seats[i]; seat.Bot == "" && !seats.Playing(seat) {
			out = append(out, link.Departure{Seat: i, Left: seat.Gone()})
		}
	}
	// News can be lost, so it is repeated.
	const repeatAfter = 10 * time.Second
	if len(out) > m.departures || len(out) > 0 && m.now().Sub(m.lastDepartures) >= repeatAfter {
		m.departures, m.lastDepartures = len(out), m.now()
		m.node.Roster.Post.News(link.News{Match: m.id, Node: m.last.Owner, Epoch: m.last.Epoch, Out: out})
	}
}
