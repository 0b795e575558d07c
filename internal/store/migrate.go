package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

func (db *DB) migrate(ctx context.Context, location string) error {
	if err := db.writers.PingContext(ctx); err != nil {
		return err
	}
	provider, err := db.migrator()
	if err != nil {
		return err
	}
	if !db.postgres {
		if err := db.copyIfOutdated(ctx, provider, location); err != nil {
			return err
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err == nil && current > known {
		return fmt.Errorf("its schema is version %d, newer than this program's %d: upgrade rejeu", current, known)
	}
	return err
}

func (db *DB) migrator() (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	if !db.postgres {
		return goose.NewProvider(goose.DialectSQLite3, db.writers, files)
	}
	return goose.NewProvider(goose.DialectPostgres, db.writers, files, goose.WithLocker(new(migrationLock)))
}
