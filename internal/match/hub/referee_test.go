package hub_test

import (
	"errors"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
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

func (h testHub) rule(id string, kind hub.RulingKind, referee account.User, want error) {
	h.t.Helper()
	err := h.db.Tx(h.t.Context(), func(tx *store.Tx) error { return h.Rule(h.t.Context(), tx, id, kind, referee) })
	if !errors.Is(err, want) {
		h.t.Fatalf("%s gave %v, want %v", kind, err, want)
	}
}

func heldByReferee(message probe.Message) bool {
	return message.Table.Referee != nil && message.Table.Status == protocol.StatusPaused
}

func TestRulingsOutliveTheirHubAndTheirNode(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		c := newClusterOn(t, db)
		n, h := c.node(), c.hub()
		referee, spec := accounttest.Account(t, db, "Umpire"), c.spec(testgame.RealTime, table.PauseAndVote, 2)
		id := h.create(spec)
		h.seatAll(id, 2)
		h.rule(id, hub.Pause, account.User{ID: spec.Seats[0].Account}, hub.ErrOwnMatch)
		h.rule(id, hub.Annul, referee, hub.ErrNotOver)

		n.kill()
		h.rule(id, hub.Pause, referee, nil)
		h.kill()
		n, h = c.node(), c.hub()
		first := h.sit(id, 0)
		first.Await("table", heldByReferee)

		n.kill()
		c.node()
		first = h.sit(id, 0)
		first.Await("table", heldByReferee)
		// Seat 1 stays away for far longer than its allowance.
		c.clock.Advance(time.Hour)
		first.Await("table", heldByReferee, secondIsAbsent(func(*protocol.Absence) bool { return true }))
		c.clock.Advance(time.Hour)
		h.rule(id, hub.Resume, referee, nil)
		h.sit(id, 1)
		first.AwaitStatus(protocol.StatusRunning)

		h.rule(id, hub.End, referee, nil)
		h.rule(id, hub.Resume, referee, hub.ErrOver)
		first.Await("end")
		if match := h.awaitStatus(id, hub.Void); !match.CalledOff() || match.Ruling.Referee != "Umpire" || match.Seats[1].Left {
			t.Errorf("the match is %+v", match)
		}
		must.Get(archive.Describe(t.Context(), db, id))
	})
}

func TestAMatchObeysADatabaseThatForgotItsRulings(t *testing.T) {
	c := newCluster(t)
	c.node()
	h, referee := c.hub(), accounttest.Account(t, c.db, "Umpire")
	id := h.create(c.spec(testgame.RealTime, table.PauseAndVote, 2))
	first := h.seatAll(id, 2)[0]
	h.rule(id, hub.Pause, referee, nil)
	first.Await("table", heldByReferee)
	must.Succeed(t, c.db.Exec(t.Context(), `DELETE FROM match_rulings`))
	c.clock.Advance(time.Second)
	h.rule(id, hub.End, referee, nil)
	h.awaitStatus(id, hub.Void)
}

func TestARulingWakesARestingMatchAndAForgottenPauseLapses(t *testing.T) {
	c := newCluster(t)
	c.node(restAtOnce)
	h := c.hub()
	id := h.create(c.spec(testgame.TurnBased, table.PlayOn, 2))
	h.rule(id, hub.Pause, accounttest.Account(t, c.db, "Umpire"), nil)
	probetest.Eventually(t, "the match rests with the ruling", func() bool {
		last := c.last(id)
		return last.Refereed && last.Status == journal.Resting
	})
	first := h.sit(id, 0)
	first.Await("table", heldByReferee)
	c.clock.Advance(table.LongestPause)
	first.AwaitStatus(protocol.StatusRunning)
}
