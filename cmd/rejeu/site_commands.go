package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/rejeu/rejeu/internal/server"
)

type siteCommands struct {
	Serve  serveCommand   `cmd:"" help:"Run the server."`
	Admin  adminCommands  `cmd:"" help:"Manage a server's players."`
	Tuning tuningCommands `cmd:"" help:"Check, export, import and activate Moat's tunings."`
}

type serveCommand struct {
	server.Config `embed:""`
}

func (c *serveCommand) Run(ctx context.Context) error {
	app, err := server.New(ctx, c.Config, server.Surroundings{})
	if err != nil {
		return err
	}
	fmt.Println("listening on", app.URL)
	if app.ShareURL != "" {
		fmt.Println("share this address:", app.ShareURL)
	}
	return app.Run(ctx)
}

// serveVariables gives every flag of serve its REJEU_* variable.
func serveVariables(parser *kong.Kong) error {
	for _, command := range parser.Model.Children {
		if command.Name != "serve" {
			continue
		}
		for _, flag := range command.Flags {
			variable := []string{"REJEU_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))}
			flag.Envs, flag.Tag.Envs = variable, variable
		}
	}
	return nil
}
