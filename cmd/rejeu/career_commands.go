package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

type careerCommands struct {
	Career struct {
		Run careerRunCommand `cmd:"" help:"Draft, then play many seasons with the staff in every team."`
	} `cmd:"" help:"Play Echelon's career without a browser."`
}

type careerRunCommand struct {
	output
	draftFlags
	Seasons int `default:"30" help:"How many seasons to play, up to 100."`
}

// seasonsBar gives a function to call after each of that many seasons.
func seasonsBar(seasons int) func() {
	bar := progressbar.NewOptions(seasons, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionThrottle(time.Second),
		progressbar.OptionSetDescription("seasons"), progressbar.OptionClearOnFinish())
	return func() { _ = bar.Add(1) }
}

func (c *careerRunCommand) Run(ctx context.Context) error {
	if c.Seasons < 1 || c.Seasons > circuit.MaxSeasons {
		return fmt.Errorf("--seasons must be from 1 to %d", circuit.MaxSeasons)
	}
	setup, err := c.setup()
	if err != nil {
		return err
	}
	drafted, err := echelonbench.DraftedCareer(setup)
	if err != nil {
		return err
	}
	run, err := echelonbench.RunCareer(ctx, drafted, c.Seasons, seasonsBar(c.Seasons))
	if err != nil {
		return err
	}
	return c.print(run, func(w io.Writer) {
		fmt.Fprintln(w, "year\tchampion\ttop rating\tmean age\triders\tsalaries, €M\ttransfers\tteams in debt")
		for _, s := range run.Seasons {
			fmt.Fprintf(w, "%d\t%s\t%.1f\t%.1f\t%d\t%.1f\t%d\t%d\n",
				s.Year, s.ChampionName, s.TopRating, s.MeanAge, s.Riders, millions(s.Salaries), s.Transfers, s.TeamsInDebt)
		}
		fmt.Fprintf(w, "\n%.0f ms a year, of which %.0f between seasons\n", run.SeasonMs, run.WinterMs)
	})
}
