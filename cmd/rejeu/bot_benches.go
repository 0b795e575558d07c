package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/rejeu/rejeu/internal/bench/moatbench"
	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/internal/moat/tuning"
)

type botBenches struct {
	Bots  botsBench  `cmd:"" help:"Play every series that measures the built-in bots."`
	Reply replyBench `cmd:"" help:"Search the cheap strategies for the best reply to a bot."`
	Plans plansBench `cmd:"" help:"Play each of some bots against each of the others."`
}

// seriesFlags are those that every bench of bots takes.
type seriesFlags struct {
	output
	Tuning   string `default:"standard" help:"standard, classic, or a tuning's TOML file."`
	Parallel int    `placeholder:"N" help:"Matches at once (default: one for each processor)."`
}

// countMatches shows on a terminal how many matches have been played, out of a total that is -1 if unknown.
func countMatches(total int) (played func(*arena.Result), done func()) {
	bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(time.Second/4),
		progressbar.OptionSetDescription("Playing"), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)))
	return func(*arena.Result) { _ = bar.Add(1) }, func() { _ = bar.Finish() }
}

type replyBench struct {
	seriesFlags
	Bot   string `default:"hard" help:"The bot to beat."`
	Size  int    `default:"128" help:"Side of the map, in cells."`
	Draws int    `default:"3" help:"Strategies of each idea that the search starts from."`
	Games int    `default:"24" help:"Matches that confirm the best one."`
	Seed  uint64 `default:"1" help:"Seed of the first of those. The search takes later ones."`
}

func (c *replyBench) Run(ctx context.Context) error {
	values, err := tuning.Load(c.Tuning)
	if err != nil {
		return err
	}
	played, done := countMatches(-1)
	series := arena.Series{Bots: []string{c.Bot}, Games: c.Games, Seed: c.Seed, Size: c.Size, Tuning: values, Parallel: c.Parallel}
	reply, err := series.BestReply(ctx, c.Draws, played)
	if done(); err != nil {
		return err
	}
	return c.print(reply, func(w io.Writer) { printReply(w, reply) })
}

func printReply(w io.Writer, reply *arena.Reply) {
	fmt.Fprintf(w, "searched\t%d strategies in %d matches\n", reply.Tried, reply.Searched)
	for _, idea := range reply.Ideas {
		fmt.Fprintf(w, "  %s\twon %d of %d\n", idea.Name, idea.Count, idea.Of)
	}
	fmt.Fprintf(w, "best\t%s\non unused seeds it wins\t%v\n", reply.Confirmed.Name, reply.Confirmed)
}

type plansBench struct {
	seriesFlags
	Bots  []string `help:"The bots (default: rusher, economist, besieger, flooder and racer)."`
	Size  int      `default:"128" help:"Side of the map, in cells."`
	Games int      `default:"4" help:"Matches of each pair."`
	Seed  uint64   `default:"1" help:"Seed of each pair's first match."`
}

func (c *plansBench) Run(ctx context.Context) error {
	values, err := tuning.Load(c.Tuning)
	if err != nil {
		return err
	}
	if len(c.Bots) == 0 {
		c.Bots = moatbench.Plans
	}
	played, done := countMatches(-1)
	series := arena.Series{Bots: c.Bots, Games: c.Games, Seed: c.Seed, Size: c.Size, Tuning: values, Parallel: c.Parallel}
	table, err := series.RoundRobin(ctx, played)
	if done(); err != nil {
		return err
	}
	return c.print(table, func(w io.Writer) { printRoundRobin(w, table) })
}

func printRoundRobin(w io.Writer, table *arena.RoundRobin) {
	fmt.Fprintf(w, "wins of %d against\t%s\t\n", table.Games, strings.Join(table.Bots, "\t"))
	for a, name := range table.Bots {
		fmt.Fprint(w, name)
		for b, wins := range table.Wins[a] {
			if fmt.Fprint(w, "\t"); a != b {
				fmt.Fprint(w, wins)
			}
		}
		fmt.Fprintln(w, "\t")
	}
	fmt.Fprintf(w, "beats all the others: %s\n", cmp.Or(strings.Join(table.Unbeaten, ", "), "none"))
}

type botsBench struct {
	seriesFlags
	Parts   []string `default:"levels,earthworks,reply,plans,even" enum:"levels,earthworks,reply,plans,even" help:"What to measure: ${enum}."`
	Sizes   []int    `default:"96,128,192,288" help:"Sides of the maps, in cells."`
	Percent int      `default:"100" help:"Scales the number of matches."`
	Seed    uint64   `default:"1001" help:"Seed of each series' first match."`
}

func (c *botsBench) Run(ctx context.Context) error {
	if c.Percent < 1 || c.Percent > 10_000 {
		return fmt.Errorf("--percent must be from 1 to 10000, not %d", c.Percent)
	}
	values, err := tuning.Load(c.Tuning)
	if err != nil {
		return err
	}
	played, done := countMatches(-1)
	plan := moatbench.BotsPlan{Parts: c.Parts, Sizes: c.Sizes, Percent: c.Percent, Seed: c.Seed, Parallel: c.Parallel, Tuning: values}
	var failed error
	figures, err := moatbench.Bots(ctx, plan, played, func(part moatbench.BotFigures) {
		if !c.JSON {
			failed = cmp.Or(failed, c.print(nil, func(w io.Writer) { printBotFigures(w, part) }))
		}
	})
	if done(); err != nil || !c.JSON {
		return cmp.Or(err, failed)
	}
	return c.print(struct {
		Sizes []moatbench.BotFigures `json:"sizes"`
	}{figures}, nil)
}

func printBotFigures(w io.Writer, f moatbench.BotFigures) {
	fmt.Fprintf(w, "%d × %d\n", f.Size, f.Size)
	pairings := f.Levels
	if f.Earthworks != nil {
		pairings = append(pairings, *f.Earthworks)
	}
	for _, row := range pairings {
		fmt.Fprintf(w, "%s beats %s\t%v\tmedian %.1f min\tfirst blow by minute %.1f\n", row.Wins.Name, row.Against, row.Wins, row.Minutes, row.FirstBlow)
	}
	if f.Reply != nil {
		printReply(w, f.Reply)
	}
	if f.Plans != nil {
		printRoundRobin(w, f.Plans)
	}
	if f.Even != nil {
		fmt.Fprintln(w, "hard against hard")
		printSummary(w, *f.Even)
	}
	fmt.Fprintln(w)
}
