package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/bench/soak"
)

type soakBench struct {
	output
	Duration time.Duration `default:"30m" help:"How long they play; two rests add some minutes (default: ${default})."`
	Visitors int           `default:"12" help:"Visits at once (default: ${default})."`
}

func (c *soakBench) Run(ctx context.Context) error {
	const mostVisitors = 200
	if c.Duration < time.Minute || c.Visitors < 1 || c.Visitors > mostVisitors {
		return fmt.Errorf("--duration must be at least 1m, and --visitors from 1 to %d", mostVisitors)
	}
	result, err := soak.Soak{Duration: c.Duration, Visitors: c.Visitors, Progress: os.Stderr}.Run(ctx)
	if err != nil {
		return err
	}
	return errors.Join(c.print(result, func(w io.Writer) {
		fmt.Fprintln(w, "medians\tlive heap MB\tresident MB\tgoroutines\tfile handles\tprocessors")
		rows := func(name string, readings []soak.Reading) {
			for i, r := range readings {
				fmt.Fprintf(w, "%s %d\t%.1f\t%.0f\t%.0f\t%.0f\t%.2f\n", name, i+1, r.HeapMB, r.ResidentMB, r.Goroutines, r.Handles, r.Processors)
			}
		}
		rows("round", result.Rounds)
		rows("rest", result.Rests)
		for _, kind := range slices.Sorted(maps.Keys(result.Visits)) {
			fmt.Fprintf(w, "%d × %s\n", result.Visits[kind], kind)
		}
	}), result.Err())
}
