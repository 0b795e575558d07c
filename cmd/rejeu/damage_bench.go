package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/rejeu/rejeu/internal/bench/clusterbench"
)

type damageBench struct {
	output
	Damages int    `default:"25" help:"Number of damages (default: ${default})."`
	Seed    uint64 `default:"1" help:"Draws the damages (default: ${default})."`
}

func (c *damageBench) Run(ctx context.Context) error {
	if c.Damages < 1 {
		return errors.New("--damages must be at least 1")
	}
	r, err := clusterbench.Damage{Setting: clusterbench.Setting{Progress: os.Stderr}, Damages: c.Damages, Seed: c.Seed}.Run(ctx)
	if err != nil {
		return err
	}
	return errors.Join(c.print(r, func(w io.Writer) {
		fmt.Fprintf(w, "damages\t%d, of which %d left a database that the server refused\n", r.Damages, r.StartsRefused)
		fmt.Fprintf(w, "matches\t%d\nwent on whole\t%d\nset aside\t%d\ndrafts taken back\t%d\n", r.Matches, r.Whole, r.SetAside, r.Rewound)
		fmt.Fprintf(w, "out of reach in a damaged database\t%d\nwent on from less\t%d\nstuck\t%d\n", r.Unserved, r.Behind, r.Stuck)
		fmt.Fprintf(w, "lost with no word in the log\t%d\nlost to a bit of another match\t%d\n", r.Unlogged, r.Spread)
	}), r.Err())
}
