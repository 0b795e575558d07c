package node

import (
	"fmt"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/spare"
)

func TestANodeIsStrainedByItsProcessorsOrByLateTicks(t *testing.T) {
	total := spare.Usage{At: time.Now()}
	s := newStrain(2, total)
	const ms = time.Millisecond
	for second, window := range []struct {
		ticks, late  int64
		other, spare time.Duration
		want         bool
	}{
		{1000, 10, 800 * ms, 0, false},
		{1000, 100, 800 * ms, 0, true},
		{1000, 0, 900 * ms, 0, false},
		{1000, 0, 1200 * ms, 0, true},
		{1000, 0, 800 * ms, 0, true},
		{1000, 0, 500 * ms, 0, false},
		// Spare time does not count, nor what it may have caused while it can still be cut.
		{1000, 0, 200 * ms, 1600 * ms, false},
		{1000, 500, 1400 * ms, 600 * ms, false},
		{1000, 0, 900 * ms, 200 * ms, false},
		{1000, 0, 1200 * ms, 200 * ms, true},
		{100, 100, 2000 * ms, 0, false},
	} {
		total = spare.Usage{
			At: total.At.Add(strainWindow), Other: total.Other + window.other, Spare: total.Spare + window.spare,
			Ticks: total.Ticks + window.ticks, LateTicks: total.LateTicks + window.late,
		}
		if full := s.room(total, strainMatches) == 0; full != window.want {
			t.Errorf("second %d, %+v: full is %v", second, window, full)
		}
		if s.room(total, assuredAnAddress) == 0 {
			t.Errorf("second %d: the matches of one address fill the node", second)
		}
	}
}

func TestABusyNodeStartsMatchesAtARate(t *testing.T) {
	now := spare.Usage{At: time.Now()}
	s, assured := newStrain(1, now), 0
	for ; s.room(now, assured) > 0 && assured < 1000; assured++ {
		s.started(now.At, assured+1)
	}
	now.At = now.At.Add(time.Second)
	if later := s.room(now, assured); assured != strainMatches+startBurst || later != startsASecond {
		t.Errorf("%d matches started at once, and %d a second later", assured, later)
	}
}

func TestPlacesAreBoundedByAccountAndByAddress(t *testing.T) {
	places := newAssured()
	take := func(address string, accounts int) (taken int) {
		for i := range 100 {
			if places.take(spare.Player{Address: address, Account: fmt.Sprint(address, i%accounts)}) {
				taken++
			}
		}
		return taken
	}
	if one, many, unknown := take("a", 1), take("b", 60), take("", 100); one != assuredAnAccount || many != assuredAnAddress || unknown != 100 {
		t.Errorf("one account took %d, one address %d, and accounts of no known address %d", one, many, unknown)
	}
	places.giveBack(spare.Player{Address: "b", Account: "b0"})
	if again := take("b", 60); again != 1 {
		t.Errorf("a place that was given back was taken %d times", again)
	}
}
