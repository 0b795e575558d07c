package hub_test

import (
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/bus/bustest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
)

// lose deletes messages behind the journal's back: of a subject, the one at that distance from the
// last or, with -1, all.
func (c *cluster) lose(subject string, fromEnd int) {
	c.t.Helper()
	ctx := c.t.Context()
	streams := must.Get(jetstream.New(bustest.Connect(c.t, c.server).Conn()))
	lost := 0
	for name := range streams.StreamNames(ctx).Name() {
		stream := must.Get(streams.Stream(ctx, name))
		var sequences []uint64
		for from := uint64(1); ; {
			message, err := stream.GetMsg(ctx, from, jetstream.WithGetMsgSubject(subject))
			if err != nil {
				break
			}
			sequences, from = append(sequences, message.Sequence), message.Sequence+1
		}
		for i, sequence := range sequences {
			if fromEnd < 0 || i == len(sequences)-1-fromEnd {
				must.Succeed(c.t, stream.DeleteMsg(ctx, sequence))
				lost++
			}
		}
	}
	if lost == 0 {
		c.t.Fatalf("%s has no such message", subject)
	}
}

// playAndStop has a player score a point with each of five orders. The node then saves the match, or dies.
func (c *cluster) playAndStop(rules game.Rules, saved bool) (id string) {
	c.t.Helper()
	n, h := c.node(), c.hub()
	id = h.create(c.spec(rules, table.PlayOn, 2))
	seats := h.seatAll(id, 2)
	for range 5 {
		for _, player := range seats {
			player.add(1)
			player.awaitAcks()
		}
	}
	if saved {
		must.Succeed(c.t, n.Drain(c.t.Context()))
	}
	h.kill()
	n.kill()
	return id
}

func TestAMatchThatLostWhatItAcknowledgedIsSetAside(t *testing.T) {
	t.Parallel()
	for name, harm := range map[string]func(c *cluster, id string){
		"its last entry":  func(c *cluster, id string) { c.lose("journal.*."+id, 0) },
		"a middle entry":  func(c *cluster, id string) { c.lose("journal.*."+id, 2) },
		"all its entries": func(c *cluster, id string) { c.lose("journal.*."+id, -1) },
		"its receipt too": func(c *cluster, id string) {
			c.lose("journal.*."+id, -1)
			must.Succeed(c.t, c.journals.Of(id).ForgetReceipt(c.t.Context()))
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			id := c.playAndStop(testgame.RealTime, false)
			harm(c, id)
			settled := make(chan hub.Result, 2)
			c.node()
			h, other := c.hub(results(settled)), c.hub(results(settled))
			for _, player := range []*seat{h.sit(id, 0), other.sit(id, 1)} {
				bye := player.Await("bye", probetest.Code("setAside"))
				if bye.Cause != "damaged" || slices.ContainsFunc(player.Seen, isFull) {
					t.Errorf("the player saw %+v", player.Seen)
				}
			}
			if result := <-settled; result.Status != hub.SetAside || !result.Damaged || result.Outcome != nil || len(settled) > 0 {
				t.Errorf("result %+v", result)
			}
			if _, err := h.SetAsideJournal(t.Context(), id); err != nil {
				t.Errorf("what is left of its journal: %v", err)
			}
		})
	}
}

func TestAJournalThatCanBeRebuiltGoesOnWhole(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		rules game.Rules
		saved bool
		lost  string
	}{
		"the setup":                   {testgame.RealTime, true, "setup"},
		"the first snapshot":          {testgame.RealTime, false, "snapshot"},
		"every snapshot of the turns": {testgame.TurnBased, true, "snapshot"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			id := c.playAndStop(test.rules, test.saved)
			c.lose("blob."+id+"."+test.lost, -1)
			c.node()
			player := c.hub().sit(id, 0)
			welcome := player.Await("welcome")
			// The last order may still be waiting for its tick.
			player.Await("view", func(probe.Message) bool { return player.score(t) >= 5 })
			if welcome.NextOrder != 6 || welcome.Meta[hub.RewoundLabel] != "" || player.score(t) != 5 {
				t.Errorf("a score of %d after %+v", player.score(t), welcome)
			}
		})
	}
}

func TestTurnsGoBackToTheLastThatCanBeProved(t *testing.T) {
	c := newCluster(t)
	n, h := c.node(), c.hub()
	id := h.create(c.spec(testgame.TurnBased, table.PlayOn, 2))
	seats := []*seat{h.open(id, link.Attach{Client: "tab"}), h.sit(id, 1)}
	for _, player := range seats {
		player.AwaitStatus(protocol.StatusRunning)
	}
	for range 5 {
		for _, player := range seats {
			player.add(1)
			player.awaitAcks()
		}
	}
	n.kill()
	c.lose("journal.*."+id, 3)
	c.node()
	// The socket that was open closes with no farewell, so that its client comes back.
	if seats[0].Await("closed"); slices.ContainsFunc(seats[0].Seen, func(message probe.Message) bool { return message.Type == "bye" }) {
		t.Error("the client was told not to reconnect")
	}
	player := h.open(id, link.Attach{Client: "tab", Retry: true})
	welcome := player.Await("welcome")
	if player.Await("view"); welcome.Resumed || welcome.NextOrder != 4 || welcome.Meta[hub.RewoundLabel] == "" || player.score(t) != 3 {
		t.Errorf("a score of %d after %+v", player.score(t), welcome)
	}
	player.orders = 3
	player.add(1)
	if player.awaitAcks(); player.score(t) != 4 {
		t.Errorf("a new move gave a score of %d", player.score(t))
	}
}

func TestSettledMatchesLeaveNothingOnTheBus(t *testing.T) {
	c := newCluster(t)
	c.node()
	h := c.hub()
	ended, live := h.create(c.againstBot()), h.create(c.againstBot())
	h.seatAll(live, 1)
	h.seatAll(ended, 1)[0].ask(protocol.Resign)
	c.awaitFreed(ended)
	probetest.Eventually(t, "only the live match is left", func() bool {
		must.Succeed(c.t, h.ReviewJournals(t.Context()))
		stored, _ := c.journals.Matches(t.Context())
		return slices.Equal(stored, []string{live})
	})
	h.sit(ended, 0).Await("end")
}

func TestAJournalWithoutAReceiptIsGivenOne(t *testing.T) {
	c := newCluster(t)
	id := c.playAndStop(testgame.RealTime, false)
	_, journals, _ := c.connect()
	must.Succeed(c.t, journals.Of(id).ForgetReceipt(t.Context()))
	h := c.hub()
	must.Succeed(c.t, h.ReviewJournals(t.Context()))
	c.lose("journal.*."+id, 0)
	h.sit(id, 0).Await("bye", probetest.Code("setAside"))
}

func TestTurnsThatLostEveryTraceGoOnUnderALaterEpochAndSurviveASnapshot(t *testing.T) {
	c := newCluster(t)
	n, h := c.node(), c.hub()
	id := h.create(c.spec(testgame.TurnBased, table.PlayOn, 2))
	open := h.seatAll(id, 1)[0]
	for range 3 {
		next := c.node()
		probetest.Eventually(t, "a hand-over", func() bool { return n.Drain(t.Context()) == nil && next.Held() == 1 })
		open.Await("view", isFull)
		n = next
	}
	c.clock.Advance(time.Minute)
	n.kill()
	c.lose("journal.*."+id, -1)
	must.Succeed(c.t, c.journals.Of(id).ForgetReceipt(t.Context()))
	n = c.node()
	open.Await("closed")

	player := h.seatAll(id, 1)[0]
	player.add(1)
	player.awaitAcks()
	must.Succeed(c.t, n.Drain(t.Context()))
	c.lose("blob."+id+".snapshot", -1)
	c.node()
	again := h.sit(id, 0)
	if again.Await("view"); again.score(t) != 1 {
		t.Errorf("a score of %d", again.score(t))
	}
}
