package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/moat/scenario"
)

type scenarioCommand struct {
	output
	File   string `arg:"" help:"The scenario."`
	Replay string `placeholder:"FILE" help:"Also write the match as a replay, to watch in the browser."`
}

func (c *scenarioCommand) Run(ctx context.Context) error {
	text, err := bounded.ReadFile(c.File, scenario.MaxBytes)
	if err != nil {
		return err
	}
	s, err := scenario.Parse(c.File, text)
	if err != nil {
		return err
	}
	result, err := c.play(ctx, s)
	if err != nil {
		return err
	}
	return c.print(result, func(w io.Writer) { printScenario(w, result) })
}

func (c *scenarioCommand) play(ctx context.Context, s *scenario.Scenario) (*scenario.Result, error) {
	if c.Replay == "" {
		return s.Run(ctx)
	}
	result, recorded, err := s.Record(ctx)
	if err != nil {
		return nil, err
	}
	return result, recorded.WriteFile(c.Replay)
}

func printScenario(w io.Writer, result *scenario.Result) {
	fmt.Fprintf(w, "tick %d, hash %v, %.1f µs a tick\n", result.Tick, result.Hash, result.StepMicroseconds)
	if o := result.Outcome; o != nil && o.Winner != nil {
		fmt.Fprintf(w, "side %d wins by %s\n", *o.Winner, o.Reason)
	} else if o != nil {
		fmt.Fprintf(w, "a draw by %s\n", o.Reason)
	}
	for _, refusal := range result.Refused {
		fmt.Fprintf(w, "refused at tick %d: %s\n", refusal.Tick, refusal.Code)
	}
	fmt.Fprintln(w, "\nside\twood\tstone\tenergy\tfood")
	for i, s := range result.Sides {
		fmt.Fprintf(w, "%d\t%v\t%v\t%v\t%v\n", i, s.Wood, s.Stone, s.Energy, s.Food)
	}
	fmt.Fprintln(w, "\nentity\tside\tkind\tx\ty\thp")
	for _, name := range slices.Sorted(maps.Keys(result.Entities)) {
		e := result.Entities[name]
		fmt.Fprintf(w, "%s\t%d\t%v\t%v\t%v\t%v\n", name, e.Side, e.Kind, e.X, e.Y, e.HP)
	}
}
