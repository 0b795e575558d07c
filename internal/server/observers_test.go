package server_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// observedLobby starts a match of two teams, whose players are dealt to them in turn, and which its host observes.
func observedLobby(t *testing.T, host *servertest.Client, public bool, players ...*servertest.Client) (path, match string) {
	t.Helper()
	path = "/api/lobbies/" + host.Create(t, "/api/lobbies", object{"sides": len(players), "teams": 2, "size": 48, "public": public})
	host.OK(t, "PATCH", path+"/seat", object{"side": -1})
	for _, player := range players {
		player.OK(t, "POST", path+"/seat", nil)
		player.OK(t, "PATCH", path+"/seat", object{"ready": true})
	}
	return path, host.Create(t, path+"/match", nil)
}

func TestALobbysObserverSeesAllAndReachesNobody(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	host, players := s.Account(t, "Caster"), []*servertest.Client{s.Guest(t), s.Guest(t), s.Guest(t)}
	path, match := observedLobby(t, host, false, players...)
	var tabs []*probetest.Tab
	for _, player := range players {
		tabs = append(tabs, player.Seat(t, match))
	}
	if names := tabs[1].Await("observers").Names; !slices.Equal(names, []string{"Caster"}) {
		t.Errorf("a player is told of %q", names)
	}
	observer := host.Seat(t, match)
	if welcome := observer.Await("welcome"); !welcome.Observer || welcome.Role != protocol.Spectator {
		t.Errorf("the host is welcomed with %+v", welcome)
	}
	if side := observer.Await("view", pastTick(2)).Side; side != game.Everyone {
		t.Errorf("the observer sees side %d", side)
	}
	for _, message := range []string{`{"type":"signal","to":"all","phrase":"attack"}`, `{"type":"signal","to":"all","at":[1,2]}`, `{"type":"pause"}`} {
		if code := answerTo(observer, message); code != "notAllowed" {
			t.Errorf("%s gave %q", message, code)
		}
	}
	host.Refused(t, "observerSilent", "POST", path+"/messages", object{"text": "they come from the north"})

	late := s.Guest(t)
	late.Refused(t, "lobbyPlaying", "POST", path+"/observers", nil)
	wantNoWatching(t, late, match)

	tabs[2].Ask(protocol.Resign)
	tabs[2].Await("table", hasLeft(2))
	players[2].Refused(t, "lobbyPlaying", "PATCH", path+"/seat", object{"side": -1})
	wantNoWatching(t, players[2], match)

	host.OK(t, "DELETE", "/api/lobbies/current", nil)
	observer.Await("bye", probetest.Code("forbidden"))
	if names := tabs[1].Await("observers").Names; len(names) != 0 {
		t.Errorf("a player is still told of %q", names)
	}
}

func TestAPublicLobbyTakesObserversOnlyIfItsHostSaysSo(t *testing.T) {
	s := servertest.Start(t)
	host, visitor := s.Guest(t), s.Guest(t)
	path := "/api/lobbies/" + host.Create(t, "/api/lobbies", object{"sides": 2, "public": true})
	visitor.Refused(t, "noObservers", "POST", path+"/observers", nil)
	host.OK(t, "PUT", path+"/observers", object{"allowed": true})
	visitor.OK(t, "POST", path+"/observers", nil)
	host.Refused(t, "stakeObserved", "PUT", path+"/options", object{"sides": 2, "tile": 3})
}

func TestAWatchRulePrevailsOverConsentButNeverMakesAPlayerAnObserver(t *testing.T) {
	var watchers atomic.Pointer[hub.Watchers]
	s := servertest.StartWithGame(t, rts.Rules{}, func(app *server.App) {
		app.Hub.AddWatchRule(func(context.Context, store.Querier, hub.Match) (hub.Watchers, error) { return *watchers.Load(), nil })
	}, "--countdown=0s")
	players, entrant := []*servertest.Client{s.Guest(t), s.Guest(t), s.Guest(t)}, s.Guest(t)
	everyone := []account.ID{players[2].User.ID, entrant.User.ID}
	watchers.Store(&hub.Watchers{Observers: everyone, Barred: everyone[1:]})
	plan := teamsOf(players...)
	plan.Watching = map[account.ID]protocol.Watching{players[0].User.ID: protocol.Live, players[1].User.ID: protocol.Live, players[2].User.ID: protocol.Live}
	match := mustLaunch(t, s, plan)
	wantNoWatching(t, entrant, match)
	stranger := s.Stranger().Seat(t, match)
	stranger.Await("view")

	watchers.Store(&hub.Watchers{Observers: everyone, Exclusive: true})
	must.Succeed(t, s.App.DB.Tx(t.Context(), func(tx *store.Tx) error {
		s.App.Hub.Changed(tx, match)
		return nil
	}))
	stranger.Await("bye", probetest.Code("forbidden"))
	entrant.Seat(t, match).Await("view")
	leaver := players[2].Seat(t, match)
	leaver.Await("view")
	leaver.Ask(protocol.Resign)
	leaver.Await("table", hasLeft(2))
	wantNoWatching(t, players[2], match)
}
