package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/rejeu/rejeu/internal/bench/moatbench"
)

type yardstickBench struct{ output }

func (c *yardstickBench) Run() error {
	result := struct {
		Microseconds int64 `json:"y_us"`
	}{moatbench.Yardstick().Microseconds()}
	return c.print(result, func(w io.Writer) {
		fmt.Fprintf(w, "Y\t%d µs\nmethod\tthe median of 201 bucket-queue Dijkstra searches over a whole 288×288 grid\n", result.Microseconds)
	})
}

type tickBench struct{ output }

func (c *tickBench) Run(ctx context.Context) error {
	report, err := moatbench.Ticks(ctx)
	if err != nil {
		return err
	}
	return c.print(report, func(w io.Writer) {
		fmt.Fprintln(w, "work\tticks\tmean µs\t99th percentile\tworst\tallocations once warm")
		for _, t := range report.Timings {
			fmt.Fprintf(w, "%s\t%d\t%.1f\t%.0f\t%.0f\t%.2f\n", t.Work, t.Ticks, t.Mean, t.P99, t.Worst, t.Allocations)
		}
		worst := report.WorstMelee
		fmt.Fprintf(w, "\nThe worst is the %s, at %.1f times the melee of 200.\n", worst.Work, worst.Times)
		dearest := slices.IndexFunc(report.Timings, func(t moatbench.Timing) bool { return t.Work == worst.Work })
		printPhases(w, report.Timings[0], report.Timings[dearest], report.Timings[len(report.Timings)-1])
		war, duel := report.War, report.Duel
		fmt.Fprintf(w, "\nSnapshot of the 4v4: %d bytes in %.0f µs, restored in %.0f µs.\n", war.Bytes, war.Snapshot, war.Restore)
		fmt.Fprintf(w, "%d hard 1v1s, %d ticks: %.1f µs a tick with their bots, %.1f to verify, ×%.2f on %d cores.\n",
			duel.Matches, duel.Ticks, duel.Arena, duel.Verify, duel.Speedup, duel.Cores)
		fmt.Fprintf(w, "Method: %s.\n", report.Method)
	})
}

func printPhases(w io.Writer, timings ...moatbench.Timing) {
	fmt.Fprint(w, "\nphase, mean µs")
	for _, t := range timings {
		fmt.Fprint(w, "\t", t.Work)
	}
	for _, phase := range slices.Sorted(maps.Keys(timings[0].Phases)) {
		fmt.Fprint(w, "\n", phase)
		for _, t := range timings {
			fmt.Fprintf(w, "\t%.1f", t.Phases[phase])
		}
	}
	fmt.Fprintln(w)
}

type visionBench struct{ output }

func (c *visionBench) Run(ctx context.Context) error {
	timings, err := moatbench.Vision(ctx)
	if err != nil {
		return err
	}
	result := struct {
		Moving float64 `json:"moving_us"`
		Still  float64 `json:"at_rest_us"`
		Method string  `json:"method"`
	}{timings[0].Phases["vision"], timings[1].Phases["vision"], "mean time of the vision phase over 2,000 ticks on 288², one clock reading included"}
	return c.print(result, func(w io.Writer) {
		for _, t := range timings {
			fmt.Fprintf(w, "%s\t%.2f µs a tick\n", t.Work, t.Phases["vision"])
		}
		fmt.Fprintf(w, "Method: %s.\n", result.Method)
	})
}

type pathBench struct {
	output
	Map       string `arg:"" optional:"" help:"A Moving AI .map file. Without it: 2,000 routes between random cells of ten generated maps."`
	Scenarios string `arg:"" optional:"" help:"Its .scen file."`
}

func (c *pathBench) courses() ([]moatbench.Course, error) {
	if c.Map == "" {
		return moatbench.GeneratedCourses()
	}
	if c.Scenarios == "" {
		return nil, errors.New("name the map's .scen file after it")
	}
	course, err := moatbench.ReadCourse(c.Map, c.Scenarios)
	return []moatbench.Course{course}, err
}

func (c *pathBench) Run(ctx context.Context) error {
	courses, err := c.courses()
	if err != nil {
		return err
	}
	report, err := moatbench.Routes(ctx, courses...)
	if err != nil {
		return err
	}
	if c.Map == "" {
		report.Upkeep, err = moatbench.MeasureUpkeep(ctx, courses...)
		if err != nil {
			return err
		}
	}
	return c.print(report, func(w io.Writer) {
		fmt.Fprintf(w, "routes\t%d\nmean time\t%.0f µs, with all preparation\n", len(report.Lengths), report.Route)
		fmt.Fprintf(w, "over the optimum\t%.2f %% on average, %.2f %% at worst\n", 100*report.MeanExcess, 100*report.WorstExcess)
		if u := report.Upkeep; u != nil {
			fmt.Fprintf(w, "once prepared\t%.0f µs\nafter a dig on its way\t%.0f µs\n", u.Ready, u.Changed)
			fmt.Fprintf(w, "preparation of a map\t%.1f ms, %d kB\n", u.Preparation/1000, u.Bytes/1000)
		}
	})
}
