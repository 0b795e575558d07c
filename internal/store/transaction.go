package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"github.com/rejeu/rejeu/internal/base/clock"
)

const maxAttempts = 40

// PostgreSQL's error codes.
const (
	uniqueViolation      = "23505"
	serializationFailure = "40001"
	deadlockDetected     = "40P01"
)

// Tx is a transaction in progress.
type Tx struct {
	tx          *sql.Tx
	afterCommit []func()
}

// Tx runs work as if nothing else ran meanwhile, and commits unless it fails.
//
// Work is run again after a conflict, so it must keep other effects for AfterCommit. It must not
// write through db itself, which on SQLite would wait for this very transaction.
func (db *DB) Tx(ctx context.Context, work func(tx *Tx) error) error {
	for attempt := 1; ; attempt++ {
		err := db.attempt(ctx, work)
		if code := postgresCode(err); attempt == maxAttempts || (code != serializationFailure && code != deadlockDetected) {
			return err
		}
		if err := clock.Sleep(ctx, rand.N(time.Duration(attempt)*4*time.Millisecond)); err != nil {
			return err
		}
	}
}

func (db *DB) attempt(ctx context.Context, work func(tx *Tx) error) error {
	var options sql.TxOptions
	if db.postgres {
		options.Isolation = sql.LevelSerializable
	}
	begun, err := db.writers.BeginTx(ctx, &options)
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }() // does nothing after a commit
	tx := &Tx{tx: begun}
	if err := work(tx); err != nil {
		return err
	}
	if err := begun.Commit(); err != nil {
		return err
	}
	for _, effect := range tx.afterCommit {
		effect()
	}
	return nil
}

// TxInTurn is Tx for work that many want to do on the same rows of a table at once. They queue, across processes,
// where with Tx on PostgreSQL one of them could be undone until it gives up. The table's readers do not wait.
func (db *DB) TxInTurn(ctx context.Context, table string, work func(tx *Tx) error) error {
	return db.Tx(ctx, func(tx *Tx) error {
		if db.postgres {
			// Unlike any query, this waits before the transaction's snapshot is taken.
			if err := tx.Exec(ctx, `LOCK TABLE `+table+` IN SHARE ROW EXCLUSIVE MODE`); err != nil {
				return err
			}
		}
		return work(tx)
	})
}

// Snapshot lets work read the database as it stood at one moment. It holds up no writer.
func (db *DB) Snapshot(ctx context.Context, work func(q Querier) error) error {
	options := sql.TxOptions{ReadOnly: true}
	if db.postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	begun, err := db.readers.BeginTx(ctx, &options)
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }() // nothing was written
	return work(&Tx{tx: begun})
}

// AfterCommit runs an effect once the transaction has committed, and never otherwise.
func (t *Tx) AfterCommit(effect func()) { t.afterCommit = append(t.afterCommit, effect) }

// Exec implements Querier.
func (t *Tx) Exec(ctx context.Context, statement string, args ...any) error {
	return ChangeOr(ctx, t, nil, statement, args...)
}

func (t *Tx) exec(ctx context.Context, statement string, args []any) (sql.Result, error) {
	return t.tx.ExecContext(ctx, statement, bind(args)...)
}

func (t *Tx) query(ctx context.Context, statement string, args []any) (*sql.Rows, error) {
	return t.tx.QueryContext(ctx, statement, bind(args)...)
}

// IsDuplicate reports whether a statement broke a primary key or a unique constraint.
func IsDuplicate(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() == sqlitecodes.SQLITE_CONSTRAINT_UNIQUE || failure.Code() == sqlitecodes.SQLITE_CONSTRAINT_PRIMARYKEY
	}
	return postgresCode(err) == uniqueViolation
}

func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// IsUnavailable reports whether an error is the database's own trouble: unreachable, shutting
// down, locked or out of room. The same statement may then work later.
func IsUnavailable(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		primary := failure.Code() & 0xff
		return primary == sqlitecodes.SQLITE_FULL || primary == sqlitecodes.SQLITE_IOERR || primary == sqlitecodes.SQLITE_BUSY
	}
	if _, unreachable := errors.AsType[*pgconn.ConnectError](err); unreachable {
		return true
	}
	if code := postgresCode(err); code != "" {
		const connection, resources, operator = "08", "53", "57"
		return code[:2] == connection || code[:2] == resources || code[:2] == operator
	}
	_, cut := errors.AsType[*net.OpError](err)
	return cut || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, driver.ErrBadConn)
}
