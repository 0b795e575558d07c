package spare

import (
	"sync/atomic"
	"time"
)

// The parts are of all the process's processors.
const (
	// busyPart is all that other work should fill: matches grow dearer as they go, and ticks only
	// begin late once it is too late to refuse any.
	busyPart = 0.5
	// Turns may bring the whole process up to mostPart, and always get leastPart, so that they end.
	mostPart, leastPart = 0.9, 0.1
	// Late ticks tell of the rest: a slow journal, or other programs on the same processors.
	lateTick    = 15 * time.Millisecond
	latePercent = 5
	// period is how often the allowance is set.
	period = 250 * time.Millisecond
	// savedFor is how long an allowance that is not used builds up, and owedFor the longest
	// that long turns are made up for.
	savedFor, owedFor = 20 * time.Millisecond, 5 * time.Second
)

// Usage is what a process has done up to a time.
type Usage struct {
	At time.Time
	// Spare is the processor time of turns, and Other the rest of the process's.
	Spare, Other     time.Duration
	Ticks, LateTicks int64
}

// Load describes a stretch of time. Spare and Other are parts of all the processors.
type Load struct {
	Spare, Other     float64
	Ticks, LateTicks int64
}

// Since gives the load between two readings.
func (u Usage) Since(earlier Usage, processors int) Load {
	whole := u.At.Sub(earlier.At).Seconds() * float64(processors)
	return Load{
		Spare: (u.Spare - earlier.Spare).Seconds() / whole, Other: (u.Other - earlier.Other).Seconds() / whole,
		Ticks: u.Ticks - earlier.Ticks, LateTicks: u.LateTicks - earlier.LateTicks,
	}
}

// Pressed reports whether the work that cannot wait was short of room.
func (l Load) Pressed() bool { return l.Other > busyPart || l.LateTicks*100 > l.Ticks*latePercent }

// CanYield reports whether turns had clearly more than their least. They also cause work outside
// themselves, in sockets, the bus and the collector, so until they are cut a load proves nothing.
func (l Load) CanYield() bool { return l.Spare > 1.5*leastPart }

// budget is how much time turns may take. The pool's lock guards all but its counts of ticks.
type budget struct {
	machine          Machine
	ticks, lateTicks atomic.Int64
	worked           time.Duration
	// allowance is the part of the processors that turns get. It feeds credit, which they spend.
	allowance float64
	credit    time.Duration
	credited  time.Time
	// last is the reading that began the present period.
	last Usage
}

func newBudget(machine Machine, now time.Time) budget {
	return budget{machine: machine, allowance: mostPart, credited: now, last: Usage{At: now, Other: machine.ProcessTime()}}
}

func (b *budget) usage(now time.Time) Usage {
	return Usage{At: now, Spare: b.worked, Other: b.machine.ProcessTime() - b.worked, Ticks: b.ticks.Load(), LateTicks: b.lateTicks.Load()}
}

// over gives the processor time that turns may have in a stretch of time.
func (b *budget) over(length time.Duration) time.Duration {
	return time.Duration(float64(length) * b.allowance * float64(b.machine.Processors))
}

// untilCredit is at most a period, since the allowance may then change.
func (b *budget) untilCredit() time.Duration {
	return min(period, time.Millisecond+time.Duration(float64(-b.credit)/b.over(time.Second).Seconds()))
}

// advance brings the budget up to a time, and gives the number of periods that it has closed.
func (b *budget) advance(now time.Time) (periods float64) {
	b.credit = max(b.credit, -b.over(owedFor)) + b.over(now.Sub(b.credited))
	b.credit, b.credited = min(b.credit, b.over(savedFor)), now
	periods = float64(now.Sub(b.last.At)) / float64(period)
	if periods < 1 {
		return 0
	}
	present := b.usage(now)
	load := present.Since(b.last, b.machine.Processors)
	if load.Pressed() {
		b.allowance /= 2
	} else {
		b.allowance += leastPart * periods
	}
	b.allowance, b.last = max(leastPart, min(b.allowance, mostPart-max(load.Other, 0))), present
	return periods
}
