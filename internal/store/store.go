// Package store runs the same SQL on SQLite and on PostgreSQL, and owns the schema.
//
// Queries belong to the services that need them. They use $1 placeholders and the column types
// TEXT, BIGINT, BOOLEAN, DOUBLE PRECISION and BYTEA; a time is a BIGINT of Unix milliseconds.
package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

const (
	postgresConnections = 16
	sqliteReaders       = 4
	connectTimeout      = 10 * time.Second
)

// DB is an open, migrated database. It is safe for concurrent use.
type DB struct {
	// SQLite takes one writer at a time. Queueing for a single connection is fair, where its own
	// busy handler sleeps and polls. On PostgreSQL both are the same pool.
	writers, readers *sql.DB
	postgres         bool
	copied           string
}

// Open connects to a postgres:// URL, or opens or creates a SQLite file, and migrates it. It refuses
// to migrate a SQLite file of which it cannot keep a copy.
func Open(ctx context.Context, location string) (*DB, error) {
	db, err := connect(location)
	if err != nil {
		return nil, fmt.Errorf("database: %w", err)
	}
	// A URL may hold a password.
	name := "database " + location
	if db.postgres {
		name = "database"
	}
	if err := db.migrate(ctx, location); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), db.Close())
	}
	return db, nil
}

func connect(location string) (*DB, error) {
	scheme, _, isURL := strings.Cut(location, "://")
	switch {
	case !isURL:
		return connectSQLite(location)
	case scheme == "postgres" || scheme == "postgresql":
		return connectPostgres(location)
	default:
		return nil, fmt.Errorf("%.20s:// is not supported: give a postgres:// URL or the path of a SQLite file", scheme)
	}
}

func connectPostgres(address string) (*DB, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	// A pooler such as PgBouncer changes the connection between two statements, and a named statement
	// stays behind. This mode keeps only the types of each, and still needs one round trip.
	if !strings.Contains(address, "default_query_exec_mode=") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	pool := sized(stdlib.OpenDB(*config), postgresConnections)
	return &DB{writers: pool, readers: pool, postgres: true}, nil
}

func connectSQLite(path string) (*DB, error) {
	source := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() +
		"?_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)"
	writers, err := sql.Open("sqlite", source+"&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)")
	if err != nil {
		return nil, err
	}
	readers, err := sql.Open("sqlite", source+"&_pragma=query_only(1)")
	if err != nil {
		return nil, errors.Join(err, writers.Close())
	}
	return &DB{writers: sized(writers, 1), readers: sized(readers, sqliteReaders)}, nil
}

func sized(pool *sql.DB, connections int) *sql.DB {
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool
}

// Ping reports whether the database answers.
func (db *DB) Ping(ctx context.Context) error { return db.readers.PingContext(ctx) }

// Close waits for running queries, then disconnects.
func (db *DB) Close() error { return errors.Join(db.readers.Close(), db.writers.Close()) }

// NewID gives an identifier of 80 random bits, safe in a URL, a file name and a NATS subject.
func NewID() string { return strings.ToLower(rand.Text()[:16]) }
