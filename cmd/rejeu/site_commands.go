package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/rejeu/rejeu/internal/base/version"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/rts"
)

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

type versionCommand struct{ output }

func (c *versionCommand) Run() error {
	platform := runtime.GOOS + "/" + runtime.GOARCH
	return c.print(map[string]any{"version": version.String(), "go": runtime.Version(), "platform": platform, "moat_rules": rts.Version}, func(w io.Writer) {
		fmt.Fprintf(w, "rejeu %s (%s, %s, Moat rules %d)\n", version.String(), runtime.Version(), platform, rts.Version)
	})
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
