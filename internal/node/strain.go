package node

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/rejeu/rejeu/internal/table"
)

const (
	// busyPercent of its processors is all that a node fills: matches grow dearer as they go, and
	// ticks only begin late once it is too late to refuse any.
	busyPercent = 50
	// Late ticks tell of the rest: a slow journal, or other programs on the same processors.
	lateTick     = 15 * time.Millisecond
	latePercent  = 5
	strainWindow = time.Second
	// Under this many matches, or ticks in a window, matches are not what strains a node.
	strainMatches, strainTicks = 50, 250
	// A processor starts this many matches a second, so that their cost shows before too many have.
	startsASecond, startBurst = 5, 25
)

// strain tells whether a node can take more work and stay on time.
type strain struct {
	ticks, lateTicks atomic.Int64
	starts           *rate.Limiter
	processors       int

	mutex sync.Mutex
	// began is when the present window did, and used the process's processor time by then.
	began    time.Time
	used     time.Duration
	busy     float64
	strained bool
}

func newStrain(processors int) *strain {
	return &strain{processors: processors, starts: rate.NewLimiter(rate.Limit(startsASecond*processors), startBurst*processors)}
}

// A match that is asked to run faster than it can is late through no fault of the node.
func (s *strain) tick(late time.Duration, speed table.Speed) {
	if s.ticks.Add(1); late > lateTick && speed <= table.NormalSpeed {
		s.lateTicks.Add(1)
	}
}

// judge gives the verdict on the last whole window.
func (s *strain) judge(now time.Time, processorTime func() time.Duration) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if length := now.Sub(s.began); length >= strainWindow {
		ticks, late, used := s.ticks.Swap(0), s.lateTicks.Swap(0), processorTime()
		busy := 100 * (used - s.used).Seconds() / length.Seconds() / float64(s.processors)
		// It rises at once and falls slowly, so that one quiet second lets nothing in.
		s.busy = max(busy, (busy+3*s.busy)/4)
		s.began, s.used = now, used
		s.strained = ticks >= strainTicks && (s.busy > busyPercent || late*100 > ticks*latePercent)
	}
	return s.strained
}

func (n *Node) strained(matches int) bool {
	return n.strain.judge(time.Now(), processorTime) && matches >= strainMatches
}

// admit waits for a match's turn to start, and reports whether there is still room for it.
func (n *Node) admit(ctx context.Context) bool {
	return n.Held() < strainMatches || n.strain.starts.Wait(ctx) == nil && !n.strained(n.Held())
}
