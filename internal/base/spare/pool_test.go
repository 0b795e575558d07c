package spare

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const trial = 20 * time.Second

// simulation is a pool on a fake clock, where to sleep in a turn is to work.
type simulation struct {
	*Pool
	ctx     context.Context
	process atomic.Int64
	workers sync.WaitGroup
}

func simulate(t *testing.T, processors int, test func(t *testing.T, s *simulation)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		s, began := &simulation{ctx: ctx}, time.Now()
		s.Pool = New(Machine{
			Processors:  processors,
			ProcessTime: func() time.Duration { return time.Duration(s.process.Load()) },
			ThreadTime:  func() time.Duration { return time.Since(began) },
		})
		defer s.workers.Wait()
		defer stop()
		test(t, s)
	})
}

// greedy starts jobs that never have enough, and gives the count of the time that they get.
func (s *simulation) greedy(who Player, jobs int, turn time.Duration) *atomic.Int64 {
	got := new(atomic.Int64)
	work := func() error {
		time.Sleep(turn)
		s.process.Add(int64(turn))
		got.Add(int64(turn))
		return s.ctx.Err()
	}
	for range jobs {
		s.workers.Go(func() {
			for s.ctx.Err() == nil {
				_, _ = s.Do(s.ctx, who, work)
			}
		})
	}
	return got
}

// play stands for the matches at ×1: they use a part of the processors, and their ticks are so late.
func (s *simulation) play(length time.Duration, part float64, late time.Duration) (spare float64) {
	const step = 10 * time.Millisecond
	before := s.Usage()
	for range length / step {
		time.Sleep(step)
		s.process.Add(int64(part * float64(step) * float64(s.Processors)))
		s.Tick(late)
	}
	return s.Usage().Since(before, s.Processors).Spare
}

func cores(got *atomic.Int64) float64 { return float64(got.Load()) / float64(trial) }

func TestAJobAloneNeverWaits(t *testing.T) {
	simulate(t, 2, func(t *testing.T, s *simulation) {
		got := s.greedy(Player{Address: "a"}, 1, Slice)
		if time.Sleep(trial); cores(got) < 0.999 {
			t.Errorf("it got %.3f of a processor", cores(got))
		}
	})
}

func TestManyJobsOrLongTurnsWinAPlayerNothing(t *testing.T) {
	for _, other := range []Player{{Address: "b"}, {Address: "a", Account: "housemate"}, {Account: "from nowhere"}} {
		for _, turn := range []time.Duration{Slice, 30 * time.Millisecond} {
			simulate(t, 1, func(t *testing.T, s *simulation) {
				hog, modest := s.greedy(Player{Address: "a", Account: "hog"}, 12, turn), s.greedy(other, 1, Slice/4)
				time.Sleep(trial)
				if part := cores(modest) / (cores(modest) + cores(hog)); part < 0.22 || part > 0.55 {
					t.Errorf("%+v got %.2f of the time beside twelve jobs with turns of %v", other, part, turn)
				}
			})
		}
	}
}

func TestManyAccountsWinAnAddressNothing(t *testing.T) {
	simulate(t, 2, func(t *testing.T, s *simulation) {
		var guests []*atomic.Int64
		for i := range 20 {
			guests = append(guests, s.greedy(Player{Address: "a", Account: fmt.Sprint(i)}, 1+i%3, Slice))
		}
		stranger := s.greedy(Player{Address: "b"}, 2, Slice)
		time.Sleep(trial)
		for i, guest := range guests {
			if ratio := cores(guest) * 20 / cores(stranger); ratio < 0.8 || ratio > 1.25 {
				t.Errorf("guest %d got %.3f processors, and the stranger %.3f", i, cores(guest), cores(stranger))
			}
		}
	})
}

func TestTurnsYieldToOtherWorkAndComeBack(t *testing.T) {
	simulate(t, 2, func(t *testing.T, s *simulation) {
		s.greedy(Player{Address: "a"}, 12, Slice)
		for _, phase := range []struct {
			name  string
			other float64
			late  time.Duration
			want  float64
		}{
			{"idle", 0, 0, mostPart},
			{"partly used", 0.4, 0, mostPart - 0.4},
			{"busy", 0.6, 0, leastPart},
			{"idle again", 0, 0, mostPart},
			{"late", 0, 2 * lateTick, leastPart},
		} {
			s.play(3*time.Second, phase.other, phase.late)
			if got := s.play(2*time.Second, phase.other, phase.late); got < phase.want-0.03 || got > phase.want+0.03 {
				t.Errorf("%s: turns had %.2f of the processors, want %.2f", phase.name, got, phase.want)
			}
		}
	})
}

func TestWorkOutsideATurnIsCharged(t *testing.T) {
	simulate(t, 1, func(t *testing.T, s *simulation) {
		writer := Player{Address: "a"}
		writing, quiet := s.greedy(writer, 2, Slice), s.greedy(Player{Address: "b"}, 2, Slice)
		for range trial / (10 * time.Millisecond) {
			time.Sleep(10 * time.Millisecond)
			s.Charge(writer, 3*time.Millisecond)
		}
		if gap := cores(quiet) - cores(writing); gap < 0.25 || gap > 0.35 {
			t.Errorf("a charge of 0.3 processors made a gap of %.2f", gap)
		}
	})
}

func TestNothingIsKeptOfTurnsThatPanicOrAreGivenUp(t *testing.T) {
	simulate(t, 1, func(t *testing.T, s *simulation) {
		who := Player{Address: "a"}
		held := s.Ask(who)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := s.Do(ctx, who, func() error { return nil }); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("with no processor free: %v", err)
		}
		func() {
			defer func() { _ = recover() }()
			held.Run(func() { time.Sleep(time.Second); panic("a bug") })
		}()
		time.Sleep(time.Minute)
		s.update(func() {})
		if q := &s.queue; q.running != 0 || len(q.waiting) != 0 || len(q.addresses) != 0 {
			t.Errorf("the queue keeps %+v", q)
		}
	})
}

func TestTheHostMeasuresWorkAndNotWaiting(t *testing.T) {
	pool, before := New(Host), Host.ProcessTime()
	const nap = 200 * time.Millisecond
	if cost, _ := pool.Do(t.Context(), Player{}, func() error { time.Sleep(nap); return nil }); cost >= nap {
		t.Errorf("sleeping cost %v", cost)
	}
	cost, _ := pool.Do(t.Context(), Player{}, func() error {
		for began := time.Now(); Host.ProcessTime() < before+50*time.Millisecond && time.Since(began) < time.Minute; {
			continue
		}
		return nil
	})
	if cost <= 0 || Host.ProcessTime() <= before {
		t.Errorf("working cost %v", cost)
	}
}
