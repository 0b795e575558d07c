package moatbench

import (
	"cmp"
	"context"
	"encoding/json"
	"runtime"
	"slices"
	"time"

	"github.com/rejeu/rejeu/rts"
)

// Timing is the cost of the ticks of one workload, orders included, in microseconds.
type Timing struct {
	Work  string  `json:"work"`
	Ticks int     `json:"ticks"`
	Mean  float64 `json:"mean_us"`
	P99   float64 `json:"p99_us"`
	Worst float64 `json:"worst_us"`
	// Allocations is the mean count in a tick of the second half.
	Allocations float64 `json:"allocations"`
	// Phases is the mean of each phase of the tick.
	Phases map[string]float64 `json:"phases_us"`
}

// SnapshotCost is the cost of saving and restoring a match.
type SnapshotCost struct {
	Bytes    int     `json:"bytes"`
	Snapshot float64 `json:"snapshot_us"`
	Restore  float64 `json:"restore_us"`
}

// Scaling is how many times the mean tick of a workload is that of a smaller one.
type Scaling struct {
	Work  string  `json:"work"`
	Times float64 `json:"times"`
}

// TickReport is what Ticks measured.
type TickReport struct {
	Method  string   `json:"method"`
	Timings []Timing `json:"timings"`
	// WorstMelee is the dearest melee of 2,000, against that of 200.
	WorstMelee Scaling `json:"worst_melee"`
	// War is at the end of the 4v4.
	War  SnapshotCost `json:"snapshot"`
	Duel Duel         `json:"duel"`
}

// rounds is how often a workload is played. Each tick counts for its quickest, which leaves out
// what the machine did meanwhile.
const rounds = 3

// TickMethod is how a Timing is taken.
const TickMethod = "one goroutine; each match is played three times, and each tick counts for its quickest, orders included"

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// Ticks times whole ticks, snapshots, and a match between bots.
func Ticks(ctx context.Context) (*TickReport, error) {
	largest, err := war()
	if err != nil {
		return nil, err
	}
	report := &TickReport{Method: TickMethod}
	var last *rts.Match
	for _, work := range slices.Concat([]workload{smallMelee()}, largeMelees(), []workload{largest}) {
		var timing Timing
		timing, last, err = work.measure(ctx)
		if err != nil {
			return nil, err
		}
		report.Timings = append(report.Timings, timing)
	}
	worst := slices.MaxFunc(report.Timings[1:len(report.Timings)-1], func(a, b Timing) int { return cmp.Compare(a.Mean, b.Mean) })
	report.WorstMelee = Scaling{worst.Work, worst.Mean / report.Timings[0].Mean}
	report.War, err = measureSnapshot(largest.setup, last)
	if err != nil {
		return nil, err
	}
	report.Duel, err = measureDuel(ctx)
	return report, err
}

// Vision times 200 entities of four sides, walking and at rest. Its figure is the phase "vision".
func Vision(ctx context.Context) (timings []Timing, err error) {
	for _, work := range []workload{stroll("200 entities of 4 sides, all walking", true), stroll("the same at rest", false)} {
		timing, _, err := work.measure(ctx)
		if err != nil {
			return nil, err
		}
		timings = append(timings, timing)
	}
	return timings, nil
}

// play runs the workload, with step in place of Match.Step, and gives the time of each tick.
func (w workload) play(ctx context.Context, step func(*rts.Match)) (*rts.Match, []time.Duration, error) {
	match, err := rts.New(w.setup)
	if err != nil {
		return nil, nil, err
	}
	orders, times := w.script(match), make([]time.Duration, w.ticks)
	for tick := 0; tick < w.ticks && ctx.Err() == nil; tick++ {
		due, start := orders(), time.Now()
		for _, c := range due {
			// Orders drawn at random may be refused, and that is part of the work.
			_ = match.Apply(c.side, c.order)
		}
		step(match)
		times[tick] = time.Since(start)
	}
	return match, times, ctx.Err()
}

func (w workload) measure(ctx context.Context) (Timing, *rts.Match, error) {
	timing := Timing{Work: w.name, Ticks: w.ticks, Phases: map[string]float64{}}
	var quickest []time.Duration
	for range rounds {
		_, times, err := w.play(ctx, (*rts.Match).Step)
		if err != nil {
			return timing, nil, err
		}
		for tick := range quickest {
			times[tick] = min(times[tick], quickest[tick])
		}
		quickest = times
	}
	slices.Sort(quickest)
	for _, t := range quickest {
		timing.Mean += microseconds(t) / float64(w.ticks)
	}
	timing.P99, timing.Worst = microseconds(quickest[w.ticks*99/100]), microseconds(quickest[w.ticks-1])
	match, err := w.timePhases(ctx, &timing)
	return timing, match, err
}

// timePhases plays once more, to count allocations and time each phase.
func (w workload) timePhases(ctx context.Context, timing *Timing) (*rts.Match, error) {
	var warm, end runtime.MemStats
	var start time.Time
	lap := func(phase string) {
		timing.Phases[phase] += microseconds(time.Since(start)) / float64(w.ticks)
		start = time.Now()
	}
	match, _, err := w.play(ctx, func(match *rts.Match) {
		if int(match.Tick()) == w.ticks/2 {
			runtime.ReadMemStats(&warm)
		}
		start = time.Now()
		match.Trace(lap)
	})
	runtime.ReadMemStats(&end)
	timing.Allocations = float64(end.Mallocs-warm.Mallocs) / float64(w.ticks/2)
	return match, err
}

func measureSnapshot(setup rts.Setup, match *rts.Match) (SnapshotCost, error) {
	// A snapshot holds all the ground, and a match on a generated map has no scene to read.
	setup.Scene = nil
	setupJSON, err := json.Marshal(setup)
	var snapshot []byte
	saving := quickestOf(func() { snapshot = match.Snapshot() })
	restoring := quickestOf(func() {
		if err == nil {
			_, err = rts.Rules{}.Restore(setupJSON, snapshot)
		}
	})
	return SnapshotCost{len(snapshot), microseconds(saving), microseconds(restoring)}, err
}

func quickestOf(work func()) time.Duration {
	times := make([]time.Duration, rounds)
	for i := range times {
		start := time.Now()
		work()
		times[i] = time.Since(start)
	}
	return slices.Min(times)
}
