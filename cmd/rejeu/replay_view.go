package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/rts"
)

type replayViewCommand struct {
	File string `arg:"" help:"A replay file of Moat."`
	Addr string `default:"127.0.0.1:0" placeholder:"HOST:PORT" help:"Where to listen (default: a free port of this machine)."`
	Open bool   `default:"true" negatable:"" help:"Open the browser; otherwise only print the address."`
}

// Run serves the replay from a server of its own, whose data is deleted when it stops.
func (c *replayViewCommand) Run(ctx context.Context) (err error) {
	recorded, err := replay.ReadFile(c.File)
	if err != nil {
		return err
	}
	if recorded.Game != (rts.Rules{}).Name() {
		return fmt.Errorf("%s: only a replay of Moat can be viewed, and this one is of %.40q", c.File, recorded.Game)
	}
	final, err := replay.Verify(ctx, rts.Rules{}, recorded)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	ctx, release := signal.NotifyContext(ctx, syscall.SIGHUP) // Closing the terminal also deletes the data.
	defer release()
	folder, err := os.MkdirTemp("", "rejeu-view-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	config, err := viewerConfig(c.Addr, folder)
	if err != nil {
		return err
	}
	app, err := server.New(ctx, config, server.Surroundings{})
	if err != nil {
		return err
	}
	address, err := app.ShowReplay(ctx, recorded, final)
	if err != nil {
		stopped, stop := context.WithCancel(ctx)
		stop()
		return errors.Join(err, app.Run(stopped))
	}
	fmt.Println("viewing at", address)
	if c.Open && openBrowser(address) != nil {
		fmt.Fprintln(os.Stderr, "no browser could be opened: open that address yourself")
	}
	fmt.Fprintln(os.Stderr, "press Ctrl-C to stop")
	return app.Run(ctx)
}

// viewerConfig reads no variable, since those of this machine's own server would lead to its data.
func viewerConfig(addr, folder string) (config server.Config, err error) {
	parser, err := kong.New(&config)
	if err != nil {
		return config, err
	}
	for _, flag := range parser.Model.Flags {
		flag.Envs, flag.Tag.Envs = nil, nil
	}
	_, err = parser.Parse([]string{"--addr=" + addr, "--data=" + folder, "--log-level=error"})
	return config, err
}

func openBrowser(address string) error {
	words := map[string][]string{"darwin": {"open"}, "windows": {"rundll32", "url.dll,FileProtocolHandler"}}[runtime.GOOS]
	if words == nil {
		words = []string{"xdg-open"}
	}
	opener := exec.Command(words[0], append(words[1:], address)...)
	if err := opener.Start(); err != nil {
		return err
	}
	go func() { _ = opener.Wait() }() // It may last as long as the browser.
	return nil
}
