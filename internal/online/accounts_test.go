package online_test

import (
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/notify"
)

func TestPlayersAreToldWhatChanged(t *testing.T) {
	onBothDatabases(t, aRenameReachesAllWhoSeeTheName, aSignUpReachesTheLobby, aChallengerSeesWhoIsOffline,
		whatAnAbsenceCostIsToldOnReturn, aBanFromTheCommandLineWithdraws)
}

// watch opens a player's live socket, and gives a function that waits for a state.
func (p player) watch() func(holds func(*online.State) bool) {
	socket := p.Dial(p.s, "/api/live")
	p.awaitState(socket, func(*online.State) bool { return true })
	return func(holds func(*online.State) bool) {
		p.s.Helper()
		p.awaitState(socket, holds)
	}
}

func aRenameReachesAllWhoSeeTheName(s fixture) {
	const name = "Renamed"
	party := s.party(2)
	renamed, asked, blocker, listener, rival := party[0], s.player(), s.player(), s.player(), s.player()
	renamed.do("POST", "/api/friends", object{"id": asked.id()})
	blocker.do("PUT", "/api/blocks/"+renamed.id(), nil)
	renamed.do("POST", listener.open(object{"sides": 2}, renamed)+"/messages", object{"text": "bye"})
	renamed.do("DELETE", "/api/lobbies/current", nil)
	renamed.do("POST", "/api/challenges", object{"id": rival.id()})

	var checks []func()
	for p, holds := range map[player]func(*online.State) bool{
		renamed: func(state *online.State) bool { return state.Me.Name == name && state.Lobby.Members[0].Name == name },
		party[1]: func(state *online.State) bool {
			return state.Friends[0].Name == name && state.Party.Members[0].Name == name
		},
		asked:    func(state *online.State) bool { return state.Incoming[0].Name == name },
		blocker:  func(state *online.State) bool { return state.Blocked[0].Name == name },
		listener: func(state *online.State) bool { return state.Lobby.Messages[0].From.Name == name },
		rival:    func(state *online.State) bool { return state.Invitations[0].From.Name == name },
	} {
		await := p.watch()
		checks = append(checks, func() { await(holds) })
	}
	renamed.do("PUT", "/api/me/name", object{"name": name})
	for _, check := range checks {
		check()
	}
}

func aSignUpReachesTheLobby(s fixture) {
	host, guest := s.player(), s.guest()
	host.open(object{"sides": 2, "teams": 2}, guest)
	await := host.watch()
	guest.do("POST", "/api/accounts", object{"name": "Signed up", "password": accounttest.Password})
	await(func(state *online.State) bool {
		return state.Lobby.Members[1].Name == "Signed up" && state.Lobby.Ratable != ""
	})
	guest.do("PUT", "/api/me/bot", object{"bot": true})
	await(func(state *online.State) bool { return state.Lobby.Ratable == "" })
}

func aChallengerSeesWhoIsOffline(s fixture) {
	challenger, absent := s.player(), s.Account(s, "")
	challenger.do("POST", "/api/challenges", object{"id": absent.User.ID})
	s.expect(challenger.state().Invitations[0].Offline, "the rival is not shown as offline")
	await := challenger.watch()
	rival := s.arrive(absent)
	await(func(state *online.State) bool { return !state.Invitations[0].Offline })

	awaitAsRival := rival.watch()
	s.pass(5*time.Minute, challenger, rival)
	challenger.told(notify.InvitationExpired)
	awaitAsRival(func(state *online.State) bool { return len(state.Invitations) == 0 })
}

func whatAnAbsenceCostIsToldOnReturn(s fixture) {
	searcher, party, host, seated := s.player(), s.party(2), s.player(), s.guest()
	searcher.search("1v1")
	host.open(object{"sides": 2}, seated)
	s.pass(4*time.Minute, party[0], host)
	s.pass(10 * time.Minute)
	searcher.told(notify.OfflineInQueue)
	party[1].told(notify.OfflineInParty)
	seated.told(notify.OfflineInLobby)
}

func aBanFromTheCommandLineWithdraws(s fixture) {
	party, host, seated := s.party(2), s.player(), s.guest()
	party[0].search("2v2")
	host.open(object{"sides": 2}, seated)
	for _, banned := range []player{party[1], seated} {
		s.Exec(s, `UPDATE users SET banned = TRUE WHERE id = $1`, banned.User.ID)
	}
	s.pass(0)
	left := party[0].state()
	s.expect(left.Search == nil && left.Party == nil && left.Friends[0].Status == "offline", "the leader has %+v", left)
	s.expect(len(host.state().Lobby.Members) == 1, "the banned guest is still seated")
}
