package node

import (
	"testing"
	"time"
)

func TestANodeIsStrainedByItsProcessorsOrByLateTicks(t *testing.T) {
	s, now, used := newStrain(2), time.Now(), time.Duration(0)
	s.judge(now, func() time.Duration { return used })
	for second, window := range []struct {
		ticks, late int
		used        time.Duration
		want        bool
	}{
		{1000, 10, 800 * time.Millisecond, false},
		{1000, 100, 800 * time.Millisecond, true},
		{1000, 0, 900 * time.Millisecond, false},
		{1000, 0, 1200 * time.Millisecond, true},
		{1000, 0, 800 * time.Millisecond, true},
		{1000, 0, time.Second / 2, false},
		{100, 100, 2 * time.Second, false},
	} {
		for tick := range window.ticks {
			if tick < window.late {
				s.tick(2 * lateTick)
			} else {
				s.tick(0)
			}
		}
		now, used = now.Add(strainWindow), used+window.used
		if got := s.judge(now, func() time.Duration { return used }); got != window.want {
			t.Errorf("second %d, %+v: strained is %v", second, window, got)
		}
	}
}

func TestProcessorTimeGrowsWithWork(t *testing.T) {
	for before, began := processorTime(), time.Now(); processorTime() <= before; {
		if time.Since(began) > time.Minute {
			t.Fatal("a minute of work took no processor time")
		}
	}
}
