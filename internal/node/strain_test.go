package node

import (
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/table"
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
				s.tick(2*lateTick, table.NormalSpeed)
			} else {
				s.tick(0, table.NormalSpeed)
			}
		}
		now, used = now.Add(strainWindow), used+window.used
		if got := s.judge(now, func() time.Duration { return used }); got != window.want {
			t.Errorf("second %d, %+v: strained is %v", second, window, got)
		}
	}
}

func TestFastMatchesStrainANodeByTheirCostAlone(t *testing.T) {
	for used, want := range map[time.Duration]bool{time.Second / 2: false, 2 * time.Second: true} {
		s, now := newStrain(2), time.Now()
		s.judge(now, func() time.Duration { return 0 })
		for range 1000 {
			s.tick(2*lateTick, 8*table.NormalSpeed)
		}
		if got := s.judge(now.Add(strainWindow), func() time.Duration { return used }); got != want {
			t.Errorf("with %v used in a second, strained is %v", used, got)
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
