package backup

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
)

const (
	scheduledName = "rejeu-20060102-150405.zip"
	partialSuffix = ".partial"
	// retryAfter spares a full disk one attempt after another.
	retryAfter = 10 * time.Minute
)

// Save gives a backup its name only once it has been read back whole.
func Save(path string, write func(io.Writer) error) (Manifest, error) {
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+partialSuffix)
	if err != nil {
		return Manifest{}, err
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(write(partial), partial.Sync(), partial.Close()); err != nil {
		return Manifest{}, err
	}
	written, err := Open(partial.Name())
	if err != nil {
		return Manifest{}, err
	}
	return written.Manifest, errors.Join(written.Close(), os.Rename(partial.Name(), path))
}

// Schedule keeps the latest backups in a folder. The names of its files are all that it remembers, so
// a restart neither skips a backup nor adds one. It touches no file that is named otherwise.
type Schedule struct {
	Folder string
	Every  time.Duration
	Keep   int
	Write  func(context.Context, io.Writer) error
	Clock  clock.Clock
	Log    *slog.Logger

	failed time.Time
}

// TakeIfDue makes a backup if the present period has none. Only once it is whole do the oldest go.
func (s *Schedule) TakeIfDue(ctx context.Context) error {
	now := s.Clock.Now().UTC()
	if now.Sub(s.failed) < min(s.Every, retryAfter) {
		return nil
	}
	err := s.take(ctx, now)
	if err != nil {
		s.failed = now
	}
	return err
}

func (s *Schedule) take(ctx context.Context, now time.Time) error {
	made, leftovers, err := s.list(now)
	if err != nil || len(made) > 0 && !made[len(made)-1].Before(now.Truncate(s.Every).Truncate(time.Second)) {
		return err
	}
	for _, name := range leftovers {
		if err := os.Remove(filepath.Join(s.Folder, name)); err != nil {
			return err
		}
	}
	manifest, err := Save(s.path(now), func(w io.Writer) error { return s.Write(ctx, w) })
	if err != nil {
		return err
	}
	s.Log.Info("backup saved", "file", s.path(now), "matches", len(manifest.Matches), "damaged", len(manifest.Damaged))
	for _, old := range made[:max(0, len(made)+1-s.Keep)] {
		err = errors.Join(err, os.Remove(s.path(old)))
	}
	return err
}

func (s *Schedule) path(made time.Time) string {
	return filepath.Join(s.Folder, made.Format(scheduledName))
}

// list gives the times of the backups, oldest first, and the partial files of a process that was killed.
// It leaves out those of the future, from a clock that was wrong, which would stop all others.
func (s *Schedule) list(now time.Time) (made []time.Time, leftovers []string, err error) {
	files, err := os.ReadDir(s.Folder)
	for _, file := range files {
		name := file.Name()
		switch moment, err := time.Parse(scheduledName, name[:min(len(name), len(scheduledName))]); {
		case err != nil || moment.After(now):
		case len(name) == len(scheduledName):
			made = append(made, moment)
		case strings.HasSuffix(name, partialSuffix):
			leftovers = append(leftovers, name)
		}
	}
	slices.SortFunc(made, time.Time.Compare)
	return made, leftovers, err
}
