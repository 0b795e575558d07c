package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
)

func TestASQLiteFileIsCopiedBeforeItIsMigrated(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "it's 100%.db")
	// It stays open, so that its row is only in the write-ahead log, as after a crash.
	old := must.Get(OpenEmpty(ctx, path, 1))
	defer old.Close()
	must.Succeed(t, old.Exec(ctx, `INSERT INTO users (id, name, guest, created_at) VALUES ('1', 'Ada', TRUE, 1)`))
	wantFirstSchema := func(db *DB) {
		t.Helper()
		version := must.Get(One[int](ctx, db, `SELECT MAX(version_id) FROM goose_db_version`))
		if name := must.Get(One[string](ctx, db, `SELECT name FROM users`)); version != 1 || name != "Ada" {
			t.Errorf("got version %d and %q", version, name)
		}
	}

	must.Succeed(t, os.Mkdir(path+".v1", 0o700))
	if _, err := Open(ctx, path); err == nil || !strings.Contains(err.Error(), "was not upgraded") {
		t.Fatalf("with no room for the copy, got %v", err)
	}
	wantFirstSchema(old)

	must.Succeed(t, os.Remove(path+".v1"))
	for _, want := range []string{path + ".v1", ""} {
		db := must.Get(Open(ctx, path))
		if must.Succeed(t, db.Close()); db.CopyBeforeUpgrade() != want {
			t.Errorf("the copy is %q, want %q", db.CopyBeforeUpgrade(), want)
		}
	}
	if mode := must.Get(os.Stat(path + ".v1")).Mode(); mode != 0o600 || len(must.Get(filepath.Glob(filepath.Dir(path)+"/*.partial"))) > 0 {
		t.Errorf("the copy has the mode %v, or a partial file is left", mode)
	}
	kept := must.Get(connect(path + ".v1"))
	defer kept.Close()
	wantFirstSchema(kept)
}
