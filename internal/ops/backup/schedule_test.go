package backup

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
)

func writeEmpty(_ context.Context, w io.Writer) error {
	archive := zip.NewWriter(w)
	_, err := io.WriteString(must.Get(archive.Create(manifestFile)), `{"format": 1}`)
	return errors.Join(err, archive.Close())
}

func TestAScheduleKeepsTheLatestWholeBackupsAndNoOneElsesFiles(t *testing.T) {
	folder, now := t.TempDir(), clock.Stopped()
	now.Advance(time.Date(2027, 1, 1, 15, 0, 0, 0, time.UTC).Sub(now.Now()))
	others := []string{"club.zip", "rejeu-20200101-000000.zip.kept", "rejeu-20990101-000000.zip"}
	for _, name := range append(others, "rejeu-20200101-000000.zip.1.partial") {
		must.Succeed(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	// Each step has a schedule of its own, as after a restart.
	after := func(wait time.Duration, write func(context.Context, io.Writer) error, want ...string) error {
		t.Helper()
		now.Advance(wait)
		err := (&Schedule{Folder: folder, Every: 24 * time.Hour, Keep: 2, Write: write, Clock: now, Log: slog.New(slog.DiscardHandler)}).TakeIfDue(t.Context())
		var got []string
		for _, file := range must.Get(os.ReadDir(folder)) {
			got = append(got, file.Name())
		}
		if want = slices.Sorted(slices.Values(append(want, others...))); !slices.Equal(got, want) {
			t.Fatalf("at %v the folder has %q, want %q", now.Now(), got, want)
		}
		return err
	}
	const first, second, third = "rejeu-20270101-150000.zip", "rejeu-20270102-000000.zip", "rejeu-20270105-010000.zip"
	must.Succeed(t, after(0, writeEmpty, first))
	must.Succeed(t, after(8*time.Hour, writeEmpty, first))
	must.Succeed(t, after(time.Hour, writeEmpty, first, second))
	if after(72*time.Hour, func(context.Context, io.Writer) error { return nil }, first, second) == nil {
		t.Error("an empty file passes for a backup")
	}
	must.Succeed(t, after(time.Hour, writeEmpty, second, third))
}
