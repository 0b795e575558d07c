package store_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

func TestTransactionsInTurnNeverUndoEachOther(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		const callers = 20
		must.Succeed(t, db.Exec(t.Context(), `CREATE TABLE turns (taken BIGINT NOT NULL)`))
		must.Succeed(t, db.Exec(t.Context(), `INSERT INTO turns VALUES (0)`))
		var attempts atomic.Int32
		var rush sync.WaitGroup
		for range callers {
			rush.Go(func() {
				if err := db.TxInTurn(t.Context(), "turns", func(tx *store.Tx) error {
					attempts.Add(1)
					return tx.Exec(t.Context(), `UPDATE turns SET taken = taken + 1`)
				}); err != nil {
					t.Error(err)
				}
			})
		}
		rush.Wait()
		if taken := must.Get(store.One[int](t.Context(), db, `SELECT taken FROM turns`)); taken != callers || attempts.Load() != callers {
			t.Errorf("%d callers took %d turns in %d attempts", callers, taken, attempts.Load())
		}
	})
}
