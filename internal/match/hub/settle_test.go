package hub_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

// results collects what the settlements that committed were given.
func results(into chan<- hub.Result) func(*hub.Hub) {
	return func(h *hub.Hub) {
		h.OnSettle(func(_ context.Context, tx *store.Tx, result hub.Result) error {
			tx.AfterCommit(func() { into <- result })
			return nil
		})
	}
}

func (c *cluster) awaitFreed(id string) {
	c.t.Helper()
	probetest.Eventually(c.t, "the journal is freed", func() bool {
		last := c.last(id)
		_, err := c.journals.Of(id).Since(c.t.Context(), journal.Entry{Sequence: last.Sequence})
		due, _ := store.All[string](c.t.Context(), c.db, `SELECT id FROM matches WHERE id = $1 AND due_at IS NOT NULL`, id)
		return last.Status == journal.Ended && errors.Is(err, journal.ErrDamaged) && len(due) == 0
	})
}

func TestTwoHubsSettleOnceAndOnlyThenFreeTheJournal(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		c := newClusterOn(t, db)
		var failing atomic.Bool
		failing.Store(true)
		settled, out := make(chan hub.Result, 2), make(chan hub.Seat, 2)
		hooks := func(h *hub.Hub) {
			results(settled)(h)
			h.OnSettle(func(context.Context, *store.Tx, hub.Result) error {
				if failing.Load() {
					return errors.New("the disk is full")
				}
				return nil
			})
			h.OnOut(func(_ context.Context, tx *store.Tx, _ hub.Match, seat hub.Seat) error {
				tx.AfterCommit(func() { out <- seat })
				return nil
			})
		}
		c.node()
		h, other := c.hub(hooks), c.hub(hooks)
		spec := c.spec(testgame.RealTime, table.PauseAndVote, 3)
		spec.Seats[1].Team = 0
		id := h.create(spec)
		winner, leaver, loser := h.sit(id, 0), h.sit(id, 1), other.sit(id, 2)
		winner.AwaitStatus(protocol.StatusRunning)
		leaver.ask(protocol.Resign)
		if seat := <-out; seat.Account != spec.Seats[1].Account || !seat.Left {
			t.Errorf("out: %+v", seat)
		}
		winner.add(1e6)
		winner.Await("notice", probetest.Code("storage"))
		if _, err := archive.Load(t.Context(), db, id); err == nil {
			t.Error("a settlement that failed has left a replay")
		}
		failing.Store(false)
		winner.Await("end")
		loser.Await("end")
		c.awaitFreed(id)

		result := <-settled
		won := []bool{result.Won(result.Seats[0]), result.Won(result.Seats[1]), result.Won(result.Seats[2])}
		if report, _ := result.Report.(testgame.Report); !slices.Equal(won, []bool{true, false, false}) || report.Scores[0] != 1e6 {
			t.Errorf("won %v, report %+v", won, result.Report)
		}
		if len(settled) > 0 || len(out) > 0 {
			t.Error("a hook ran twice")
		}

		must.Succeed(c.t, db.Tx(t.Context(), func(tx *store.Tx) error { return h.PersonalData().Erase(t.Context(), tx, spec.Seats[2].Account) }))
		recorded := must.Get(archive.Load(t.Context(), db, id))
		if names := recorded.Participants; names[0].Name == "" || names[2].Name != "" {
			t.Errorf("after one account's deletion the replay names %+v", names)
		}
	})
}

func TestAMatchThatNobodyAttendsIsVoidAfterAnHour(t *testing.T) {
	c := newCluster(t)
	settled := make(chan hub.Result, 1)
	c.node(restAtOnce)
	id := c.hub(results(settled)).create(c.spec(testgame.RealTime, table.PauseAndVote, 2))
	probetest.Eventually(t, "the match rests", func() bool { return !c.last(id).WakeAt.IsZero() })
	c.clock.Advance(time.Hour)
	c.awaitFreed(id)
	if result := <-settled; result.Status != hub.Void || result.Draw() || result.Report != nil {
		t.Errorf("result %+v", result)
	}
}

func TestADeletedMatchStopsAndLeavesNothing(t *testing.T) {
	c := newCluster(t)
	settled := make(chan hub.Result, 1)
	n, h := c.node(), c.hub(results(settled))
	id := h.create(c.againstBot())
	player := h.seatAll(id, 1)[0]
	must.Succeed(c.t, h.Abandon(t.Context(), c.db, id))
	player.Await("bye", probetest.Code("deleted"))
	c.awaitFreed(id)
	probetest.Eventually(t, "the node lets go", func() bool { return n.Held() == 0 })
	if _, err := h.Find(t.Context(), c.db, id); !errors.Is(err, hub.ErrNotFound) || (<-settled).Status != hub.Void {
		t.Errorf("finding it gave %v", err)
	}
}

func TestABadOrUndoneCreationLeavesNoMatch(t *testing.T) {
	c := newCluster(t)
	c.node()
	h := c.hub()
	h.create(c.againstBot())
	for name, spoil := range map[string]func(*hub.Spec){
		"game": func(s *hub.Spec) { s.Game = "chess" }, "setup": func(s *hub.Spec) { s.Setup = []byte("{") },
		"id": func(s *hub.Spec) { s.ID = "a.>" }, "side": func(s *hub.Spec) { s.Seats[1].Side = 2 },
		"speed": func(s *hub.Spec) { s.Speed = 100 }, "policy": func(s *hub.Spec) { s.Policy = "" },
		"seat taken twice": func(s *hub.Spec) { s.Seats[1] = s.Seats[0] }, "no person": func(s *hub.Spec) { s.Seats = s.Seats[1:] },
	} {
		spec := c.againstBot()
		spoil(&spec)
		if _, err := h.Create(t.Context(), c.db, spec); !errors.Is(err, hub.ErrBadMatch) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	spec := c.againstBot()
	_ = c.db.Tx(t.Context(), func(tx *store.Tx) error {
		must.Get(h.Create(t.Context(), tx, spec))
		return errors.ErrUnsupported
	})
	if matches, err := h.Matches(t.Context(), c.db, hub.Filter{}); len(matches) != 1 {
		t.Errorf("%d matches: %v", len(matches), err)
	}
}

func TestLostNewsOfADepartureIsRepeated(t *testing.T) {
	c := newCluster(t)
	c.node()
	var tries atomic.Int32
	h := c.hub(func(h *hub.Hub) {
		h.OnOut(func(context.Context, *store.Tx, hub.Match, hub.Seat) error {
			if tries.Add(1) == 1 {
				c.clock.Advance(time.Minute)
				return errors.New("the database is away")
			}
			return nil
		})
	})
	id := h.create(c.spec(testgame.RealTime, table.PauseAndVote, 3))
	h.seatAll(id, 3)[2].ask(protocol.Resign)
	probetest.Eventually(t, "the player is released", func() bool { return h.awaitStatus(id, hub.Live).Seats[2].Out })
}
