// Package storetest gives tests real, empty databases.
package storetest

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the "pgx" driver

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/scratchpg"
)

// Each runs a test on SQLite, then on PostgreSQL.
func Each(t *testing.T, test func(t *testing.T, db *store.DB)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Open(t, PostgresURL(t))) })
}

// SQLite opens a new SQLite database.
func SQLite(tb testing.TB) *store.DB {
	tb.Helper()
	return Open(tb, filepath.Join(tb.TempDir(), "test.db"))
}

// Open opens a database until the end of the test.
func Open(tb testing.TB, location string) *store.DB {
	tb.Helper()
	db := must.Get(store.Open(tb.Context(), location))
	tb.Cleanup(func() {
		if err := db.Close(); err != nil {
			tb.Error(err)
		}
	})
	return db
}

// PostgresURL names a new, empty schema on the test binary's own server.
func PostgresURL(tb testing.TB) string {
	tb.Helper()
	server, err := postgres()
	must.Succeed(tb, err)
	pool := must.Get(sql.Open("pgx", server.address))
	defer pool.Close()
	schema := "test_" + store.NewID()
	must.Get(pool.ExecContext(tb.Context(), "CREATE SCHEMA "+schema))
	if strings.Contains(server.address, "?") {
		return server.address + "&search_path=" + schema
	}
	return server.address + "?search_path=" + schema
}

type postgresServer struct {
	address string
	stop    func() // held so that the server lasts as long as the process
}

// REJEU_TEST_POSTGRES names a server to use instead, which then keeps the tests' schemas.
var postgres = sync.OnceValues(func() (postgresServer, error) {
	if address := os.Getenv("REJEU_TEST_POSTGRES"); address != "" {
		return postgresServer{address: address}, nil
	}
	address, stop, err := scratchpg.Start()
	return postgresServer{address, stop}, err
})
