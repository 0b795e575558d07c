package server_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

func wantNoWatching(t *testing.T, client *servertest.Client, id string) {
	t.Helper()
	tab := client.Tab(t, "/api/matches/"+id+"/socket?side=-1")
	tab.Await("bye", probetest.Code("forbidden"))
	for _, message := range tab.Seen {
		if message.Type != "bye" && message.Type != "notice" {
			t.Errorf("a refused spectator got a %s", message.Type)
		}
	}
}

func awaitListed(t *testing.T, s *servertest.Server, id string, listed bool) {
	t.Helper()
	probetest.Eventually(t, fmt.Sprint("the match's being listed is ", listed), func() bool {
		return strings.Contains(s.Stranger().OK(t, "GET", "/api/live-matches", nil).Body, id) == listed
	})
}

func watched(watching protocol.Watching) func(probe.Message) bool {
	return func(message probe.Message) bool { return message.Table.Watching == watching }
}

// teamsOf gives a plan with a side for each player, dealt to two teams in turn.
func teamsOf(players ...*servertest.Client) launch.Plan {
	plan := launch.Plan{Options: &moat.Options{Size: 48}}
	for i, player := range players {
		plan.Sides = append(plan.Sides, launch.Side{Team: i % 2, Players: []account.ID{player.User.ID}})
	}
	return plan
}

func mustLaunch(t *testing.T, s *servertest.Server, plan launch.Plan) string {
	t.Helper()
	return must.Get(startMatch(t, s, plan))
}

func TestAMatchBetweenPeopleIsWatchedOnlyWhileAllAgree(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s", "--spectator-delay=1s")
	players := []*servertest.Client{s.Guest(t), s.Guest(t), s.Guest(t)}
	id := mustLaunch(t, s, teamsOf(players...))
	var tabs []*probetest.Tab
	for _, player := range players {
		tabs = append(tabs, player.Seat(t, id))
	}
	tabs[0].Await("view", pastTick(12))
	admin := s.Admin(t)
	wantNoWatching(t, s.Stranger(), id)
	wantNoWatching(t, admin, id)
	awaitListed(t, s, id, false)
	for _, path := range []string{"replays/%s", "replays/%s/setup", "replays/%s/report", "replays/%s/file", "matches/%s/result", "matches/%s/journal"} {
		if reply := admin.Do(t, "GET", "/api/"+fmt.Sprintf(path, id), nil); reply.Status != http.StatusNotFound {
			t.Errorf("%s of a live match gave %d", path, reply.Status)
		}
	}

	// Whoever leaves while their team plays on is a spectator like any other.
	tabs[2].Ask(protocol.Resign)
	tabs[2].Await("table", func(message probe.Message) bool { return message.Table.Seats[2].Presence == protocol.Left })
	if code := answerTo(tabs[2], `{"type":"side","side":-1}`); code != "notYourSide" {
		t.Errorf("lifting the fog after resigning gave %q", code)
	}
	wantNoWatching(t, players[2], id)

	tabs[0].Send(object{"type": "consent", "agree": true})
	tabs[1].Send(object{"type": "consent", "watching": "delayed"})
	tabs[1].Await("table", watched(protocol.Delayed))
	awaitListed(t, s, id, true)
	spectator := s.Stranger().Seat(t, id)
	if delay := spectator.Await("table").Table.DelayMs; delay != 1000 {
		t.Errorf("the spectator is %d ms behind", delay)
	}
	spectator.Await("view")
	tabs[1].Send(object{"type": "consent", "agree": true})
	spectator.Await("table", watched(protocol.Live))
	tabs[0].Send(object{"type": "consent", "agree": false})
	spectator.Await("bye", probetest.Code("forbidden"))
	awaitListed(t, s, id, false)
	if code := answerTo(tabs[0], `{"type":"consent","watching":"sometimes"}`); code != "badRequest" {
		t.Errorf("an unknown choice gave %q", code)
	}
}

func TestALobbysConsentIsForOneMatch(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		host, friend := s.Guest(t), s.Guest(t)
		path := "/api/lobbies/" + host.Create(t, "/api/lobbies", object{"sides": 2, "size": 48})
		want := func(watching protocol.Watching) {
			t.Helper()
			if room := read[lobby.View](t, host, path); room.Watching != watching {
				t.Errorf("the lobby is %s, not %s", room.Watching, watching)
			}
		}
		host.OK(t, "PATCH", path+"/seat", object{"watching": "live"})
		friend.OK(t, "POST", path+"/seat", nil)
		want(protocol.Closed)
		friend.Refused(t, "invalidRequest", "PATCH", path+"/seat", object{"watching": "sometimes"})
		friend.OK(t, "PATCH", path+"/seat", object{"watching": "delayed", "ready": true})
		want(protocol.Delayed)
		match := host.Create(t, path+"/match", nil)
		if delay := s.Stranger().Seat(t, match).Await("table").Table.DelayMs; delay != 120_000 {
			t.Errorf("the spectator is %d ms behind", delay)
		}
		tab, _ := joinMoat(t, host, match)
		resign(tab)
		want(protocol.Closed)
	})
}

func TestALonePlayerCannotWatchTheirOwnMatchForATile(t *testing.T) {
	s := servertest.Start(t, "--spectator-delay=0s")
	player := s.Guest(t)
	id := playBots(t, player, object{"size": 32, "tile": 3})
	tab, _ := joinMoat(t, player, id)
	if code := answerTo(tab, `{"type":"consent","agree":true}`); code != "notAllowed" {
		t.Errorf("the consent gave %q", code)
	}
	wantNoWatching(t, s.Stranger(), id)
	awaitListed(t, s, id, false)
}

func TestOneSideIsShownInBothFormsAtOnce(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	player := s.Guest(t)
	id := playBots(t, player, object{"size": 48, "opponents": []object{{"bot": "hard"}}})
	seat := player.Tab(t, "/api/matches/"+id+"/socket?compact=1")
	seat.Await("view")
	seat.Send(object{"type": "consent", "watching": "live"})
	seat.Await("table", watched(protocol.Live))
	plain, compact := s.Stranger().Tab(t, "/api/matches/"+id+"/socket?side=0"), s.Stranger().Tab(t, "/api/matches/"+id+"/socket?side=0&compact=1")
	if view := plain.Await("view"); view.Compact != nil || !bytes.Contains(view.View, []byte(`"opening"`)) {
		t.Errorf("a socket that asked for nothing got %.40q and %.40q", view.View, view.Compact)
	}
	var reader rts.CompactReader
	for _, side := range []game.Side{0, 1, game.Everyone} {
		compact.Send(protocol.Request{Type: protocol.WatchSide, Side: &side})
		for changes := 0; changes < 2; {
			message := compact.Await("view")
			view := must.Get(reader.Read(message.Tick, message.Full, message.Compact))
			if message.Full && view.Opening.Side != message.Side {
				t.Fatalf("a view of side %d opens as side %d", message.Side, view.Opening.Side)
			}
			if message.Side == side && !message.Full {
				changes++
			}
		}
	}
}
