package hosted_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

var (
	games = replay.NewGames(testgame.RealTime, testgame.TurnBased)
	setup = testgame.Setup{Sides: 3, Goal: 1000}.JSON()
	start = time.UnixMilli(1e12)
)

func opening(rules game.Rules, policy table.Policy, holders ...table.Holder) []byte {
	settings := table.Settings{Policy: policy, Delays: table.StandardDelays, RealTime: rules.Interval() > 0, TurnClock: time.Minute}
	return hosted.Opening(rules.Name(), nil, table.New(settings, table.NormalSpeed, holders), start, hosted.Past{})
}

func restore(t rapid.TB, snapshot []byte) *hosted.State {
	t.Helper()
	return must.Get(hosted.Restore(games, setup, snapshot))
}

func TestASuccessorReachesTheOwnersStateFromAnySnapshot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first := opening(rapid.SampledFrom([]game.Rules{testgame.RealTime, testgame.TurnBased}).Draw(t, "rules"),
			rapid.SampledFrom([]table.Policy{table.PauseAndVote, table.Forfeit, table.PlayOn}).Draw(t, "policy"),
			table.Holder{Account: "a", Host: true}, table.Holder{Account: "b", Side: 1, Team: 1}, table.Holder{Account: "c", Side: 2, Team: 1})
		owner, successor, now := restore(t, first), restore(t, first), start
		kinds := []table.Kind{table.Order, table.Order, table.Order, table.Join, table.Join, table.Join}
		for kind := range table.LastKind + 1 {
			kinds = append(kinds, kind)
		}
		for range rapid.IntRange(1, 60).Draw(t, "entries") {
			if owner.Table.Running() {
				owner.FastForward(owner.Game.Tick() + game.Tick(rapid.IntRange(0, 40).Draw(t, "ticks")))
			}
			if rapid.IntRange(0, 5).Draw(t, "snapshot") == 0 {
				successor = restore(t, owner.Snapshot())
			}
			now = now.Add(time.Duration(rapid.IntRange(-1, 100).Draw(t, "seconds")) * time.Second)
			owner.Begin(now, rapid.IntRange(0, 9).Draw(t, "outage") == 9)
			for range rapid.IntRange(0, 4).Draw(t, "events") {
				event := table.Event{Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Seat: rapid.IntRange(0, 2).Draw(t, "seat")}
				if event.Number = rapid.IntRange(0, 2).Draw(t, "number"); event.Kind == table.Order {
					event.Data, _ = testgame.Order{Add: event.Number - 1}.AppendBinary(nil)
					event.Side, event.Number = game.Side(event.Seat), owner.Table.Seats[event.Seat].LastOrder+1
				}
				_ = owner.Handle(event)
			}
			must.Succeed(t, successor.Redo(owner.Game.Tick(), now, owner.Seal()))
			if !bytes.Equal(successor.Snapshot(), owner.Snapshot()) {
				t.Fatalf("successor %q\nowner     %q", successor.Snapshot(), owner.Snapshot())
			}
		}
		must.Get(replay.Verify(t.Context(), owner.Rules, owner.Replay()))
	})
}

func TestAJournalThatPlaysOutDifferentlyNamesTheTick(t *testing.T) {
	first := opening(testgame.RealTime, table.PlayOn, table.Holder{Account: "a"})
	owner, successor := restore(t, first), restore(t, first)
	owner.FastForward(60)
	_ = owner.Game.Apply(0, testgame.Order{Add: 1})
	owner.FastForward(120)
	owner.Begin(start, false)
	if err := successor.Redo(120, start, owner.Seal()); err == nil || !strings.Contains(err.Error(), "tick 100") {
		t.Errorf("got %v", err)
	}
}

func TestAMatchEndsWhenOnlyBotsAreLeft(t *testing.T) {
	match := restore(t, opening(testgame.RealTime, table.Solo,
		table.Holder{Account: "a"}, table.Holder{Bot: "ally", Side: 1}, table.Holder{Bot: "enemy", Side: 2, Team: 1}))
	match.Begin(start, false)
	_ = match.Handle(table.Event{Kind: table.Resign})
	match.FastForward(10)
	if outcome := match.Outcome(); outcome == nil || outcome.Reason != hosted.Abandoned || len(outcome.Winners) != 1 || outcome.Winners[0] != 2 {
		t.Errorf("outcome %+v", outcome)
	}
}

func TestANewerSnapshotIsRefusedByName(t *testing.T) {
	snapshot := opening(testgame.RealTime, table.PlayOn)
	snapshot[0] += 2
	if _, err := hosted.Restore(games, setup, snapshot); !errors.Is(err, hosted.ErrNewer) {
		t.Errorf("got %v", err)
	}
}
