package hub_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/node"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

func (c *cluster) againstBot() hub.Spec {
	spec := c.spec(testgame.RealTime, table.Solo, 1)
	spec.Seats = append(spec.Seats, hub.Seat{Bot: "tally", Side: 1, Team: 1})
	return spec
}

func TestAMatchOutlivesItsNodeWithEveryOrderOnceAndItsBot(t *testing.T) {
	c := newCluster(t)
	first, h := c.node(), c.hub()
	id := h.create(c.againstBot())
	player := h.seatAll(id, 1)[0]
	player.add(1)
	player.awaitAcks()
	player.add(10)
	first.kill()
	player.add(100)
	player.Await("notice", probetest.Code("recovering"))
	c.node()
	resumed := player.Await("view", isFull).Tick
	player.add(1000)
	player.Await("view", from(player.awaitAcks().Tick+3))
	player.ask(protocol.Resign)
	player.Await("end")

	recorded := must.Get(archive.Load(t.Context(), c.db, id))
	final := must.Get(replay.Verify(t.Context(), testgame.RealTime, recorded))
	if report, _ := final.Report().(testgame.Report); report.Scores[0] != 1111 || player.score(t) != 1111 {
		t.Errorf("the replay scores %v and the player saw %d, want 1111", report.Scores, player.score(t))
	}
	if !slices.ContainsFunc(recorded.Orders, func(order replay.Order) bool { return order.Side == 1 && order.Tick > resumed }) {
		t.Error("the bot gave no order after the takeover")
	}
}

func TestADrainHandsMatchesOverWhereTheyStand(t *testing.T) {
	c := newCluster(t)
	first, h := c.node(), c.hub()
	id := h.create(c.spec(testgame.RealTime, table.PauseAndVote, 2))
	player := h.seatAll(id, 2)[0]
	player.Await("view", from(3))
	second := c.node()
	probetest.Eventually(t, "the nodes know each other", func() bool { other, _ := first.Roster.Place(); return other == second.Roster.Self })
	must.Succeed(c.t, first.Drain(t.Context()))
	player.Await("view", isFull)
	if first.Held() != 0 || c.last(id).Owner != second.Roster.Self {
		t.Error("the match has not moved")
	}
	must.Succeed(c.t, second.Drain(t.Context()))
	last := c.last(id)
	if last.Status != journal.Offered || last.Mark != last.Tick || player.score(t) != 0 {
		t.Errorf("with no other node, the match is left as %+v", last)
	}
}

func TestAnAllowanceSurvivesAFailover(t *testing.T) {
	c := newCluster(t)
	first, h := c.node(), c.hub()
	id := h.create(c.spec(testgame.RealTime, table.PauseAndVote, 2))
	seats := h.seatAll(id, 2)
	c.clock.Advance(time.Minute)
	seats[1].Close()
	seats[0].Await("table", secondIsAbsent(func(absence *protocol.Absence) bool { return absence.Running }))
	c.clock.Advance(4 * time.Minute)
	charged := c.clock.Now().Truncate(time.Millisecond)
	probetest.Eventually(t, "the absence is journaled", func() bool { return !c.last(id).Time.Before(charged) })
	first.kill()
	c.clock.Advance(10 * time.Minute)
	c.node()
	absence := seats[0].Await("table", secondIsAbsent(func(absence *protocol.Absence) bool { return !absence.Running })).Table.Seats[1].Absence
	if absence.RemovalInMs > 60_000 || absence.RemovalInMs < 20_000 {
		t.Errorf("%d ms of allowance are left, want nearly a minute", absence.RemovalInMs)
	}
	c.clock.Advance(90 * time.Second)
	if outcome := seats[0].Await("end").Outcome; len(outcome.Winners) != 1 || outcome.Winners[0] != 0 {
		t.Errorf("outcome %+v", outcome)
	}
	if match := h.awaitStatus(id, hub.Finished); !match.Seats[1].Left || match.Seats[0].Left {
		t.Errorf("seats %+v", match.Seats)
	}
}

func TestANodeComputesOnWithoutAHubThenPauses(t *testing.T) {
	c := newCluster(t)
	c.node()
	first := c.hub()
	id := first.create(c.spec(testgame.RealTime, table.PauseAndVote, 2))
	first.seatAll(id, 2)
	first.kill()
	lost := c.last(id)
	// Three seconds of play are well past the second in which the hub is suspected.
	probetest.Eventually(t, "the match goes on", func() bool { return c.last(id).Tick > lost.Tick+60 })
	probetest.Eventually(t, "the match pauses", func() bool {
		last := c.last(id)
		c.clock.Advance(time.Second)
		return last.Mark == last.Tick
	})
	second := c.hub()
	absence := second.sit(id, 0).AwaitStatus(protocol.StatusDropped).Seats[1].Absence
	if absence.RemovalInMs < 295_000 || c.last(id).Epoch != lost.Epoch {
		t.Errorf("the hub's fault cost the player: %+v, or moved the match", absence)
	}
	second.sit(id, 1).AwaitStatus(protocol.StatusRunning)
}

func TestASingleProcessResumesItsMatchesPaused(t *testing.T) {
	c := newCluster(t)
	alone := func(config *node.Config) { config.Alone = true }
	n, h := c.node(alone), c.hub()
	id := h.create(c.againstBot())
	player := h.seatAll(id, 1)[0]
	player.add(5)
	player.awaitAcks()
	n.kill()
	h.kill()
	c.node(alone)
	player = c.hub().sit(id, 0)
	player.AwaitStatus(protocol.StatusPaused)
	player.ask(protocol.Resume)
	player.Await("view", func(message probe.Message) bool { return !message.Full })
	if player.score(t) != 5 {
		t.Errorf("the score is %d, want 5", player.score(t))
	}
}

func TestTheFirstSweepAfterACrashTakesOverAMatchThatNobodyAttends(t *testing.T) {
	c := newCluster(t)
	c.clock = clock.Stopped() // so no lease ends, and no second sweep claims the match
	n, h := c.node(), c.hub()
	id := h.create(c.spec(testgame.RealTime, table.PauseAndVote, 2))
	h.seatAll(id, 2)
	h.kill()
	n.kill()
	c.clock.Advance(time.Minute)
	next := c.node()
	c.hub()
	probetest.Eventually(t, "the match has a new owner", func() bool { return c.last(id).Owner == next.Roster.Self })
}

func TestAPoisonedMatchIsSetAsideAloneWithItsJournal(t *testing.T) {
	c := newCluster(t)
	c.node()
	h := c.hub()
	healthy := h.seatAll(h.create(c.againstBot()), 1)[0]
	spec := c.againstBot()
	spec.Setup = testgame.Setup{Sides: 2, Goal: 1e6, CrashAt: 5}.JSON()
	id := h.create(spec)
	h.sit(id, 0).Await("bye", probetest.Code("setAside"))
	h.awaitStatus(id, hub.SetAside)
	healthy.add(1)
	healthy.awaitAcks()
	if last := c.last(id); last.Epoch != 4 {
		t.Errorf("it was set aside by takeover %d, want the fourth", last.Epoch)
	}
	if salvaged, err := archive.Load(t.Context(), c.db, id); err != nil || salvaged.Outcome != nil {
		t.Errorf("its replay up to the last snapshot: %+v, %v", salvaged, err)
	}
	contents := must.Get(h.SetAsideJournal(t.Context(), id))
	contents = must.Get(journal.DecodeContents(contents.Encode()))
	defer func() {
		if recover() == nil {
			t.Error("its journal does not reproduce the crash")
		}
	}()
	_, _ = hosted.CatchUp(games, contents)
}

func TestATurnClockFiresWhileTheMatchHasNoOwner(t *testing.T) {
	c := newCluster(t)
	n, h := c.node(restAtOnce), c.hub()
	spec := c.spec(testgame.TurnBased, table.PlayOn, 20)
	spec.TurnClock = 24 * time.Hour
	id := h.create(spec)
	for turn := range 3 {
		probetest.Eventually(t, "the match rests", func() bool {
			last := c.last(id)
			return last.Status == journal.Resting && last.Epoch > 0 && int(last.Tick) == turn && n.Held() == 0
		})
		c.clock.Advance(24 * time.Hour)
	}
	player := h.sit(id, 3)
	turn := player.Await("table").Table.Turn
	if turn.Side != 3 || turn.LeftMs < (23*time.Hour).Milliseconds() {
		t.Fatalf("turn %+v", turn)
	}
	player.add(7)
	player.add(7)
	player.awaitAcks()
	if player.score(t) != 7 || !slices.ContainsFunc(player.Seen, probetest.Code(testgame.NotYourTurn)) {
		t.Errorf("the view and the refusal must come before the acknowledgement: %+v", player.Seen)
	}
}

func TestAFullNodeStillWakesAMatchWhoseClockRuns(t *testing.T) {
	c := newCluster(t)
	n, h := c.node(restAtOnce, capacity(1)), c.hub()
	spec := c.spec(testgame.TurnBased, table.PlayOn, 2)
	spec.TurnClock = time.Hour
	id := h.create(spec)
	probetest.Eventually(t, "the match rests", func() bool {
		_, room := h.roster.Room()
		return c.last(id).Epoch > 0 && n.Held() == 0 && room
	})
	h.seatAll(h.create(c.againstBot()), 1)
	h.sit(id, 0).Await("table")
	if n.Held() != 2 {
		t.Errorf("the node holds %d matches", n.Held())
	}
}

func TestSetupsAndViewsMayPassTheBusesMessageLimit(t *testing.T) {
	c := newCluster(t)
	c.node()
	h := c.hub()
	spec := c.spec(testgame.TurnBased, table.PlayOn, 1)
	spec.Setup = testgame.Setup{Sides: 2, Goal: 9, Ballast: strings.Repeat("rider ", 250_000)}.JSON()
	if view := h.sit(h.create(spec), 0).Await("view"); len(view.View) < 3_000_000 {
		t.Errorf("the view has %d bytes", len(view.View))
	}
}

func TestMatchesGoByLoadAndAFullServerSaysSo(t *testing.T) {
	c := newCluster(t)
	first, second, h := c.node(capacity(2)), c.node(capacity(2)), c.hub()
	for count := 1; count <= 4; count++ {
		h.seatAll(h.create(c.againstBot()), 1)
		if one, other := first.Held(), second.Held(); count == 4 && (one != 2 || other != 2) {
			t.Fatalf("the nodes hold %d and %d matches", one, other)
		}
	}
	probetest.Eventually(t, "the hub hears of it", func() bool { _, room := h.roster.Room(); return !room })
	if _, err := h.Create(t.Context(), c.db, c.againstBot()); !hub.ErrFull.Is(err) {
		t.Errorf("one more match gave %v", err)
	}
	first.kill()
	probetest.Eventually(t, "a full node still rescues matches", func() bool { return second.Held() == 4 })
}

func TestASecondTabTakesOverAndARetryDoesNotTakeBack(t *testing.T) {
	c := newCluster(t)
	c.node()
	h, other := c.hub(), c.hub()
	id := h.create(c.againstBot())
	first := h.open(id, link.Attach{Client: "first"})
	first.AwaitStatus(protocol.StatusRunning)
	first.add(1)
	first.awaitAcks()
	second := other.open(id, link.Attach{Client: "second"})
	if welcome := second.Await("welcome"); welcome.Resumed || welcome.NextOrder != 2 {
		t.Errorf("the second tab's welcome: %+v", welcome)
	}
	first.Await("bye", probetest.Code("replaced"))
	h.open(id, link.Attach{Client: "first", Retry: true}).Await("bye", probetest.Code("replaced"))
	again := h.open(id, link.Attach{Client: "second", Retry: true})
	if !again.Await("welcome").Resumed || again.Await("table").Table.Status != protocol.StatusRunning {
		t.Errorf("a reconnection: %+v", again.Seen)
	}
}

func TestAClientWhoseOldSocketIsReportedLateMayComeBack(t *testing.T) {
	c := newCluster(t)
	c.node()
	h, slow := c.hub(), c.hub()
	id := h.create(c.againstBot())
	live := h.open(id, link.Attach{Client: "one", Retry: true})
	live.AwaitStatus(protocol.StatusRunning)
	stale := slow.open(id, link.Attach{Client: "one"})
	live.Await("closed")
	stale.Close()
	if welcome := h.open(id, link.Attach{Client: "one", Retry: true}).Await("welcome"); !welcome.Resumed {
		t.Errorf("the welcome back: %+v", welcome)
	}
}

func TestSpectatorsWatchFromBehindUntilAllPlayersAgreeToNoDelay(t *testing.T) {
	c := newCluster(t)
	c.delays.Spectators = time.Second
	c.node()
	h := c.hub()
	id := h.create(watchedFromBehind(c.spec(testgame.RealTime, table.PauseAndVote, 2)))
	spectator := h.sit(id, protocol.NoSeat)
	spectator.Await("notice", probetest.Code("preparing"))
	seats := h.seatAll(id, 2)
	seats[0].add(3)
	acted := seats[0].awaitAcks().Tick
	const delayTicks = 20
	spectator.Await("view", from(acted))
	if spectator.score(t) != 3 || c.last(id).Mark < acted+delayTicks {
		t.Errorf("the spectator saw %d at tick %d, with the match before tick %d", spectator.score(t), acted, c.last(id).Mark)
	}
	for _, s := range seats {
		s.Request(protocol.Request{Type: protocol.Consent, Agree: true}, "")
	}
	seats[1].Close()
	seats[0].AwaitStatus(protocol.StatusDropped)
	spectator.Await("view", from(c.last(id).Tick))
}

func TestASlowMatchKeepsItsSpectatorsAsManyTicksBehind(t *testing.T) {
	c := newCluster(t)
	c.delays.Spectators = time.Second
	c.node()
	h, spec := c.hub(), c.spec(testgame.RealTime, table.PauseAndVote, 2)
	spec.Speed = 0.25
	id := h.create(watchedFromBehind(spec))
	h.seatAll(id, 2)
	const delayTicks = 10
	if shown := h.sit(id, protocol.NoSeat).Await("view").Tick; c.last(id).Mark < shown+delayTicks {
		t.Errorf("the spectator saw tick %d, with the match before tick %d", shown, c.last(id).Mark)
	}
}

func TestAMatchTakesSoManySpectators(t *testing.T) {
	c := newCluster(t)
	c.node()
	h := c.hub()
	id := h.create(c.againstBot())
	for range 200 {
		h.sit(id, protocol.NoSeat).Await("welcome")
	}
	h.sit(id, protocol.NoSeat).Await("bye", probetest.Code("busy"))
	h.sit(id, 0).Await("view")
}

// chargeAbsence gives the one player left at a duel whose other player's allowance runs.
func (h testHub) chargeAbsence() (present *seat) {
	seats := h.seatAll(h.create(h.spec(testgame.RealTime, table.PauseAndVote, 2)), 2)
	h.clock.Advance(time.Minute)
	seats[1].Close()
	seats[0].Await("table", secondIsAbsent(func(absence *protocol.Absence) bool { return absence.Running }))
	return seats[0]
}

func spared(absence *protocol.Absence) bool { return !absence.Running && absence.RemovalInMs > 200_000 }

func TestAJournalOutageCostsAnAbsentPlayerNothing(t *testing.T) {
	c := newCluster(t)
	n, h := c.node(), c.hub()
	present := h.chargeAbsence()
	streams := must.Get(jetstream.New(n.Bus.Conn()))
	limitEntries := func(size int32) {
		for info := range streams.ListStreams(t.Context()).Info() {
			info.Config.MaxMsgSize = size
			must.Get(streams.UpdateStream(t.Context(), info.Config))
		}
	}
	limitEntries(1)
	present.Await("notice", probetest.Code("storage"))
	c.clock.Advance(10 * time.Minute)
	time.Sleep(2 * time.Second) // The outage must last, not merely begin.
	limitEntries(-1)
	present.Await("table", secondIsAbsent(spared))
}

func TestALostDatabaseCostsAnAbsentPlayerNothing(t *testing.T) {
	c := newCluster(t)
	c.node()
	present := c.hub().chargeAbsence()
	must.Succeed(t, c.db.Exec(t.Context(), `ALTER TABLE matches RENAME TO out_of_reach`))
	present.Await("table", secondIsAbsent(spared))
	c.clock.Advance(10 * time.Minute)
	present.Await("table", secondIsAbsent(spared))
}

func TestASoloMatchWithAStakeTakesNoSpectator(t *testing.T) {
	c := newCluster(t)
	c.node()
	h, spec := c.hub(), c.againstBot()
	h.sit(h.create(spec), protocol.NoSeat).Await("view")
	spec.Staked = true
	h.sit(h.create(spec), protocol.NoSeat).Await("bye", probetest.Code("forbidden"))
}

// outdated is the game as a node that has not been upgraded knows it.
type outdated struct{ game.Rules }

func (outdated) New([]byte) (game.Match, error) { return nil, game.ErrNewer }

func TestAnOutdatedNodeLeavesANewerMatchToAnother(t *testing.T) {
	c := newCluster(t)
	old := c.node(func(config *node.Config) { config.Games = replay.NewGames(outdated{testgame.RealTime}) })
	h := c.hub()
	id := h.create(c.againstBot())
	player := h.sit(id, 0)
	probetest.Eventually(t, "it has failed more often than a crash may", func() bool { return c.last(id).Epoch > 4 })
	old.kill()
	c.node()
	player.AwaitStatus(protocol.StatusRunning)
}
