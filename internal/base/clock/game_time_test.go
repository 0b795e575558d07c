package clock

import (
	"testing"
	"time"
)

func TestGameTimeFollowsTheFasterOfTheMatchAndRealTime(t *testing.T) {
	const tick = 100 * time.Millisecond
	var game GameTime
	now := time.Unix(1000, 0)
	game.Played(now, 0)
	elapsed := func(ticks int, gaps ...time.Duration) time.Duration {
		start := game.At(now)
		for i := range ticks {
			now = now.Add(gaps[i%len(gaps)])
			game.Played(now, tick)
		}
		return game.At(now).Sub(start)
	}
	if got := elapsed(600, 4*tick, 0, 0, 0); got != time.Minute {
		t.Errorf("a minute of ticks that come in bunches lasts %v", got)
	}
	if got := elapsed(600, tick/32); got != time.Minute {
		t.Errorf("a minute of play at ×32 lasts %v", got)
	}
	if got := elapsed(600, 4*tick); got != 4*time.Minute {
		t.Errorf("a minute of play at ×0.25 lasts %v", got)
	}
	if got := elapsed(600, tick/32); got != time.Minute-jitter {
		t.Errorf("a minute at ×32, after slow play, lasts %v", got)
	}
}
