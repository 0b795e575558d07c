package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

// CopyBeforeUpgrade names the copy of a SQLite file that Open made before it migrated. It is empty if none was needed.
func (db *DB) CopyBeforeUpgrade() string { return db.copied }

// copyIfOutdated keeps a SQLite file as it is, beside itself, if it has a schema that is about to change.
func (db *DB) copyIfOutdated(ctx context.Context, provider *goose.Provider, path string) error {
	current, known, err := provider.GetVersions(ctx)
	if err != nil || current == 0 || current >= known {
		return err
	}
	name := fmt.Sprintf("%s.v%d", path, current)
	if err := db.copyTo(ctx, name); err != nil {
		return fmt.Errorf("it was not upgraded, because its copy %s could not be made first (it needs as much free space as the database): %w", name, err)
	}
	db.copied = name
	return nil
}

// copyTo gives the copy its name only once it is whole and on the disk.
func (db *DB) copyTo(ctx context.Context, name string) error {
	partial, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(db.Exec(ctx, `VACUUM INTO $1`, partial.Name()), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), name)
}
