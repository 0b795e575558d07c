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
	Serve      serveCommand      `cmd:"" help:"Run the server."`
	Admin      adminCommands     `cmd:"" help:"Manage a server's players."`
	Backup     backupCommand     `cmd:"" help:"Save a server, running or not, to one file."`
	Restore    restoreCommand    `cmd:"" help:"Fill an empty data folder or database from a backup."`
	Version    versionCommand    `cmd:"" help:"Print the program's version."`
	Completion completionCommand `cmd:"" help:"Print the script that completes commands in a shell."`
	Complete   completeCommand   `cmd:"" hidden:"" passthrough:""`
	Prompt     promptProgram     `cmd:"" hidden:""`
	Tuning     tuningCommands    `cmd:"" help:"Check, export, import and activate Moat's tunings."`
	Scenario   scenarioCommand   `cmd:"" help:"Run a hand-made match of Moat from a TOML file."`
	Map        mapCommand        `cmd:"" help:"Generate a Moat map."`
	Arena      arenaCommand      `cmd:"" help:"Play Moat matches between bots."`
	Bot        botCommands       `cmd:"" help:"Put a program that plays Moat on a server."`
	Replay     struct {
		View    replayViewCommand    `cmd:"" help:"Watch a replay in the browser."`
		Verify  replayVerifyCommand  `cmd:"" help:"Simulate a replay and check every hash."`
		Journal replayJournalCommand `cmd:"" help:"Play the journal of a match that was set aside, to reproduce its crash."`
	} `cmd:"" help:"Work with replay files."`
	Cluster clusterCommand `cmd:"" help:"Run a whole cluster on this machine."`
	Rating  ratingCommand  `cmd:"" help:"Forecast how a run of games would move a rating."`
	Draft   struct {
		Run draftRunCommand `cmd:"" help:"Play a draft with the computer in every team."`
	} `cmd:"" help:"Play Echelon's draft without a browser."`
	Pack struct {
		Check  packCheckCommand  `cmd:"" help:"Read a pack, list every fault by file and line, and check that it can be drafted."`
		Export packExportCommand `cmd:"" help:"Write a pack as files to edit."`
		Import packImportCommand `cmd:"" help:"Make a pack from any list of riders, and invent what it lacks."`
	} `cmd:"" help:"Check, export and import Echelon's packs of teams, riders and races."`
	seasonCommands
	careerCommands

	Bench struct {
		Soak       soakBench       `cmd:"" help:"Let visitors join, play and vanish, and fail if the server grows."`
		Yardstick  yardstickBench  `cmd:"" help:"Time Y, the piece of work in which speed targets are stated."`
		Tick       tickBench       `cmd:"" help:"Time Moat's ticks, snapshots, and whole matches between bots."`
		Duels      duelsBench      `cmd:"" help:"Set armies of equal cost against each other, to see what beats what."`
		Earthworks earthworksBench `cmd:"" help:"Lay siege to moats, ramparts and dams, to see what they are worth."`
		Program    programBench    `cmd:"" help:"Time the arena with a program that answers at once."`
		Vision     visionBench     `cmd:"" help:"Time the fog of war."`
		Path       pathBench       `cmd:"" help:"Time routes on generated maps, or on a Moving AI benchmark."`
		botBenches
		replayBenches
		Matchmaking matchmakingBench  `cmd:"" help:"Time a pairing pass and simulate a ranked season."`
		Draft       draftBenchCommand `cmd:"" help:"Measure the speed and the soundness of Echelon's draft."`
		seasonBenches
		careerBenches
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
