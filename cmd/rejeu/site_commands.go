package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/rejeu/rejeu/internal/base/version"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/rts"
)

type serveCommand struct {
	server.Config `embed:""`
}

// AfterApply moves a server with a domain to the port of HTTPS, unless it was told where to listen.
//
//nolint:unparam // kong needs a hook to return an error
func (c *serveCommand) AfterApply(parsed *kong.Context) error {
	given := slices.ContainsFunc(parsed.Path, func(part *kong.Path) bool { return part.Flag != nil && part.Flag.Name == "addr" })
	if c.Domain != "" && !given && os.Getenv("REJEU_ADDR") == "" {
		c.Addr = ":443"
	}
	return nil
}

func (c *serveCommand) Run(ctx context.Context) error {
	app, err := server.New(ctx, c.Config, server.Surroundings{})
	if err != nil {
		return err
	}
	greeting := fmt.Sprintln("listening on", app.URL)
	if app.ShareURL != "" {
		greeting += fmt.Sprintln("share this address:", app.ShareURL)
	}
	if c.LAN {
		code, _ := drawQRCode(app.ShareURL, term.IsTerminal(int(os.Stdout.Fd()))) // It fails only past 2,953 bytes.
		greeting += code
	}
	fmt.Print(greeting)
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
