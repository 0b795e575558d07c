package main

import (
	"context"
	"fmt"
	"io"

	"github.com/rejeu/rejeu/internal/bench/siegebench"
	"github.com/rejeu/rejeu/internal/moat/tuning"
)

type earthworksBench struct {
	output
	Tuning  string `default:"standard" help:"standard, classic, or a tuning's TOML file."`
	Sizes   []int  `default:"10,20,40" help:"What the garrison costs, in warriors."`
	Layouts int    `default:"4" help:"Layouts for each position and size."`
	Seed    uint64 `default:"1" help:"Draws the layouts."`
}

func (c *earthworksBench) Run(ctx context.Context) error {
	values, err := tuning.Load(c.Tuning)
	if err != nil {
		return err
	}
	scores, err := siegebench.Run(ctx, siegebench.Plan{Tuning: values, Sizes: c.Sizes, Layouts: c.Layouts, Seed: c.Seed})
	if err != nil {
		return err
	}
	result := struct {
		Tuning    string             `json:"tuning"`
		Positions []siegebench.Score `json:"positions"`
		Method    string             `json:"method"`
	}{c.Tuning, scores, siegebench.Method}
	return c.print(result, func(w io.Writer) {
		fmt.Fprintln(w, "position\tgarrison\twork\tcost\tworth that each attack needs (gain)")
		for _, s := range scores {
			fmt.Fprintf(w, "%s\t%d\t%.0f s\t%.0f", s.Position, s.Size, s.Seconds, s.Cost)
			for _, a := range s.Attacks {
				over := ""
				if a.Held > 0 {
					over = "over "
				}
				fmt.Fprintf(w, "\t%s %s%.0f (%+.0f)", a.Name, over, a.With, a.Gain())
			}
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "\nMethod: %s.\n", result.Method)
	})
}
