package main

import (
	"context"
	"fmt"
	"io"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/server"
)

type replayVerifyCommand struct {
	output
	File string `arg:"" help:"A replay file."`
}

func (c *replayVerifyCommand) Run(ctx context.Context) error {
	recorded, err := replay.ReadFile(c.File)
	if err != nil {
		return err
	}
	rules, err := server.Games().Find(recorded.Game)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	final, err := replay.Verify(ctx, rules, recorded)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	result := struct {
		Game    string        `json:"game"`
		Ticks   game.Tick     `json:"ticks"`
		Hash    game.Hash     `json:"hash"`
		Orders  int           `json:"orders"`
		Outcome *game.Outcome `json:"outcome"`
	}{recorded.Game, final.Tick(), final.Hash(), len(recorded.Orders), recorded.Outcome}
	return c.print(result, func(w io.Writer) {
		fmt.Fprintf(w, "game\t%s\nticks\t%d\norders\t%d\nhash\t%s\n", result.Game, result.Ticks, result.Orders, result.Hash)
		if result.Outcome != nil {
			fmt.Fprintf(w, "outcome\t%q, won by sides %v\n", result.Outcome.Reason, result.Outcome.Winners)
		}
	})
}

type replayJournalCommand struct {
	output
	File string `arg:"" help:"What an admin got from /api/matches/ID/journal."`
}

// Run lets a panic of the rules through: its stack is what the user is after.
func (c *replayJournalCommand) Run() error {
	const maxBytes = 32 << 20
	file, err := bounded.ReadFile(c.File, maxBytes)
	if err != nil {
		return err
	} else if len(file) > maxBytes {
		return fmt.Errorf("%s: a journal file is at most %d MiB", c.File, maxBytes>>20)
	}
	contents, err := journal.DecodeContents(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	match, err := hosted.CatchUp(server.Games(), contents)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	for side := game.Everyone; int(side) < match.Game.Sides(); side++ {
		match.Game.Watch(side).Next()
	}
	tick, hash := match.Game.Tick(), match.Game.Hash()
	return c.print(map[string]any{"ticks": tick, "hash": hash}, func(w io.Writer) {
		fmt.Fprintf(w, "no crash up to tick %d, hash %s\n", tick, hash)
	})
}
