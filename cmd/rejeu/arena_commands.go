package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/rts"
)

type arenaCommand struct {
	output
	Bots     []string   `default:"normal,normal" help:"One bot for each slot: idle, easy, normal, hard, flatlander, rusher, technologist, turtle, economist, scout, swarm, racer, besieger, flooder, cheap:IDEA for a cheap strategy, or exec:PATH for a program."`
	Games    int        `default:"10" help:"Number of matches."`
	Seed     uint64     `default:"1" help:"Seed of the first match; the others follow."`
	Size     int        `default:"288" help:"Side of the map, in cells."`
	Races    []rts.Race `placeholder:"RACE" help:"One race for each slot (default: every pairing in turn)."`
	Mirror   bool       `help:"Give every slot the same race, each race in turn."`
	Teams    int        `placeholder:"N" help:"Split the slots, in order, into this many teams (default: each for itself)."`
	Tuning   string     `default:"standard" help:"standard, classic, or a tuning's TOML file."`
	Compare  string     `placeholder:"TUNING" help:"Play the same matches under this tuning too."`
	Minutes  int        `placeholder:"N" help:"Stop a match after this long (default: the tuning's limit, or else 60)."`
	Replays  string     `placeholder:"DIR" help:"Keep the replays in this folder."`
	Report   string     `placeholder:"FILE" help:"Write an HTML report with plots."`
	Parallel int        `placeholder:"N" help:"Matches at once (default: one for each processor)."`
	Logs     string     `placeholder:"DIR" help:"Keep what programs write on their standard error in this folder."`
	programFlags
}

type arenaResult struct {
	Tuning   string          `json:"tuning"`
	Games    []*arena.Result `json:"games"`
	Summary  arena.Summary   `json:"summary"`
	Compared *arenaResult    `json:"compared,omitempty"`
}

func (c *arenaCommand) Run(ctx context.Context) error {
	runs, err := c.plan()
	if err != nil {
		return err
	}
	// The report is opened first, so that a wrong path does not cost an hour of matches.
	var report *os.File
	if c.Report != "" {
		if report, err = os.OpenFile(c.Report, os.O_WRONLY|os.O_CREATE, 0o644); err != nil {
			return err
		}
		defer report.Close()
	}
	results, stopped := c.play(ctx, runs)
	if len(results) == 0 {
		return stopped
	}
	if report != nil && stopped == nil {
		if err := errors.Join(report.Truncate(0), arena.WriteReport(report, runs...), report.Close()); err != nil {
			return err
		}
	}
	if len(results) > 1 {
		results[0].Compared = &results[1]
	}
	return errors.Join(stopped, c.print(results[0], func(w io.Writer) {
		for _, result := range results {
			result.table(w)
		}
	}))
}

// play gives the result of each run. If it is interrupted, it also gives what had been played.
func (c *arenaCommand) play(ctx context.Context, runs []arena.Run) (results []arenaResult, err error) {
	played, done := countMatches(c.Games * len(runs))
	defer done()
	for i := range runs {
		run := &runs[i]
		if run.Matches, err = run.Play(ctx, played); err != nil && ctx.Err() == nil {
			return nil, err
		}
		if len(run.Matches) > 0 {
			reportFaults(os.Stderr, run.Matches)
			results = append(results, arenaResult{Tuning: run.TuningName, Games: run.Matches, Summary: arena.Summarise(run.Matches)})
		}
		if err != nil {
			return results, fmt.Errorf("interrupted after %d of %d matches", i*c.Games+len(run.Matches), c.Games*len(runs))
		}
	}
	return results, nil
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// plan gives one run for each tuning, checked.
func (c *arenaCommand) plan() ([]arena.Run, error) {
	names := []string{c.Tuning}
	if c.Compare != "" {
		names = append(names, c.Compare)
	}
	var runs []arena.Run
	for i, name := range names {
		values, err := tuning.Load(name)
		if err != nil {
			return nil, err
		}
		series := arena.Series{
			Bots: c.Bots, Games: c.Games, Seed: c.Seed, Size: c.Size, Races: c.Races, Mirror: c.Mirror, Teams: c.Teams,
			TuningName: name, Tuning: values, Minutes: c.Minutes, Replays: c.Replays, Parallel: c.Parallel,
		}
		if i > 0 && c.Replays != "" {
			series.Replays = filepath.Join(c.Replays, "compared")
		}
		logs := c.Logs
		if i > 0 && logs != "" {
			logs = filepath.Join(logs, "compared")
		}
		if series.Programs, err = c.starters(c.Bots, logs); err != nil {
			return nil, err
		}
		if err := series.Validate(); err != nil {
			return nil, err
		}
		runs = append(runs, arena.Run{Series: series})
	}
	return runs, nil
}

// listedGames is the most matches that the table lists one by one.
const listedGames = 50

func (r arenaResult) table(w io.Writer) {
	if len(r.Games) <= listedGames {
		fmt.Fprintln(w, "seed\tplayers\twinner\tby\tminutes\t")
		for _, match := range r.Games {
			var players []string
			for _, player := range match.Players {
				players = append(players, fmt.Sprintf("%s (%v)", player.Bot, player.Race))
			}
			winner, note := "none", ""
			if match.Winner != nil {
				winner = fmt.Sprintf("slot %d", *match.Winner)
			}
			if match.Stalled() {
				note = "a bot stalled"
			}
			if slices.ContainsFunc(match.Players, func(p arena.Player) bool { return p.Fault != nil }) {
				note = "a program failed"
			}
			fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%.1f\t%s\n", match.Seed, strings.Join(players, ", "), winner, match.Reason, match.Minutes(), note)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "tuning\t%s\n", r.Tuning)
	printSummary(w, r.Summary)
}

func printSummary(w io.Writer, s arena.Summary) {
	for _, group := range []struct {
		label string
		rates []arena.Rate
	}{
		{"%s wins", s.ByBot}, {"%s wins", s.BySide}, {"%s start wins", s.ByStart}, {"%s start wins against another race", s.ByStartUnlike}, {"%s win", s.ByRace},
		{"ended by %s", s.Endings}, {"%s works the ground", s.Earthworks}, {"%s earns its style", s.Styles},
	} {
		for _, rate := range group.rates {
			fmt.Fprintf(w, "%s\t%v\n", fmt.Sprintf(group.label, rate.Name), rate)
		}
	}
	for _, spent := range s.Spending {
		fmt.Fprintf(w, "spent on %v\t%.1f %% of all on soldiers\n", spent.Kind, 100*spent.Share)
	}
	fmt.Fprintf(w, "median length\t%.1f min (quartiles %.1f and %.1f)\n", s.Minutes[1], s.Minutes[0], s.Minutes[2])
	fmt.Fprintf(w, "stalled matches\t%d %s\n\n", len(s.Stalled), strings.TrimPrefix(fmt.Sprint(s.Stalled), "[]"))
}
