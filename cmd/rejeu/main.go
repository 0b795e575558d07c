// Command rejeu is a self-hosted server for games that can be replayed, and the tools around it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	siteCommands
	moatCommands
	arenaCommands
	replayCommands
	onlineCommands
	draftCommands
	packCommands
	seasonCommands

	Bench struct {
		siteBenches
		moatBenches
		replayBenches
		onlineBenches
		draftBenches
		seasonBenches
	} `cmd:"" help:"Measure speed and resilience."`
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "rejeu:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once, whatever is still winding down.
	context.AfterFunc(ctx, stop)

	parser, err := kong.New(new(commands),
		kong.Name("rejeu"),
		kong.Description("A self-hosted server for games that can be replayed. Start with: rejeu serve"),
		kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.PostBuild(serveVariables),
		kong.BindTo(ctx, (*context.Context)(nil)))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return err
	}
	return command.Run()
}
