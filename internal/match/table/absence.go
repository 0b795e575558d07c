package table

import (
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// active reports whether a person is here and has a side to command.
func (t *Table) active(seat *Seat) bool {
	return seat.Bot == "" && seat.Presence == protocol.Present && t.Playing(seat)
}

// missed reports whether a seat's absence leaves a side with no hand on it.
func (t *Table) missed(seat *Seat) bool {
	if seat.Presence != protocol.Absent || t.Policy == PlayOn {
		return false
	}
	return slices.ContainsFunc(seat.Commands, func(side game.Side) bool {
		return !slices.Contains(t.Eliminated, side) && !t.anyPerson(func(partner *Seat) bool {
			return partner.Presence == protocol.Present && slices.Contains(partner.Commands, side)
		})
	})
}

// deserted reports whether the match needs people and has none.
func (t *Table) deserted() bool { return t.anySeat(t.missed) && !t.anySeat(t.active) }

// held reports whether absence stops play.
func (t *Table) held() bool {
	if t.Policy == Forfeit {
		return t.deserted()
	}
	return t.anySeat(t.missed)
}

// counting reports whether the absences that the match misses are being counted.
func (t *Table) counting() bool {
	return t.Policy != Solo && !t.Over && !t.Suspended && t.Grace == 0 && !t.deserted()
}

func (t *Table) removalIn(seat *Seat) time.Duration {
	if t.Policy == Forfeit {
		return t.Delays.Forfeit - seat.Away
	}
	return t.Delays.Allowance - seat.Used
}

func (t *Table) voteOpen(seat *Seat) bool {
	return t.Policy == PauseAndVote && !t.Suspended && t.missed(seat) && seat.Away >= t.Delays.Vote
}

func (t *Table) votedOut(seat *Seat) bool {
	if len(seat.Votes) == 0 || t.Suspended {
		return false
	}
	for i := range t.Seats {
		if t.active(&t.Seats[i]) && !slices.Contains(seat.Votes, i) {
			return false
		}
	}
	return true
}

// change makes a visible change, then draws its consequences.
func (t *Table) change(mutate func()) {
	wasStopped := !t.Started || t.held() || t.Suspended
	mutate()
	t.Revision++
	t.removeOverdue()
	if !t.deserted() {
		t.Deserted = 0
	}
	// A match that never pauses does not wait for latecomers beyond the grace either.
	lateStart := t.Policy == Forfeit && t.Grace == 0 && !t.deserted()
	if !t.Started && (!t.anySeat(t.missed) || lateStart) {
		t.Started = true
		wasStopped = t.Policy != Solo
	}
	if wasStopped && t.RealTime && t.Started && !t.held() && !t.Paused && !t.Suspended {
		t.Countdown = t.Delays.Countdown
	}
}

func (t *Table) removeOverdue() {
	for i := 0; i < len(t.Seats); i++ {
		seat := &t.Seats[i]
		if !t.missed(seat) {
			seat.Votes = nil
			continue
		}
		seat.Votes = slices.DeleteFunc(seat.Votes, func(voter int) bool { return !t.active(&t.Seats[voter]) })
		if t.votedOut(seat) || (t.counting() && t.removalIn(seat) <= 0) {
			t.depart(seat, protocol.Removed)
			// Its sides may have passed to a seat that was already looked at.
			i = -1
		}
	}
}

// depart takes a seat out for good. Each of its sides stays with a partner, passes to its
// teammates, or forfeits.
func (t *Table) depart(seat *Seat, presence protocol.Presence) {
	sides := seat.Commands
	seat.Presence, seat.Commands, seat.Votes = presence, nil, nil
	for _, side := range sides {
		kept := t.anySeat(func(partner *Seat) bool { return slices.Contains(partner.Commands, side) })
		if !kept && !slices.Contains(t.Eliminated, side) && !t.bequeath(side, seat.Team) {
			t.effects.Forfeits = append(t.effects.Forfeits, side)
			t.Deciding = t.RealTime && !t.contested()
		}
	}
	if !t.anySeat(func(host *Seat) bool { return host.Host && !host.Gone() }) {
		t.Paused = false
	}
}

// contested reports whether two teams still play.
func (t *Table) contested() bool {
	return t.anySeat(func(one *Seat) bool {
		return t.Playing(one) && t.anySeat(func(other *Seat) bool { return other.Team != one.Team && t.Playing(other) })
	})
}

func (t *Table) bequeath(side game.Side, team int) (taken bool) {
	for i := range t.Seats {
		if heir := &t.Seats[i]; heir.Team == team && heir.Bot == "" && t.Playing(heir) {
			heir.Commands = append(heir.Commands, side)
			taken = true
		}
	}
	return taken
}
