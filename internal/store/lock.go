package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/pressly/goose/v3/lock"

	"github.com/rejeu/rejeu/internal/base/clock"
)

const lockRetry, lockPatience = 200 * time.Millisecond, 5 * time.Minute

// migrationLock makes hubs that start together take turns. It is held by a transaction, since behind
// a pooler such as PgBouncer a session's lock stays with a connection that others then use.
type migrationLock struct{ holder *sql.Tx }

// Lock implements lock.Locker. It holds no connection while it waits, which leaves those of a pooler
// to the hub that migrates.
func (l *migrationLock) Lock(ctx context.Context, db *sql.DB) error {
	for range int(lockPatience / lockRetry) {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		var taken bool
		err = tx.QueryRowContext(ctx, `SELECT pg_try_advisory_xact_lock($1)`, lock.DefaultLockID).Scan(&taken)
		if taken {
			l.holder = tx
			return nil
		}
		if err := errors.Join(err, tx.Rollback()); err != nil {
			return err
		}
		if err := clock.Sleep(ctx, lockRetry); err != nil {
			return err
		}
	}
	return errors.New("another process has been upgrading the schema for " + lockPatience.String())
}

// Unlock implements lock.Locker.
func (l *migrationLock) Unlock(context.Context, *sql.DB) error {
	_ = l.holder.Rollback() // if it fails, the transaction is over already
	return nil
}
