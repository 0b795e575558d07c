package clock

import (
	"sync"
	"time"
)

// jitter is how far a match may fall behind and catch up without being taken for a fast one.
const jitter = time.Second

// GameTime runs with real time, and with a match for as long as that is faster. A limit on a rate that
// reads it follows the speed at which the match is really played. The zero value is ready, and safe for concurrent use.
type GameTime struct {
	mutex sync.Mutex
	last  time.Time
	// lead is what the match has gained on real time, and gained the most that this has been.
	lead, gained time.Duration
}

// Played says that by a real moment, the match had gone on by so much.
func (g *GameTime) Played(now time.Time, more time.Duration) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if !g.last.IsZero() {
		g.lead = max(g.lead+more-now.Sub(g.last), g.gained-jitter)
		g.gained = max(g.gained, g.lead)
	}
	g.last = now
}

// At gives its reading at a real moment.
func (g *GameTime) At(now time.Time) time.Time {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return now.Add(g.gained)
}
