package store_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

type level int

func (level) String() string { return "a level" }

func TestValuesComeBackAsStored(t *testing.T) {
	type key struct{ ID string }
	type row struct {
		key
		Level      level
		Done       bool
		Bytes      []byte
		At, Never  time.Time
		List       store.JSON[[]int]
		Unanswered *string
	}
	want := row{key{"007"}, 3, true, []byte("12"), time.UnixMilli(1e12).UTC(), time.Time{}, store.JSON[[]int]{Value: []int{1, 2}}, nil}
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		must.Succeed(t, db.Exec(t.Context(), `CREATE TABLE sample (id TEXT PRIMARY KEY, level BIGINT, done BOOLEAN, bytes BYTEA, at BIGINT, never BIGINT, list TEXT, unanswered TEXT)`))
		const insert = `INSERT INTO sample VALUES ($2, $1, $3, $4, $5, $6, $7, $8)`
		args := []any{want.Level, want.ID, want.Done, want.Bytes, want.At, want.Never, want.List, want.Unanswered}
		must.Succeed(t, db.Exec(t.Context(), insert, args...))
		if err := db.Exec(t.Context(), insert, args...); !store.IsDuplicate(err) {
			t.Errorf("a second insert gave %v", err)
		}
		list, ids := store.In(1, []string{"7", "007"})
		got, err := store.One[row](t.Context(), db, `SELECT * FROM sample WHERE id IN (`+list+`)`, ids...)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
		if _, err := store.One[row](t.Context(), db, `SELECT * FROM sample WHERE id = '7'`); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("no row gave %v", err)
		}
	})
}

func TestTransactionsLoseNoUpdateAndUndoFailures(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		must.Succeed(t, db.Exec(t.Context(), `CREATE TABLE counter (total BIGINT)`))
		must.Succeed(t, db.Exec(t.Context(), `INSERT INTO counter VALUES (0)`))
		var effects atomic.Int32
		add := func(verdict error) error {
			return db.Tx(t.Context(), func(tx *store.Tx) error {
				tx.AfterCommit(func() { effects.Add(1) })
				total, err := store.One[int](t.Context(), tx, `SELECT total FROM counter`)
				if err != nil {
					return err
				}
				err = tx.Exec(t.Context(), `UPDATE counter SET total = $1`, total+1)
				return errors.Join(err, verdict)
			})
		}
		var group errgroup.Group
		for range 12 {
			group.Go(func() error { return add(nil) })
		}
		must.Succeed(t, group.Wait())
		if err := add(errors.ErrUnsupported); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("a failed transaction gave %v", err)
		}
		if total, err := store.One[int](t.Context(), db, `SELECT total FROM counter`); total != 12 || effects.Load() != 12 {
			t.Errorf("total %d (%v) and %d effects, want 12 of each", total, err, effects.Load())
		}
	})
}

func TestNewerSchemaIsRefused(t *testing.T) {
	for _, location := range []string{filepath.Join(t.TempDir(), "odd name?#%.db"), storetest.PostgresURL(t)} {
		must.Succeed(t, storetest.Open(t, location).Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`))
		if _, err := store.Open(t.Context(), location); err == nil || !strings.Contains(err.Error(), "version 9999") {
			t.Errorf("%s: got %v", location, err)
		}
	}
}

func TestTheDatabasesOwnTroubleIsToldApart(t *testing.T) {
	_, err := store.Open(t.Context(), "postgres://rejeu:hunter2@/rejeu?host="+t.TempDir())
	if !store.IsUnavailable(err) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a stopped server gave %v", err)
	}

	db := storetest.SQLite(t)
	must.Succeed(t, db.Exec(t.Context(), `CREATE TABLE heap (content BYTEA)`))
	must.Succeed(t, db.Exec(t.Context(), `PRAGMA max_page_count = 1`))
	const insert = `INSERT INTO heap VALUES (zeroblob(1000000))`
	if err := db.Exec(t.Context(), insert); !store.IsUnavailable(err) {
		t.Errorf("a full database gave %v", err)
	}
	must.Succeed(t, db.Exec(t.Context(), `PRAGMA max_page_count = 100000`))
	must.Succeed(t, db.Exec(t.Context(), insert))
	if err := db.Exec(t.Context(), `INSERT INTO nowhere VALUES (1)`); err == nil || store.IsUnavailable(err) {
		t.Errorf("a wrong statement gave %v", err)
	}
}

func TestColumnsGoToFieldsByName(t *testing.T) {
	type person struct{ ID, Name string }
	type row struct {
		person
		Match string
		From  person
	}
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		const whole = `SELECT 'd' AS from_name, 'c' AS match_id, 'b' AS name, 'e' AS from_id`
		if got, err := store.One[row](t.Context(), db, whole+`, 'a' AS id`); got != (row{person{"a", "b"}, "c", person{"e", "d"}}) {
			t.Errorf("got %+v, %v", got, err)
		}
		for _, wrong := range []string{whole, whole + `, 'a' AS id, 'f' AS other`, whole + `, 'a' AS name`} {
			if _, err := store.One[row](t.Context(), db, wrong); err == nil {
				t.Errorf("%s was taken", wrong)
			}
		}
	})
}
