package main

import (
	"context"
	"fmt"
	"io"

	"github.com/rejeu/rejeu/internal/bench/moatbench"
	"github.com/rejeu/rejeu/internal/moat/tuning"
)

type duelsBench struct {
	output
	Tuning  string `default:"standard" help:"standard, classic, or a tuning's TOML file."`
	Sizes   []int  `default:"10,30,100" help:"What each army costs, in warriors."`
	Layouts int    `default:"12" help:"Fights for each matchup and size."`
	Seed    uint64 `default:"1" help:"Draws the layouts."`
}

func (c *duelsBench) Run(ctx context.Context) error {
	values, err := tuning.Load(c.Tuning)
	if err != nil {
		return err
	}
	rows, err := moatbench.Duels(ctx, moatbench.DuelPlan{Tuning: values, Sizes: c.Sizes, Layouts: c.Layouts, Seed: c.Seed})
	if err != nil {
		return err
	}
	result := struct {
		Tuning string              `json:"tuning"`
		Duels  []moatbench.DuelRow `json:"duels"`
		Method string              `json:"method"`
	}{c.Tuning, rows, moatbench.DuelsMethod}
	return c.print(result, func(w io.Writer) {
		fmt.Fprint(w, "wins, mean margin (worst)")
		for _, size := range c.Sizes {
			fmt.Fprintf(w, "\t%d warriors' worth", size)
		}
		for _, row := range rows {
			fmt.Fprint(w, "\n", row.Matchup)
			if len(row.Scores) == 0 {
				fmt.Fprint(w, "\tnot in this tuning")
			}
			for _, s := range row.Scores {
				fmt.Fprintf(w, "\t%d/%d %+.0f %% (%+.0f)", s.Wins, s.Fights, 100*s.Mean, 100*s.Worst)
			}
		}
		fmt.Fprintf(w, "\n\nMethod: %s.\n", result.Method)
	})
}
