package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/ops/backup"
	"github.com/rejeu/rejeu/internal/server"
)

type backupCommand struct {
	File          string `arg:"" help:"The zip file to write. It must not exist."`
	server.Stores `embed:""`
	output
}

func (c *backupCommand) Run(ctx context.Context) error {
	if _, err := os.Lstat(c.File); err == nil {
		return fmt.Errorf("%s already exists", c.File)
	}
	manifest, err := backup.Save(c.File, func(w io.Writer) error { return c.Backup(ctx, w) })
	if err != nil {
		return err
	}
	return c.printBackup("saved", manifest)
}

type restoreCommand struct {
	File          string `arg:"" help:"A file made by rejeu backup."`
	server.Stores `embed:""`
	output
}

func (c *restoreCommand) Run(ctx context.Context) error {
	file, err := backup.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := c.Restore(ctx, file); err != nil {
		return err
	}
	return c.printBackup("restored", file.Manifest)
}

func (o output) printBackup(deed string, manifest backup.Manifest) error {
	return o.print(manifest, func(w io.Writer) {
		fmt.Fprintf(w, "%s the server as of %s; unfinished matches: %d\n", deed, manifest.Made.Format(time.RFC3339), len(manifest.Matches))
		if len(manifest.Damaged) > 0 {
			fmt.Fprintln(w, "incomplete, because their journals are damaged:", strings.Join(manifest.Damaged, ", "))
		}
	})
}
