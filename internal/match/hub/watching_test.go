package hub_test

import (
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
)

func watchedFromBehind(spec hub.Spec) hub.Spec {
	spec.Watching = map[account.ID]protocol.Watching{}
	for _, seat := range spec.Seats {
		spec.Watching[seat.Account] = protocol.Delayed
	}
	return spec
}

func TestAConsentAndItsWithdrawalOutliveTheNode(t *testing.T) {
	c := newCluster(t)
	c.delays.Spectators = time.Second
	first, h := c.node(), c.hub()
	id := h.create(c.spec(testgame.RealTime, table.PauseAndVote, 2))
	seats := h.seatAll(id, 2)
	agree := func(s *seat, allowed protocol.Watching) {
		s.Request(protocol.Request{Type: protocol.Consent, Watching: allowed}, "")
	}
	is := func(watching protocol.Watching) func(probe.Message) bool {
		return func(message probe.Message) bool { return message.Table.Watching == watching }
	}
	agree(seats[0], protocol.Live)
	agree(seats[1], protocol.Delayed)
	seats[1].Await("table", is(protocol.Delayed))
	first.kill()
	second := c.node()
	spectator := h.sit(id, protocol.NoSeat)
	if delay := spectator.Await("table").Table.DelayMs; delay != 1000 {
		t.Errorf("the spectator is %d ms behind", delay)
	}
	agree(seats[1], protocol.Closed)
	spectator.Await("bye", probetest.Code("forbidden"))
	second.kill()
	c.node()
	h.sit(id, protocol.NoSeat).Await("bye", probetest.Code("forbidden"))
}
