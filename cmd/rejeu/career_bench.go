package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/bench/moatbench"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
)

type careerBenches struct {
	Career careerBenchCommand `cmd:"" help:"Measure the balance, the speed and the size of a long career of Echelon."`
	Climb  climbBenchCommand  `cmd:"" help:"Measure how often a scripted manager, or the staff, takes a poor team to Echelon's top division."`
}

type careerBenchCommand struct {
	output
	Pack    []string `default:"default,world-2026" placeholder:"NAME_OR_DIR" help:"The packs to play."`
	Seasons int      `default:"30" help:"Seasons of each pack, up to 99."`
}

func (c *careerBenchCommand) Run(ctx context.Context) error {
	// The winter that is timed comes after the last season.
	if c.Seasons < 1 || c.Seasons >= circuit.MaxSeasons {
		return fmt.Errorf("--seasons must be from 1 to %d", circuit.MaxSeasons-1)
	}
	step := seasonsBar(c.Seasons * len(c.Pack))
	var rows []echelonbench.CareerFigures
	for _, name := range c.Pack {
		p, err := packfile.Open(name)
		if err != nil {
			return err
		}
		row, err := echelonbench.MeasureCareer(ctx, p, c.Seasons, step)
		if err != nil {
			return err
		}
		rows = append(rows, row)
	}
	yardstick := moatbench.Yardstick()
	return c.print(map[string]any{"rows": rows, "yardstick_us": yardstick.Microseconds(), "method": echelonbench.CareerMethod}, func(w io.Writer) {
		fmt.Fprintln(w, "pack\tdrift of the best\tmean age\tdrift of salaries\tchampions\tshort squads\twinter\topening, first and last\tfile")
		for _, r := range rows {
			fmt.Fprintf(w, "%s\t%+.1f\t%.1f to %.1f\t%+.0f %%\t%d\t%d\t%.0f ms, %.0f Y\t%.1f and %.1f ms\t%d kB\n", r.Pack, r.TopDrift, r.LowestAge, r.HighestAge,
				r.SalaryDrift, r.Champions, r.ShortTeams, r.WinterMs, r.WinterMs/yardstick.Seconds()/1000, r.OpenFirstMs, r.OpenLastMs, r.FileBytes/1000)
		}
		fmt.Fprintf(w, "\n%s\n", echelonbench.CareerMethod)
	})
}

type climbBenchCommand struct {
	output
	Pack    string                `default:"world-2026" placeholder:"NAME_OR_DIR" help:"The pack to play."`
	Seed    uint64                `default:"1" help:"That of the first career."`
	Careers int                   `default:"10" help:"Careers for each keeper, up to 1000."`
	Keeper  []echelonbench.Keeper `default:"full,staff" enum:"full,office,staff" help:"Who runs the team: the scripted manager (full), the same without directing stages (office), or the staff."`
}

func (c *climbBenchCommand) Run(ctx context.Context) error {
	if c.Careers < 1 || c.Careers > 1000 {
		return errors.New("--careers must be from 1 to 1000")
	}
	p, err := packfile.Open(c.Pack)
	if err != nil {
		return err
	}
	step, climbs := seasonsBar(c.Careers*len(c.Keeper)*(echelonbench.ClimbSeasons-1)), map[echelonbench.Keeper][]echelonbench.Climb{}
	for _, keeper := range c.Keeper {
		for i := range uint64(c.Careers) {
			climb, err := echelonbench.RunClimb(ctx, p, c.Seed+i, keeper, step)
			if err != nil {
				return err
			}
			climbs[keeper] = append(climbs[keeper], climb)
		}
	}
	return c.print(map[string]any{"climbs": climbs, "method": echelonbench.ClimbMethod}, func(w io.Writer) {
		for _, keeper := range c.Keeper {
			printClimbs(w, keeper, climbs[keeper])
		}
		fmt.Fprintln(w, echelonbench.ClimbMethod)
	})
}

func printClimbs(w io.Writer, keeper echelonbench.Keeper, climbs []echelonbench.Climb) {
	arrived := 0
	for _, climb := range climbs {
		fmt.Fprintf(w, "seed %d", climb.Seed)
		for _, s := range climb.Seasons {
			fmt.Fprintf(w, "\t%.1s%d €%.1fM", s.Division, s.Rank, millions(s.Budget))
		}
		if climb.Arrived > 0 {
			fmt.Fprint(w, "\ttop")
			arrived++
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "%s: in the top division within %d seasons in %d careers of %d\n\n", keeper, echelonbench.ClimbSeasons, arrived, len(climbs))
}

func millions(amount pack.Cents) float64 { return float64(amount) / float64(1_000_000*pack.Euro) }
