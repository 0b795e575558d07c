package online_test

import (
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
)

func TestFriends(t *testing.T) {
	onBothDatabases(t,
		onlyFriendsSeePresence, friendsSeeWhatYouAreDoing, presenceLastsAsLongAsTheHeartbeat, blockingEndsEveryTie,
		invitationsAreForFriendsAndExpire, anyAccountCanBeChallenged, invitationsAreRateLimited,
		aPartyHoldsFour, theLeaderRunsTheParty, anAccountLeavesWithItsData, aBanEndsTheLiveChannel)
}

func onlyFriendsSeePresence(s fixture) {
	asker, asked := s.player(), s.player()
	asker.refused("notYourself", "POST", "/api/friends", object{"id": asker.id()})
	asker.refused("friendIsGuest", "POST", "/api/friends", object{"id": s.guest().id()})
	asker.refused("unknownPlayer", "POST", "/api/friends", object{"name": "nobody"})
	asker.do("POST", "/api/friends", object{"name": strings.ToUpper(asked.User.Name)})
	for _, p := range []player{asker, asked} {
		body := p.OK(s, "GET", "/api/friends", nil).Body
		s.expect(!strings.Contains(body, "status"), "a request shows presence: %s", body)
	}
	s.expect(len(asked.state().Incoming) == 1 && len(asker.state().Outgoing) == 1, "the request is missing")

	asked.do("POST", "/api/friends", object{"id": asker.id()})
	s.expect(asker.state().Friends[0].Status == presence.InMenu, "got %+v", asker.state().Contacts)
	asker.do("DELETE", "/api/friends/"+asked.id(), nil)
	circle := asked.state().Contacts
	s.expect(len(circle.Friends)+len(circle.Incoming)+len(circle.Outgoing) == 0, "after parting: %+v", circle)
}

func friendsSeeWhatYouAreDoing(s fixture) {
	watcher := s.player()
	friend := watcher.newFriend()
	live := watcher.Dial(s, "/api/live")
	sees := func(want presence.Status) {
		watcher.awaitState(live, func(state *online.State) bool { return state.Friends[0].Status == want })
	}
	sees(presence.InMenu)
	againstBots := friend.Dial(s, "/api/live?playing")
	sees(presence.InMatch)
	must.Succeed(s, againstBots.CloseNow())
	sees(presence.InMenu)
	mate := friend.newFriend()
	mate.accept(friend.invite("party", mate))
	sees(presence.InParty)
	friend.search("2v2")
	sees(presence.InQueue)
	friend.do("DELETE", "/api/search", nil)
	lobby := friend.open(object{"sides": 2}, mate)
	sees(presence.InLobby)
	friend.Create(s, lobby+"/match", nil)
	sees(presence.InMatch)
	s.pass(31*time.Second, watcher)
	sees(presence.Offline)
}

func presenceLastsAsLongAsTheHeartbeat(s fixture) {
	watcher := s.player()
	friend := watcher.newFriend()
	friend.awaitState(friend.Dial(s, "/api/live"), func(*online.State) bool { return true })
	for range 5 {
		s.pass(12 * time.Second)
	}
	s.expect(watcher.state().Friends[0].Status == presence.InMenu, "an open page did not keep its player online")
}

func blockingEndsEveryTie(s fixture) {
	victim := s.player()
	pest := victim.newFriend()
	invitation := pest.invite("party", victim)
	victim.do("PUT", "/api/blocks/"+pest.id(), nil)
	victim.refused("unknownInvitation", "POST", invitation+"/accept", nil)
	s.expect(len(pest.state().Friends) == 0 && len(victim.state().Blocked) == 1, "the friendship outlived the block")
	pest.refused("playerUnreachable", "POST", "/api/friends", object{"id": victim.id()})
	pest.refused("playerUnreachable", "POST", "/api/challenges", object{"id": victim.id()})
	pest.refused("lobbyUnwelcome", "POST", victim.open(object{"sides": 2})+"/seat", nil)

	victim.do("DELETE", "/api/lobbies/current", nil)
	host := s.player()
	pest.do("POST", host.open(object{"sides": 3}, victim, pest)+"/messages", object{"text": "boo"})
	s.expect(len(host.state().Lobby.Messages) == 1 && len(victim.state().Lobby.Messages) == 0, "a blocked player was heard")

	victim.do("DELETE", "/api/blocks/"+pest.id(), nil)
	pest.do("POST", "/api/friends", object{"id": victim.id()})
}

func invitationsAreForFriendsAndExpire(s fixture) {
	host := s.player()
	friend, stranger := host.newFriend(), s.player()
	host.refused("notInLobby", "POST", "/api/invitations", object{"kind": "lobby", "id": friend.id()})
	host.open(object{"sides": 2})
	host.refused("notFriends", "POST", "/api/invitations", object{"kind": "lobby", "id": stranger.id()})

	friend.do("DELETE", host.invite("lobby", friend), nil)
	host.told(notify.InvitationDeclined)
	stale := host.invite("lobby", friend)
	s.pass(5*time.Minute, host)
	friend.refused("unknownInvitation", "POST", stale+"/accept", nil)

	invitation := host.invite("lobby", friend)
	friend.search("1v1")
	friend.refused("inQueue", "POST", invitation+"/accept", nil)
	friend.do("DELETE", "/api/search", nil)
	friend.accept(invitation)
	s.expect(len(host.state().Lobby.Members) == 2 && len(friend.state().Invitations) == 0, "got %+v", friend.state())
}

func anyAccountCanBeChallenged(s fixture) {
	challenger, rival := s.player(), s.player()
	challenger.Create(s, "/api/challenges", object{"name": rival.User.Name})
	challenger.do("DELETE", "/api/lobbies/current", nil)
	s.expect(len(rival.state().Invitations) == 0, "a challenge outlived its lobby")

	id := challenger.Create(s, "/api/challenges", object{"name": rival.User.Name})
	rival.accept("/api/invitations/" + rival.state().Invitations[0].ID)
	room := rival.state().Lobby
	s.expect(room.ID == id && room.Ratable == "1v1" && !room.Public, "got %+v", room)
	challenger.refused("phrasesOnly", "POST", "/api/lobbies/"+id+"/messages", object{"text": "words from a stranger"})
}

func invitationsAreRateLimited(s fixture) {
	host := s.player()
	invitation := object{"kind": "party", "id": host.newFriend().id()}
	sent := 0
	for sent < 40 && host.Do(s, "POST", "/api/invitations", invitation).Code != "rateLimited" {
		sent++
	}
	s.expect(sent >= 19 && sent < 40, "%d invitations went through", sent)
}

func aPartyHoldsFour(s fixture) {
	members := s.party(3)
	leader := members[0]
	fourth, fifth := leader.newFriend(), leader.newFriend()
	late := leader.invite("party", fifth)
	fourth.accept(leader.invite("party", fourth))
	fifth.refused("partyFull", "POST", late+"/accept", nil)
	leader.refused("partyFull", "POST", "/api/invitations", object{"kind": "party", "id": fifth.id()})

	fourth.do("POST", "/api/party/messages", object{"text": "<b>north</b> first"})
	fourth.do("PUT", "/api/search/race", object{"race": "demons"})
	party := leader.state().Party
	s.expect(party.Messages[0].Text == "<b>north</b> first" && party.Members[3].Race == "demons" && party.Members[0].Race == "random", "got %+v", party)
}

func theLeaderRunsTheParty(s fixture) {
	p := s.party(4)
	p[1].refused("notLeader", "DELETE", "/api/party/members/"+p[2].id(), nil)
	p[0].do("PUT", "/api/party/leader/"+p[2].id(), nil)
	p[2].do("DELETE", "/api/party/members/"+p[0].id(), nil)
	p[0].told(notify.RemovedFromParty)
	p[2].do("DELETE", "/api/party", nil)
	s.expect(p[3].state().Party.Members[0].ID == p[1].User.ID, "the longest-standing member does not lead")

	s.pass(time.Minute, p[1])
	p[1].refused("playerOffline", "POST", "/api/search", object{"mode": "2v2"})
	s.pass(2*time.Minute, p[1])
	s.expect(p[1].state().Party == nil, "a party of one remains")
}

func anAccountLeavesWithItsData(s fixture) {
	p := s.party(3)
	p[0].do("POST", "/api/party/messages", object{"text": "remember me"})
	export := p[0].OK(s, "GET", "/api/me/export", nil).Body
	for _, want := range []string{"remember me", p[1].User.Name, `"ratings"`} {
		s.expect(strings.Contains(export, want), "the export lacks %s: %s", want, export)
	}
	p[0].search("3v3")
	must.Succeed(s, s.App.Accounts.Delete(s.Context(), p[0].User.ID))
	state := p[1].state()
	s.expect(state.Search == nil && len(state.Friends) == 0 && len(state.Party.Members) == 2 && len(state.Party.Messages) == 0, "got %+v", state)

	p[1].open(object{"sides": 2}, p[2])
	must.Succeed(s, s.App.Accounts.Delete(s.Context(), p[1].User.ID))
	s.expect(p[2].state().Lobby.Members[0].ID == p[2].User.ID, "the lobby has no new host")
}

func aBanEndsTheLiveChannel(s fixture) {
	banned := s.player()
	banned.search("4v4")
	live := banned.Dial(s, "/api/live")
	banned.awaitState(live, func(state *online.State) bool { return state.Search != nil })
	must.Get(s.App.Accounts.Ban(s.Context(), "", banned.User.ID, "", 0))
	var err error
	for err == nil { // A state may be on its way.
		_, _, err = live.Read(s.Context())
	}
	s.expect(websocket.CloseStatus(err) == websocket.StatusPolicyViolation && s.count("tickets") == 0, "the socket gave %v", err)
}
