package server_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

func smallMoatSetup() []byte {
	tuning := must.Get(rts.ShippedTuning("standard"))
	return must.Get(json.Marshal(rts.Setup{
		Rules: rts.Version, Seed: game.NumberedSeed(1), Size: rts.MinSize, Tuning: tuning, Sides: []rts.Party{{Team: 0}, {Team: 1}},
	}))
}

func startSoloMoat(t *testing.T, s *servertest.Server, player *servertest.Client) string {
	t.Helper()
	return must.Get(s.App.Hub.Create(t.Context(), s.App.DB, hub.Spec{
		Game: "moat", Setup: smallMoatSetup(), Policy: table.Solo, Speed: 32, Labels: map[string]string{"rated": "never"},
		Seats: []hub.Seat{{Account: player.User.ID, Name: player.User.Name}, {Bot: "easy", Name: "easy", Side: 1, Team: 1}},
	}))
}

// resign gives up a match, which must end it.
func resign(tab *probetest.Tab) (end probe.Message) {
	tab.Ask(protocol.Resign)
	return tab.Await("end")
}

func replayFile(t *testing.T, client *servertest.Client, id string) string {
	t.Helper()
	return client.OK(t, "GET", "/api/replays/"+id+"/file", nil).Body
}

// verified gives a replay, which must play to its hashes.
func verified(t *testing.T, recorded *replay.Replay) *replay.Replay {
	t.Helper()
	must.Get(replay.Verify(t.Context(), rts.Rules{}, recorded))
	return recorded
}

func storedReplay(t *testing.T, s *servertest.Server, id string) *replay.Replay {
	t.Helper()
	return verified(t, must.Get(archive.Load(t.Context(), s.App.DB, id)))
}

func pastTick(tick game.Tick) func(probe.Message) bool {
	return func(message probe.Message) bool { return message.Tick >= tick }
}

func TestSoloMatchBecomesAReplayThatCanBeWatchedAndTakenOver(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	id := startSoloMoat(t, s, player)
	player.Refused(t, "replayNotFound", "GET", "/api/replays/"+id+"/file", nil)

	tab, opening := joinMoat(t, player, id)
	tab.Commit(rts.Order{Do: rts.Move, To: &opening.Opening.Home, Units: everyUnit(opening)})
	tab.Await("view", pastTick(120))
	if outcome := resign(tab).Outcome; fmt.Sprint(outcome.Winners) != "[1]" {
		t.Fatalf("outcome %+v", outcome)
	}

	file := replayFile(t, player, id)
	recorded := verified(t, must.Get(replay.Decode([]byte(file))))
	if recorded.Participants[0].Name != player.User.Name {
		t.Fatalf("%+v", recorded.Header)
	}
	bySide := map[game.Side]int{}
	for _, order := range recorded.Orders {
		bySide[order.Side]++
	}
	if bySide[0] != 2 || bySide[1] == 0 {
		t.Errorf("orders by side: %v, want the move, the forfeit and some of the bot's", bySide)
	}

	player.Header.Set("Content-Type", "application/octet-stream")
	upload := player.Create(t, "/api/replays", file)
	player.Refused(t, "replayTruncated", "POST", "/api/replays", file[:len(file)/2])
	player.Refused(t, "replayNotReplay", "POST", "/api/replays", "name,team\n")
	recorded.Hashes[1]++
	forged, _ := recorded.Encode()
	player.Refused(t, "replayMismatch", "POST", "/api/replays", forged)
	player.Header.Del("Content-Type")

	mine, public := read[[]any](t, player, "/api/replays?mine=true"), read[[]any](t, player, "/api/replays")
	if len(mine) != 2 || len(public) != 0 {
		t.Errorf("%d replays of mine and %d public, want 2 and 0", len(mine), len(public))
	}

	viewer := s.Stranger().Tab(t, "/api/replays/"+upload+"/socket?tick=100&side=1")
	if view := viewer.Await("view"); view.Tick != 100 || view.Side != 1 || !view.Full {
		t.Errorf("the link opened at tick %d, side %d", view.Tick, view.Side)
	}

	taken := player.Create(t, "/api/replays/"+id+"/takeover", map[string]any{"tick": 110, "side": 1, "bot": "idle"})
	tab = player.Seat(t, taken)
	if view := tab.Await("view"); view.Tick != 110 || view.Side != 1 {
		t.Errorf("took over side %d at tick %d", view.Side, view.Tick)
	}
	resign(tab)
	if sequel := storedReplay(t, s, taken); sequel.Labels["rated"] != "" {
		t.Errorf("the replay of the takeover: %+v", sequel)
	}
}

func TestEveryGameNamesANewerSetup(t *testing.T) {
	for name, rules := range server.Games() {
		if _, err := rules.New([]byte(`{"rules": 9999}`)); !errors.Is(err, game.ErrNewer) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
