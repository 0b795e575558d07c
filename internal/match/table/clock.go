package table

import (
	"math"
	"time"

	"github.com/rejeu/rejeu/internal/match/protocol"
)

// Never is the deadline of a table that waits for nothing.
const Never = time.Duration(math.MaxInt64)

// Deadline is how much time must pass before the table changes by itself.
func (t *Table) Deadline() time.Duration {
	next := Never
	status := t.Status()
	switch {
	case status == protocol.StatusOver || t.Suspended:
		return Never
	case status == protocol.StatusCountdown:
		next = t.Countdown
	case status == protocol.StatusRunning && t.Turn != nil:
		next = t.Turn.Left
	case status == protocol.StatusPaused && t.Policy != Solo && t.PausedFor < LongestPause:
		next = LongestPause - t.PausedFor
	}
	if t.Policy == Solo {
		return next
	}
	if t.deserted() {
		return min(next, t.Delays.Void-t.Deserted)
	}
	for i := range t.Seats {
		switch seat := &t.Seats[i]; {
		case !t.missed(seat):
		case t.Grace > 0:
			next = min(next, t.Grace)
		case t.counting():
			next = min(next, t.removalIn(seat))
		}
	}
	return next
}

// Advance lets time pass. It stops at the end of a turn: the next one begins when the game says
// so, with all its time, however late the table was woken.
func (t *Table) Advance(elapsed time.Duration) {
	for !t.Over {
		deadline := max(t.Deadline(), 0)
		if elapsed < deadline {
			t.count(elapsed)
			return
		}
		elapsed -= deadline
		t.count(deadline)
		t.change(func() {})
		if t.Policy != Solo && t.deserted() && t.Deserted >= t.Delays.Void {
			t.effects.Void = true
			t.End()
		}
		if t.Turn != nil && t.Turn.Left <= 0 {
			t.effects.TurnExpired, t.Turn = true, nil
			return
		}
	}
}

// Outage lets time pass while the server was down. It counts against no absent player. A turn
// keeps the deadline that people were shown, but does not end: the fault that follows extends it.
func (t *Table) Outage(elapsed time.Duration) {
	if t.Turn != nil && t.Running() {
		t.Turn.Left = max(t.Turn.Left-elapsed, time.Millisecond)
	}
}

// Missing reports whether the match awaits someone whom it may remove.
func (t *Table) Missing() bool { return t.Policy != Solo && t.anySeat(t.missed) }

// Charging reports whether an absent player's time is running out.
func (t *Table) Charging() bool { return t.counting() && t.anySeat(t.missed) }

// count runs every clock by a time in which none passes its end.
func (t *Table) count(elapsed time.Duration) {
	if t.Suspended {
		return
	}
	switch status := t.Status(); {
	case status == protocol.StatusCountdown:
		t.Countdown -= elapsed
	case status == protocol.StatusRunning && t.Turn != nil:
		t.Turn.Left -= elapsed
	case status == protocol.StatusPaused:
		t.PausedFor += elapsed
	}
	if t.deserted() {
		t.Deserted += elapsed
	}
	if t.counting() {
		for i := range t.Seats {
			if seat := &t.Seats[i]; t.missed(seat) {
				seat.Away += elapsed
				seat.Used += elapsed
			}
		}
	}
	t.Grace = max(t.Grace-elapsed, 0)
}
