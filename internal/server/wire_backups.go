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
	BackupKeep  *int          `placeholder:"COUNT" group:"Backups" help:"How many of them to keep (default: 7)."`
	BackupDir   string        `placeholder:"DIR" group:"Backups" help:"Where to keep them (default: backups, in the data folder)."`
}

func (f BackupFlags) keep() int { return *cmp.Or(f.BackupKeep, new(7)) }

// checkBackups refuses the settings with which a host would count on backups that are never taken.
func (a *App) checkBackups(context.Context) error {
	switch flags := a.Config.BackupFlags; {
	case flags.BackupEvery == 0 && (flags.BackupDir != "" || flags.BackupKeep != nil):
		return errors.New("--backup-dir and --backup-keep need --backup-every")
	case flags.BackupEvery == 0:
	case !a.Config.isHub():
		return errors.New("--backup-every is for a process that serves players")
	case flags.BackupEvery < time.Second || flags.keep() < 1:
		return errors.New("--backup-every must be at least 1s, and --backup-keep at least 1")
	}
	return nil
}

func (a *App) wireBackups(context.Context) error {
	flags := a.Config.BackupFlags
	if flags.BackupEvery == 0 {
		return nil
	}
	schedule := &backup.Schedule{
		Folder: cmp.Or(flags.BackupDir, filepath.Join(a.Config.Data, "backups")), Every: flags.BackupEvery, Keep: flags.keep(),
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
