package store_test

import (
	"context"
	"database/sql"
	"fmt"
	"testing"
	"time"

	"github.com/pressly/goose/v3/lock"
	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

func TestHubsThatStartTogetherMigrateOnceAndWork(t *testing.T) {
	for name, locate := range map[string]func(testing.TB) string{"direct": storetest.PostgresURL, "pgbouncer": storetest.PooledURL} {
		t.Run(name, func(t *testing.T) {
			const hubs = 6 // more than the pooler has connections
			location := locate(t)
			group, ctx := errgroup.WithContext(t.Context())
			for range hubs {
				group.Go(func() error { return startAndQuery(ctx, location) })
			}
			must.Succeed(t, group.Wait())
			db := storetest.Open(t, location)
			twice, err := store.All[int](t.Context(), db, `SELECT version_id FROM goose_db_version GROUP BY version_id HAVING COUNT(*) > 1`)
			if err != nil || len(twice) > 0 {
				t.Errorf("migrations that ran twice: %v, %v", twice, err)
			}
			// A lock left on one of the pooler's connections would hold up the next upgrade.
			if held, err := store.One[int](t.Context(), db, `
				SELECT COUNT(*) FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND state = 'idle'`); err != nil || held > 0 {
				t.Errorf("%d locks are left: %v", held, err)
			}
		})
	}
}

func TestNoClientOfAPoolerSharesTheLockOfAMigration(t *testing.T) {
	location := storetest.PooledURL(t)
	other := must.Get(sql.Open("pgx", location+"&default_query_exec_mode=exec"))
	defer other.Close()
	// PgBouncer opens connections only as they are needed.
	var warm errgroup.Group
	for range 4 {
		warm.Go(func() error {
			_, err := other.ExecContext(t.Context(), `SELECT pg_sleep(0.2)`)
			return err
		})
	}
	must.Succeed(t, warm.Wait())
	// The first migration waits for this transaction, which creates the same table.
	obstacle := must.Get(other.BeginTx(t.Context(), nil))
	must.Get(obstacle.ExecContext(t.Context(), `CREATE TABLE users ()`))
	var hub errgroup.Group
	hub.Go(func() error { return startAndQuery(t.Context(), location) })
	for waiting := false; !waiting; time.Sleep(10 * time.Millisecond) {
		must.Succeed(t, obstacle.QueryRowContext(t.Context(), `SELECT EXISTS (SELECT 1 FROM pg_locks WHERE NOT granted)`).Scan(&waiting))
	}
	for range 8 {
		var taken bool
		must.Succeed(t, other.QueryRowContext(t.Context(), `SELECT pg_try_advisory_xact_lock($1)`, lock.DefaultLockID).Scan(&taken))
		if taken {
			t.Error("another client got the lock during the migration")
		}
	}
	must.Succeed(t, obstacle.Rollback())
	must.Succeed(t, hub.Wait())
}

func startAndQuery(ctx context.Context, location string) error {
	db, err := store.Open(ctx, location)
	if err != nil {
		return err
	}
	defer db.Close()
	for i := range 20 {
		next, err := store.One[int](ctx, db, `SELECT CAST($1 AS BIGINT) + 1`, i)
		if err != nil {
			return err
		}
		if next != i+1 {
			return fmt.Errorf("%d + 1 gave %d", i, next)
		}
	}
	return nil
}
