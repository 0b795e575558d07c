package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/ops/backup"
)

// BackupFlags are the settings of backups on a schedule.
type BackupFlags struct {
	BackupEvery time.Duration `placeholder:"TIME" group:"Backups" help:"Take a backup this often, such as 24h (default: never)."`
	BackupKeep  int           `default:"7" placeholder:"COUNT" group:"Backups" help:"How many of them to keep (default: ${default})."`
	BackupDir   string        `placeholder:"DIR" group:"Backups" help:"Where to keep them (default: backups, in the data folder)."`
}

func (a *App) wireBackups(context.Context) error {
	flags := a.Config.BackupFlags
	switch {
	case flags.BackupEvery == 0 && flags.BackupDir != "":
		return errors.New("--backup-dir needs --backup-every")
	case flags.BackupEvery == 0:
		return nil
	case flags.BackupEvery < time.Second || flags.BackupKeep < 1:
		return errors.New("--backup-every must be at least 1s, and --backup-keep at least 1")
	}
	schedule := &backup.Schedule{
		Folder: cmp.Or(flags.BackupDir, filepath.Join(a.Config.Data, "backups")), Every: flags.BackupEvery, Keep: flags.BackupKeep,
		Write: a.writeBackup, Clock: a.Clock, Log: a.Log,
	}
	if err := os.MkdirAll(schedule.Folder, 0o700); err != nil {
		return fmt.Errorf("--backup-dir: %w", err)
	}
	a.Every("backups", min(flags.BackupEvery/2, time.Minute), schedule.TakeIfDue)
	return nil
}

func (a *App) writeBackup(ctx context.Context, w io.Writer) error {
	journals, err := journal.Open(ctx, a.Bus)
	if err != nil {
		return err
	}
	return backup.Write(ctx, w, a.DB, journals)
}
