package hub_test

import (
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

func TestAResignationOutlivesItsHubAndItsNode(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		c := newClusterOn(t, db)
		n, h := c.node(), c.hub()
		spec := c.spec(testgame.TurnBased, table.PlayOn, 3)
		id := h.create(spec)
		h.seatAll(id, 3)
		dueAfter := func(moment time.Time) int {
			return must.Get(store.One[int](t.Context(), db, `SELECT COUNT(*) FROM match_resignations WHERE due_at > $1`, moment))
		}

		n.kill()
		must.Succeed(c.t, db.Tx(t.Context(), func(tx *store.Tx) error { return h.Resign(t.Context(), tx, id, spec.Seats[1].Account) }))
		probetest.Eventually(t, "the hub has tried once", func() bool { return dueAfter(c.clock.Now()) == 1 })
		h.kill()

		c.node()
		h = c.hub()
		c.clock.Advance(time.Minute)
		probetest.Eventually(t, "that seat alone has left", func() bool {
			match, err := h.Find(t.Context(), db, id)
			return err == nil && !match.Seats[0].Out && match.Seats[1].Left && !match.Seats[2].Out
		})
		c.clock.Advance(time.Minute)
		probetest.Eventually(t, "it is no longer repeated", func() bool { return dueAfter(time.Unix(1, 0)) == 0 })
	})
}
