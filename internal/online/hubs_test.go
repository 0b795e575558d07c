package online_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/bus/bustest"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

// cluster gives the flags that join a new bus and a new PostgreSQL schema.
func cluster(t *testing.T) []string {
	stores := servertest.Cluster(t)
	return []string{"--countdown=0s", "--nats", stores.NATS, "--bus-secret", stores.BusSecret, "--database", stores.Database}
}

func twoHubs(t *testing.T) (east, west fixture) {
	flags := cluster(t)
	return fixture{t, servertest.Start(t, flags...)}, fixture{t, servertest.Start(t, append(flags, "--role=hub")...)}
}

func TestPlayersOnTwoHubsMeetAndPlay(t *testing.T) {
	east, west := twoHubs(t)
	leader, mate := east.player(), west.player()
	leaderLive, mateLive := leader.Dial(t, "/api/live"), mate.Dial(t, "/api/live")
	leader.befriend(mate)
	leader.do("POST", "/api/invitations", object{"kind": "party", "id": mate.id()})
	mate.awaitState(mateLive, func(state *online.State) bool { return len(state.Invitations) == 1 })
	mate.accept("/api/invitations/" + mate.state().Invitations[0].ID)
	leader.awaitState(leaderLive, func(state *online.State) bool {
		return state.Party != nil && state.Friends[0].Status == presence.InParty
	})

	all := []player{leader, mate, east.player(), west.player()}
	for _, p := range []player{leader, all[2], all[3]} {
		p.search("2v2")
	}
	mate.awaitState(mateLive, func(state *online.State) bool { return state.Search != nil && state.Search.Proposal != nil })
	var confirming sync.WaitGroup
	for _, p := range all {
		confirming.Go(func() { p.Do(t, "POST", "/api/search/confirm", nil) })
	}
	confirming.Wait()
	match := leader.state().Match
	mate.awaitState(mateLive, func(state *online.State) bool { return state.Match == match })
	east.expect(east.count("matches") == 1, "%d matches were made", east.count("matches"))

	sockets := east.enter(match, all...)
	east.resign(sockets[2])
	west.resign(sockets[3])
	mate.awaitState(mateLive, func(state *online.State) bool { return state.Match == "" })
	east.expect(mate.standing("2v2").Points == 1226 && east.count("rating_changes") == 4, "got %+v", mate.standing("2v2"))
}

func TestTwoHubsPairingAtOnceUseEachTicketOnce(t *testing.T) {
	east, west := twoHubs(t)
	const players = 40
	var rush sync.WaitGroup
	for i := range players {
		here := []fixture{east, west}[i%2]
		p := here.player()
		rush.Go(func() {
			if reply := p.Do(t, "POST", "/api/search", object{"mode": "2v2"}); reply.Code != "" {
				t.Error(reply.Body)
			}
			if err := here.App.Online.Queue.Pair(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	rush.Wait()
	east.pass(0)
	whole := east.count(`(SELECT proposal FROM tickets WHERE proposal <> '' GROUP BY proposal HAVING COUNT(*) = 4 AND SUM(team) = 2) proposals`)
	east.expect(whole == players/4, "%d whole matches for %d players", whole, players)
}

func TestALobbyAndAPartyOutliveTheirHub(t *testing.T) {
	flags := append(cluster(t), "--role=hub")
	var users []account.User
	t.Run("before", func(t *testing.T) {
		p := fixture{t, servertest.Start(t, flags...)}.party(2)
		p[0].do("POST", p[0].open(object{"sides": 2}, p[1])+"/messages", object{"text": "still here"})
		users = []account.User{p[0].User, p[1].User}
		// The server stays down for longer than a player may be silent.
		p[0].s.Exec(p[0].s, `UPDATE presence SET seen_at = seen_at - $1`, time.Hour.Milliseconds())
	})

	s := fixture{t, servertest.Start(t, flags...)}
	s.pass(0)
	state := s.arrive(s.As(t, users[1])).state()
	s.expect(state.Party != nil && state.Lobby != nil && len(state.Lobby.Members) == 2, "got %+v", state)
	s.expect(state.Lobby.Members[1].Ready && state.Lobby.Messages[0].Text == "still here", "got %+v", state.Lobby)
}

func TestAMatchThatNoNodeCanRunCostsNobodyTheirPlace(t *testing.T) {
	s := fixture{t, servertest.Start(t, append(cluster(t), "--role=hub")...)}
	p := s.paired()
	for _, player := range p {
		player.confirm()
	}
	s.pass(20*time.Second, p...)
	p[3].told(notify.NoRoom)
	s.expect(s.count("ticket_members") == 4 && s.count("rating_stakes") == 0, "got %+v", p[3].state())
}

func TestSilenceDuringAnOutageIsNotHeldAgainstPlayers(t *testing.T) {
	db, now := storetest.SQLite(t), clock.Stopped()
	service, stop, err := online.New(db, now, bustest.Start(t), nil, online.Delays{Offline: 30 * time.Second, Absent: time.Minute})
	s := fixture{T: t}
	must.Succeed(s, err)
	defer stop()
	must.Succeed(s, service.Presence.Heartbeat(t.Context(), accounttest.Guest(t, db).ID))

	now.Advance(time.Hour)
	unreachable, cancel := context.WithCancel(t.Context())
	cancel()
	s.expect(service.Upkeep(unreachable) != nil, "the upkeep reached the database")
	for _, want := range []int{1, 1, 0} {
		must.Succeed(s, service.Upkeep(t.Context()))
		got, err := presence.Online(t.Context(), db)
		s.expect(got == want, "%d online (%v), want %d", got, err, want)
		now.Advance(15 * time.Second)
	}
}
