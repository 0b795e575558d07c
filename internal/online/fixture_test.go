package online_test

import (
	"context"
	"path"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

// waitLimit is under the 30 s after which a live socket reads its state unasked, so a missing announcement fails.
const waitLimit = 28 * time.Second

type object = map[string]any

// fixture is a real server, and the test that is using it.
type fixture struct {
	*testing.T
	*servertest.Server
}

// onBothDatabases runs cases one after the other, on a server with SQLite and on one with PostgreSQL.
func onBothDatabases(t *testing.T, cases ...func(fixture)) {
	play := func(t *testing.T, flags ...string) {
		server := servertest.StartWithGame(t, testgame.RealTime, mountTally, append(flags, "--countdown=0s")...)
		for _, run := range cases {
			name := path.Ext(runtime.FuncForPC(reflect.ValueOf(run).Pointer()).Name())[1:]
			t.Run(name, func(t *testing.T) {
				s := fixture{t, server}
				s.pass(time.Minute) // the players of the last case go offline, and leave the queues
				run(s)
			})
		}
	}
	t.Run("sqlite", func(t *testing.T) { play(t) })
	t.Run("postgres", func(t *testing.T) { play(t, "--database="+storetest.PostgresURL(t)) })
}

func (s fixture) expect(holds bool, format string, args ...any) {
	s.Helper()
	if !holds {
		s.Fatalf(format, args...)
	}
}

// pass moves the clock, with a heartbeat all along for those who stay, and does the upkeep then due.
func (s fixture) pass(duration time.Duration, staying ...player) {
	s.Helper()
	var ids []account.ID
	for _, p := range staying {
		ids = append(ids, p.User.ID)
	}
	for ; duration > 0; duration -= 15 * time.Second {
		must.Succeed(s, s.App.Online.Presence.Heartbeat(s.Context(), ids...))
		s.Clock.Advance(min(duration, 15*time.Second))
	}
	must.Succeed(s, s.App.Online.Upkeep(s.Context()))
}

// player is someone online.
type player struct {
	*servertest.Client
	s fixture
}

func (s fixture) arrive(client *servertest.Client) player {
	p := player{client, s}
	p.state()
	return p
}

func (s fixture) player() player { return s.arrive(s.Account(s, "")) }
func (s fixture) guest() player  { return s.arrive(s.Guest(s)) }

// party gives friends in one party, the leader first.
func (s fixture) party(size int) []player {
	members := []player{s.player()}
	for len(members) < size {
		friend := members[0].newFriend()
		friend.accept(members[0].invite("party", friend))
		members = append(members, friend)
	}
	return members
}

func (p player) id() string { return string(p.User.ID) }

func (p player) do(method, path string, body any) {
	p.s.Helper()
	p.OK(p.s, method, path, body)
}

func (p player) refused(code, method, path string, body any) {
	p.s.Helper()
	p.Refused(p.s, code, method, path, body)
}

func (p player) state() online.State {
	p.s.Helper()
	return servertest.Ask[online.State](p.s, p.Client, "GET", "/api/online", nil)
}

func (p player) told(want notify.Reason) {
	p.s.Helper()
	notice := p.state().Notice
	p.s.expect(notice != nil && notice.Code == want, "the notice is %+v, want %s", notice, want)
}

func (p player) standing(mode rating.Mode) rating.Standing {
	standings := servertest.Ask[[]rating.Standing](p.s, p.Client, "GET", "/api/players/"+p.id()+"/ratings", nil)
	return standings[mode.TeamSize()-1]
}

func (p player) befriend(other player) {
	p.do("POST", "/api/friends", object{"name": other.User.Name})
	other.do("POST", "/api/friends", object{"id": p.id()})
}

func (p player) newFriend() player {
	friend := p.s.player()
	p.befriend(friend)
	return friend
}

// invite gives the invitation's address.
func (p player) invite(kind string, friend player) string {
	p.s.Helper()
	p.do("POST", "/api/invitations", object{"kind": kind, "id": friend.id()})
	return "/api/invitations/" + friend.state().Invitations[0].ID
}

func (p player) accept(invitation string) {
	p.s.Helper()
	p.do("POST", invitation+"/accept", nil)
}

// open gives the address of a new lobby on the smallest map, with the others seated and ready.
func (p player) open(options object, others ...player) string {
	p.s.Helper()
	options["size"] = 32
	lobby := "/api/lobbies/" + p.Create(p.s, "/api/lobbies", options)
	for _, other := range others {
		other.do("POST", lobby+"/seat", nil)
		other.do("PATCH", lobby+"/seat", object{"ready": true})
	}
	return lobby
}

func (p player) search(mode string) {
	p.s.Helper()
	p.do("POST", "/api/search", object{"mode": mode})
}

// await reads a socket until a message satisfies holds.
func await[Message any](s fixture, socket *websocket.Conn, holds func(Message) bool) {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), waitLimit)
	defer cancel()
	for {
		var message Message
		must.Succeed(s, wsjson.Read(ctx, socket, &message))
		if holds(message) {
			return
		}
	}
}

func (p player) awaitState(socket *websocket.Conn, holds func(*online.State) bool) {
	p.s.Helper()
	await(p.s, socket, func(update online.Update) bool { return update.State != nil && holds(update.State) })
}

type matchMessage struct {
	Type  string
	Table struct{ Status string }
}

// enter takes everyone's seat in a match, and gives their sockets once it has begun.
func (s fixture) enter(match string, players ...player) (sockets []*websocket.Conn) {
	s.Helper()
	for _, p := range players {
		sockets = append(sockets, p.Dial(s, "/api/matches/"+match+"/socket"))
	}
	await(s, sockets[0], func(m matchMessage) bool { return m.Type == "table" && m.Table.Status != "waiting" })
	return sockets
}

func (s fixture) resign(socket *websocket.Conn) {
	s.Helper()
	await(s, socket, func(m matchMessage) bool { return m.Type == "view" })
	must.Succeed(s, wsjson.Write(s.Context(), socket, object{"type": "resign"}))
}

func (s fixture) match(id string) hub.Match {
	s.Helper()
	return must.Get(s.App.Hub.Find(s.Context(), s.App.DB, id))
}

func (s fixture) awaitEnd(match string) {
	s.Helper()
	probetest.Eventually(s, "the match to be settled", func() bool { return s.match(match).Status != hub.Live })
}
