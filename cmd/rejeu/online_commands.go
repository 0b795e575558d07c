package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/rejeu/rejeu/internal/online/matchmaking/simulation"
	"github.com/rejeu/rejeu/internal/online/rating"
)

type ratingCommand struct {
	output
	Points   int `default:"1200" help:"Points now."`
	Games    int `default:"0" help:"Games already played in the mode."`
	Opponent int `default:"0" help:"Each opponent's lead over the current points; negative if weaker."`
	Wins     int `default:"20" help:"Games to win."`
	Losses   int `default:"0" help:"Games to lose, spread evenly among the wins."`
	IdleDays int `default:"0" help:"Days since the last game."`
}

func (c *ratingCommand) Run() error {
	rows, err := rating.Forecast{
		Points: rating.Points(c.Points), Games: c.Games, Opponent: rating.Points(c.Opponent),
		Wins: c.Wins, Losses: c.Losses, IdleDays: c.IdleDays,
	}.Rows()
	if err != nil {
		return fmt.Errorf("--%w", err)
	}
	return c.print(map[string]any{"rows": rows}, func(w io.Writer) {
		fmt.Fprintln(w, "game\tresult\tchange\ttotal\tleague")
		for i, row := range rows {
			result := "loss"
			if row.Won {
				result = "win"
			}
			fmt.Fprintf(w, "%d\t%s\t%+d\t%d\t%s\n", i+1, result, row.Change, row.Total, row.League)
		}
	})
}

type matchmakingBench struct {
	output
	Seed uint64 `default:"1" help:"Seed of the invented players."`
	Days int    `default:"30" help:"Length of the season, from 1 to 365."`
}

const (
	smallCrowd, largeCrowd = 10_000, 100_000
	passRuns               = 9
	seasonPlayers          = 2_000

	matchmakingMethod = "A pass pairs a whole crowd in one queue, on one core, without the database; its time is the median of 9. " +
		"Skill is normal, 1200 ± 250, and 30 % of team tickets are parties. " +
		"In a season, 2,000 new accounts each search about twice a day, and hidden skill decides the results. " +
		"The gap is between the teams' mean points; the correlation is Spearman's, of final points with skill."
)

func (b *matchmakingBench) Run(ctx context.Context) error {
	if b.Days < 1 || b.Days > 365 {
		return errors.New("--days must be between 1 and 365")
	}
	var result struct {
		Method  string              `json:"method"`
		Passes  []simulation.Pass   `json:"passes"`
		Seasons []simulation.Season `json:"seasons"`
	}
	result.Method = matchmakingMethod
	for _, mode := range rating.Modes {
		if err := ctx.Err(); err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "measuring %s\n", mode)
		result.Passes = append(result.Passes,
			simulation.TimePass(mode, smallCrowd, passRuns, b.Seed), simulation.TimePass(mode, largeCrowd, passRuns, b.Seed))
		result.Seasons = append(result.Seasons, simulation.PlaySeason(mode, seasonPlayers, b.Days, b.Seed))
	}
	return b.print(result, func(w io.Writer) {
		fmt.Fprintln(w, "mode\tplayers\ttickets\tpaired\tpass (ms)\tagainst 10,000")
		for i, pass := range result.Passes {
			fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%.2f\t×%.1f\n", pass.Mode, pass.Players, pass.Tickets, pass.Paired,
				pass.Milliseconds, pass.Milliseconds/result.Passes[i-i%2].Milliseconds)
		}
		fmt.Fprintln(w, "\nmode\tmatches\twait, median (s)\tp95\tteam gap, median\tp95\trank correlation")
		for _, season := range result.Seasons {
			fmt.Fprintf(w, "%s\t%d\t%.0f\t%.0f\t%.1f\t%.1f\t%.3f\n", season.Mode, season.Matches, season.WaitSeconds.Median,
				season.WaitSeconds.P95, season.TeamGap.Median, season.TeamGap.P95, season.RankCorrelation)
		}
		fmt.Fprintf(w, "\n%s\n", result.Method)
	})
}
