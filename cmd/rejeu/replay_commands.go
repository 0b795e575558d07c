package main

import (
	"context"
	"fmt"
	"io"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/replay"
	"github.com/rejeu/rejeu/internal/server"
)

type replayCommands struct {
	Replay struct {
		Verify replayVerifyCommand `cmd:"" help:"Simulate a replay and check every hash."`
	} `cmd:"" help:"Work with replay files."`
	Cluster clusterCommand `cmd:"" help:"Run a whole cluster on this machine."`
}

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
