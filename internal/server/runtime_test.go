package server_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

func smallMoatSetup(t *testing.T) []byte {
	t.Helper()
	tuning, err := rts.ShippedTuning("standard")
	if err != nil {
		t.Fatal(err)
	}
	setup, err := json.Marshal(rts.Setup{
		Rules: rts.Version, Seed: game.NumberedSeed(1), Size: rts.MinSize, Tuning: tuning, Sides: []rts.Party{{Team: 0}, {Team: 1}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

func startSoloMoat(t *testing.T, s *servertest.Server, player *servertest.Client) string {
	t.Helper()
	id, err := s.App.Hub.Create(t.Context(), s.App.DB, hub.Spec{
		Game: "moat", Setup: smallMoatSetup(t), Policy: table.Solo, Speed: 32, Labels: map[string]string{"rated": "never"},
		Seats: []hub.Seat{{Account: player.User.ID, Name: player.User.Name}, {Bot: "easy", Name: "easy", Side: 1, Team: 1}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func openTab(t *testing.T, client *servertest.Client, path string) *probetest.Tab {
	t.Helper()
	return probetest.Open(t, func() string { return client.URL + path }, websocket.DialOptions{HTTPClient: client.HTTP})
}

func pastTick(tick game.Tick) func(probe.Message) bool {
	return func(message probe.Message) bool { return message.Tick >= tick }
}

func TestSoloMatchBecomesAReplayThatCanBeWatchedAndTakenOver(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	id := startSoloMoat(t, s, player)
	player.Refused(t, "replayNotFound", "GET", "/api/replays/"+id+"/file", nil)

	tab := openTab(t, player, "/api/matches/"+id+"/socket")
	var opening rts.View
	if err := json.Unmarshal(tab.Await("view").View, &opening); err != nil {
		t.Fatal(err)
	}
	move := rts.Order{Do: rts.Move, To: &opening.Opening.Home}
	for _, entity := range opening.Entities {
		move.Units = append(move.Units, entity.ID)
	}
	tab.Commit(move)
	tab.Await("view", pastTick(120))
	tab.Ask(protocol.Resign)
	if outcome := tab.Await("end").Outcome; fmt.Sprint(outcome.Winners) != "[1]" {
		t.Fatalf("outcome %+v", outcome)
	}

	file := player.OK(t, "GET", "/api/replays/"+id+"/file", nil).Body
	recorded, err := replay.Decode([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := replay.Verify(t.Context(), rts.Rules{}, recorded); err != nil || recorded.Participants[0].Name != player.User.Name {
		t.Fatalf("%v, %+v", err, recorded.Header)
	}
	bySide := map[game.Side]int{}
	for _, order := range recorded.Orders {
		bySide[order.Side]++
	}
	if bySide[0] != 2 || bySide[1] == 0 {
		t.Errorf("orders by side: %v, want the move, the forfeit and some of the bot's", bySide)
	}

	var upload struct{ ID string }
	player.Header.Set("Content-Type", "application/octet-stream")
	player.OK(t, "POST", "/api/replays", file).Into(t, &upload)
	player.Refused(t, "replayTruncated", "POST", "/api/replays", file[:len(file)/2])
	player.Refused(t, "replayNotReplay", "POST", "/api/replays", "name,team\n")
	recorded.Hashes[1]++
	forged, _ := recorded.Encode()
	player.Refused(t, "replayMismatch", "POST", "/api/replays", forged)
	player.Header.Del("Content-Type")

	var mine, public []struct{ ID string }
	player.OK(t, "GET", "/api/replays?mine=true", nil).Into(t, &mine)
	player.OK(t, "GET", "/api/replays", nil).Into(t, &public)
	if len(mine) != 2 || len(public) != 0 {
		t.Errorf("%d replays of mine and %d public, want 2 and 0", len(mine), len(public))
	}

	viewer := openTab(t, s.Stranger(), "/api/replays/"+upload.ID+"/socket?tick=100&side=1")
	if view := viewer.Await("view"); view.Tick != 100 || view.Side != 1 || !view.Full {
		t.Errorf("the link opened at tick %d, side %d", view.Tick, view.Side)
	}

	var taken struct{ ID string }
	player.OK(t, "POST", "/api/replays/"+id+"/takeover", map[string]any{"tick": 110, "side": 1, "bot": "idle"}).Into(t, &taken)
	tab = openTab(t, player, "/api/matches/"+taken.ID+"/socket")
	if view := tab.Await("view"); view.Tick != 110 || view.Side != 1 {
		t.Errorf("took over side %d at tick %d", view.Side, view.Tick)
	}
	tab.Ask(protocol.Resign)
	tab.Await("end")
	sequel, err := s.App.Hub.Replay(t.Context(), s.App.DB, taken.ID)
	if err == nil {
		_, err = replay.Verify(t.Context(), rts.Rules{}, sequel)
	}
	if err != nil || sequel.Labels["rated"] != "" {
		t.Errorf("the replay of the takeover: %v, %+v", err, sequel)
	}
}

func TestEveryGameNamesANewerSetup(t *testing.T) {
	for name, rules := range server.Games() {
		if _, err := rules.New([]byte(`{"rules": 9999}`)); !errors.Is(err, game.ErrNewer) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
