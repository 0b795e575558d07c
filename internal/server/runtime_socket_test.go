package server_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

// startSocketDuel seats a host and an opponent, and waits for play.
func startSocketDuel(t *testing.T, s *servertest.Server, host, opponent *servertest.Client) (path string, tabs [2]*probetest.Tab) {
	t.Helper()
	id := must.Get(s.App.Hub.Create(t.Context(), s.App.DB, hub.Spec{
		Game: "moat", Setup: smallMoatSetup(), Policy: table.PauseAndVote, Speed: 2,
		Seats:    []hub.Seat{{Account: host.User.ID, Host: true}, {Account: opponent.User.ID, Side: 1, Team: 1}},
		Watching: map[account.ID]protocol.Watching{host.User.ID: protocol.Delayed, opponent.User.ID: protocol.Delayed},
	}))
	path = "/api/matches/" + id + "/socket"
	tabs = [2]*probetest.Tab{host.Tab(t, path), opponent.Tab(t, path)}
	for _, tab := range tabs {
		tab.AwaitStatus(protocol.StatusRunning)
	}
	return path, tabs
}

// answerTo gives the code that refuses a message, if any. A seek follows it, since answers keep
// their order and a live match refuses every seek.
func answerTo(tab *probetest.Tab, message string) string {
	from := len(tab.Seen)
	tab.Send(json.RawMessage(message))
	tab.Ask(protocol.Seek)
	tab.Await("refused", func(answer probe.Message) bool { return answer.Request == protocol.Seek })
	for _, answer := range tab.Seen[from : len(tab.Seen)-1] {
		if answer.Type == "refused" {
			return answer.Code
		}
	}
	return ""
}

func TestOnlyTheRightCallersSocketMessagesSucceed(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s", "--spectator-delay=0s")
	const notAllowed = "notAllowed"
	for _, row := range []struct{ message, outsider, opponent, host string }{
		{`{"type":"order","n":1,"side":0,"order":{"do":"stop","units":[1,2,3]}}`, notAllowed, "notYourSide", ""},
		{`{"type":"pause"}`, notAllowed, notAllowed, ""},
		{`{"type":"resume"}`, notAllowed, notAllowed, ""},
		{`{"type":"speed","speed":4}`, notAllowed, notAllowed, ""},
		{`{"type":"vote","seat":1,"remove":true}`, notAllowed, "voteNotOpen", "voteNotOpen"},
		{`{"type":"consent","agree":true}`, notAllowed, "", ""},
		{`{"type":"signal","to":"all","phrase":"hello"}`, notAllowed, "", ""},
		{`{"type":"signal","to":"all","phrase":"<b>free text</b>"}`, "badRequest", "badRequest", "badRequest"},
		{`{"type":"side","side":0}`, "", "notYourSide", ""},
		{`{"type":"side","side":-1}`, "", "notYourSide", "notYourSide"},
		{`{"type":"ping","t":1}`, "", "", ""},
		{`{"type":"cheat"}`, "badRequest", "badRequest", "badRequest"},
	} {
		t.Run(row.message, func(t *testing.T) {
			t.Parallel()
			path, players := startSocketDuel(t, s, s.Account(t, ""), s.Guest(t))
			for name, client := range map[string]*servertest.Client{"stranger": s.Stranger(), "guest": s.Guest(t), "other": s.Account(t, ""), "admin": s.Admin(t)} {
				tab := client.Tab(t, path)
				if role := tab.Await("welcome").Role; role != protocol.Spectator {
					t.Fatalf("the %s is a %s", name, role)
				}
				if got, resign := answerTo(tab, row.message), answerTo(tab, `{"type":"resign"}`); got != row.outsider || resign != notAllowed {
					t.Errorf("the %s got %q, want %q; and %q for resigning", name, got, row.outsider, resign)
				}
				tab.Close()
			}
			if opponent, host := answerTo(players[1], row.message), answerTo(players[0], row.message); opponent != row.opponent || host != row.host {
				t.Errorf("the opponent got %q and the host %q, want %q and %q", opponent, host, row.opponent, row.host)
			}
			for _, message := range players[1].Seen {
				if message.Type == "table" && message.Table.Status == protocol.StatusDropped {
					t.Error("a spectator's leaving paused the match")
				}
			}
		})
	}
}

func TestPlayersHearOnlyWhatIsTheirsAndFloodsAreRefused(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	opponent := s.Guest(t)
	path, players := startSocketDuel(t, s, s.Guest(t), opponent)
	players[0].Send(protocol.Request{Type: protocol.SendSignal, To: protocol.Allies, Phrase: "attack"})
	players[0].Send(protocol.Request{Type: protocol.SendSignal, To: protocol.All, Phrase: "goodLuck"})
	if own, theirs := players[0].Await("signal").Phrase, players[1].Await("signal").Phrase; own != "attack" || theirs != "goodLuck" {
		t.Errorf("the sender heard %q first, and the enemy %q", own, theirs)
	}
	for _, side := range []string{"0", "-1"} {
		if view := opponent.Tab(t, path+"?side="+side).Await("view"); view.Side != 1 {
			t.Errorf("a player who asks for side %s sees side %d", side, view.Side)
		}
	}

	// Each of these counts for more than half a burst.
	heavy := map[string]any{"do": "stop", "units": make([]int, 30_000)}
	for range 5 {
		players[0].Give(heavy)
	}
	players[0].Await("refused", probetest.Code(protocol.TooFast))
	if ack := players[0].Commit("not an order"); ack.N != 6 {
		t.Errorf("refused orders must use their numbers: acknowledged %d", ack.N)
	}
	for range 30 {
		players[0].Send(protocol.Request{Type: protocol.SendSignal, To: protocol.All, At: &[2]float64{1, 2}})
	}
	players[0].Await("refused", probetest.Code(protocol.TooFast), func(answer probe.Message) bool { return answer.Request == protocol.SendSignal })
	players[0].Send("no object")
	players[0].Await("bye", probetest.Code("badMessage"))
	opponent.Tab(t, path+"?v=2").Await("bye", probetest.Code("badVersion"))
	opponent.Tab(t, path+"?compact=2").Await("bye", probetest.Code("badVersion"))
	opponent.Tab(t, "/api/matches/none/socket").Await("bye", probetest.Code("notFound"))
}

func TestAnOversizedMessageClosesItsSocket(t *testing.T) {
	s := servertest.Start(t)
	host := s.Guest(t)
	path, _ := startSocketDuel(t, s, host, s.Guest(t))
	conn := host.Dial(t, path)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	err := conn.Write(ctx, websocket.MessageText, make([]byte, 64<<10+1))
	for err == nil {
		_, _, err = conn.Read(ctx)
	}
	if websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("the socket ended with %v", err)
	}
}

func TestADraftIsNeitherWatchedNorServed(t *testing.T) {
	s := servertest.Start(t)
	player, setup := s.Guest(t), echelonbench.Setup(generate.Default(), 1)
	setup.Live, setup.Sides = true, []string{setup.Pack.Teams[0].ID}
	text, _ := json.Marshal(setup)
	id := must.Get(s.App.Hub.Create(t.Context(), s.App.DB, hub.Spec{
		Game: draft.Rules{}.Name(), Setup: text, Policy: table.PlayOn, Public: true, Seats: []hub.Seat{{Account: player.User.ID}},
	}))
	s.Admin(t).Seat(t, id).Await("bye", probetest.Code("forbidden"))
	tab := player.Seat(t, id)
	tab.Await("view")
	resign(tab)
	must.Get(archive.Load(t.Context(), s.App.DB, id))
	for _, suffix := range []string{"", "/file", "/setup", "/report"} {
		player.Refused(t, "replayNotFound", "GET", "/api/replays/"+id+suffix, nil)
	}
	player.Refused(t, "replayNotFound", "POST", "/api/replays/"+id+"/takeover", map[string]int{"tick": 0, "side": 0})
	player.Tab(t, "/api/replays/"+id+"/socket").Await("bye", probetest.Code("notFound"))
	if listed := player.OK(t, "GET", "/api/replays", nil).Body + player.OK(t, "GET", "/api/replays?mine=true", nil).Body; strings.Contains(listed, id) {
		t.Error("a draft's replay is listed")
	}
}

func TestWhoeverLeftADraftCannotWatchItEvenByConsent(t *testing.T) {
	s := servertest.Start(t)
	leaver, other, setup := s.Guest(t), s.Guest(t), echelonbench.Setup(generate.Default(), 1)
	setup.Live, setup.Sides = true, []string{setup.Pack.Teams[0].ID, setup.Pack.Teams[1].ID}
	id := must.Get(s.App.Hub.Create(t.Context(), s.App.DB, hub.Spec{
		Game: draft.Rules{}.Name(), Setup: must.Get(json.Marshal(setup)), Policy: table.PlayOn,
		Seats:    []hub.Seat{{Account: leaver.User.ID}, {Account: other.User.ID, Side: 1, Team: 1}},
		Watching: map[account.ID]protocol.Watching{other.User.ID: protocol.Live},
	}))
	tab := leaver.Seat(t, id)
	tab.Await("view")
	tab.Ask(protocol.Resign)
	tab.Await("table", hasLeft(0))
	wantNoWatching(t, leaver, id)
}

func TestAMatchPlaysOnWithoutTheDatabaseAndIsSettledWhenItIsBack(t *testing.T) {
	address := must.Get(url.Parse(storetest.PostgresURL(t)))
	postgres := must.Get(sql.Open("pgx", address.String()))
	defer postgres.Close()
	name := "lost_" + store.NewID()
	run := func(format string) {
		must.Get(postgres.ExecContext(t.Context(), fmt.Sprintf(format, name)))
	}
	run("CREATE DATABASE %s")
	query := address.Query()
	query.Del("search_path")
	address.Path, address.RawQuery = "/"+name, query.Encode()
	s := servertest.Start(t, "--countdown=0s", "--database="+address.String())
	host := s.Guest(t)
	_, players := startSocketDuel(t, s, host, s.Guest(t))

	run("ALTER DATABASE %s ALLOW_CONNECTIONS false")
	run("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '%s'")
	if reply := host.Do(t, "GET", "/api/matches", nil); reply.Code != "databaseDown" {
		t.Errorf("with no database: %d %s", reply.Status, reply.Body)
	}
	players[0].Commit(map[string]any{"do": "stop", "units": []int{1, 2, 3}})
	players[1].Ask(protocol.Resign)
	players[0].Await("notice", probetest.Code("storage"))
	run("ALTER DATABASE %s ALLOW_CONNECTIONS true")
	if winners := players[0].Await("end").Outcome.Winners; fmt.Sprint(winners) != "[0]" {
		t.Errorf("the winners are %v", winners)
	}
}
