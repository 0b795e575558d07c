package hub_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
)

func firstHasLeft(message probe.Message) bool {
	return message.Table.Seats[0].Presence == protocol.Left
}

// wantOwnSight fails if the first seat's client was made a spectator, or shown another side.
func (s *seat) wantOwnSight(t *testing.T) {
	t.Helper()
	for _, message := range s.Seen {
		if message.Type == "welcome" && message.Role != protocol.Player || message.Type == "view" && message.Side != 0 {
			t.Fatalf("a player got a %s of side %d, as %q", message.Type, message.Side, message.Role)
		}
	}
}

func TestALoserWhoReconnectsAroundTheLastTickIsToldTheEnd(t *testing.T) {
	t.Parallel()
	for name, client := range map[string]string{"the same client": "tab", "another": "reloaded", "one with no name": ""} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.node()
			h, spec := c.hub(), c.spec(testgame.RealTime, table.PlayOn, 2)
			spec.Speed = protocol.MinSpeed
			id := h.create(spec)
			loser := h.open(id, link.Attach{Client: "tab"})
			loser.Await("view")
			// The node gets both in this order, ahead of the tick that applies the forfeit.
			loser.ask(protocol.Resign)
			for range 2 {
				back := h.open(id, link.Attach{Client: client, Retry: client != "reloaded", Side: new(game.Everyone)})
				if winners := back.Await("end").Outcome.Winners; !slices.Equal(winners, []game.Side{1}) {
					t.Errorf("the winners are %v", winners)
				}
				back.wantOwnSight(t)
			}
		})
	}
}

func TestAClientThatResignedKeepsItsPlaceAndItsFogUntilTheEnd(t *testing.T) {
	t.Parallel()
	for _, watching := range []protocol.Watching{protocol.Closed, protocol.Live} {
		t.Run(string(watching), func(t *testing.T) {
			c := newCluster(t)
			first, h, spec := c.node(), c.hub(), c.spec(testgame.RealTime, table.PlayOn, 3)
			spec.Watching = map[account.ID]protocol.Watching{spec.Seats[1].Account: watching, spec.Seats[2].Account: watching}
			id := h.create(spec)
			old := h.open(id, link.Attach{Client: "tab"})
			old.ask(protocol.Resign)
			old.Await("table", firstHasLeft)

			back := h.open(id, link.Attach{Client: "tab", Retry: true, Side: new(game.Everyone)})
			if !back.Await("welcome").Resumed {
				t.Error("the client was not resumed")
			}
			back.Await("view", isFull)
			old.Await("closed")
			c.node()
			must.Succeed(t, first.Drain(t.Context()))
			back.Await("view", isFull)
			back.Request(protocol.Request{Type: protocol.WatchSide, Side: new(game.Everyone)}, "")
			back.Await("refused", probetest.Code("notYourSide"))
			back.add(1)
			back.Await("refused", probetest.Code("notYourSide"))

			h.sit(id, 1).ask(protocol.Resign)
			back.Await("end")
			back.wantOwnSight(t)
		})
	}
}

func TestASpectatorIsToldTheEndWhenTheLastConsentLeavesWithItsPlayer(t *testing.T) {
	c := newCluster(t)
	c.node()
	h, spec := c.hub(), c.spec(testgame.RealTime, table.PlayOn, 2)
	spec.Setup = testgame.Setup{Sides: 4, Goal: 1e6}.JSON()
	spec.Seats = append(spec.Seats, hub.Seat{Bot: "tally", Side: 2, Team: 2}, hub.Seat{Bot: "tally", Side: 3, Team: 3})
	id := h.create(watchedFromBehind(spec))
	seats := h.seatAll(id, 2)
	seats[0].ask(protocol.Resign)
	seats[0].Await("table", firstHasLeft)
	reloaded := h.sit(id, 0)
	if role := reloaded.Await("welcome").Role; role != protocol.Spectator {
		t.Errorf("a new client of a seat that has left is a %s", role)
	}
	seats[1].ask(protocol.Resign)
	reloaded.Await("end")
}
