package node

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/rejeu/rejeu/internal/base/spare"
)

const (
	strainWindow = time.Second
	// Under this many matches with an assured pace, or ticks in a window, they are not what strains a node.
	strainMatches, strainTicks = 50, 250
	// A processor starts this many matches a second, so that their cost shows before too many have.
	startsASecond, startBurst = 5, 25
)

// strain tells how much more work a node can take and stay on time.
type strain struct {
	starts     *rate.Limiter
	processors int

	mutex sync.Mutex
	// last is the reading that began the present window.
	last     spare.Usage
	busy     float64
	strained bool
}

func newStrain(processors int, first spare.Usage) *strain {
	return &strain{processors: processors, last: first, starts: rate.NewLimiter(rate.Limit(startsASecond*processors), startBurst*processors)}
}

// judge gives the verdict on the last whole window.
func (s *strain) judge(present spare.Usage) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if present.At.Sub(s.last.At) < strainWindow {
		return s.strained
	}
	load := present.Since(s.last, s.processors)
	s.last, s.strained = present, false
	if !load.CanYield() {
		// It rises at once and falls slowly, so that one quiet second lets nothing in.
		s.busy = max(load.Other, (load.Other+3*s.busy)/4)
		load.Other = s.busy
		s.strained = load.Ticks >= strainTicks && load.Pressed()
	}
	return s.strained
}

// room is how many matches may start now beside those whose pace is assured.
func (s *strain) room(present spare.Usage, assured int) int {
	if s.judge(present) && assured >= strainMatches {
		return 0
	}
	return max(strainMatches-assured, 0) + int(s.starts.TokensAt(present.At))
}

// started counts a match that has raised the number of those with an assured pace.
func (s *strain) started(now time.Time, assured int) {
	if assured > strainMatches {
		s.starts.AllowN(now, 1)
	}
}
