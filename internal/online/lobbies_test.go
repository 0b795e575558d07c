package online_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/online/notify"
)

func TestLobbies(t *testing.T) {
	onBothDatabases(t,
		guestsPlayAndComeBackForARematch, onlyPublicLobbiesAreListedAndTheyUseSetPhrases, badOptionsAreRefusedByName,
		aPublicLobbyHasFiveMinutesToFill, aPrivateLobbyLastsWhileSomeoneIsInIt, aRemovedPlayerStaysOut,
		theLastSeatGoesToOnePlayer, oneEngagementAtATime, aLobbyIsRatedOnlyIfAllAgree, aFreeForAllIsFoughtForATile, aLobbyOfVersion1Opens)
}

func guestsPlayAndComeBackForARematch(s fixture) {
	host, other := s.guest(), s.guest()
	lobby := host.open(object{"sides": 4, "teams": 2})
	host.refused("noOpponent", "POST", lobby+"/match", nil)
	other.do("POST", lobby+"/seat", nil)
	other.do("PATCH", lobby+"/seat", object{"race": "dwarves"})
	for range 2 {
		host.refused("notReady", "POST", lobby+"/match", nil)
		other.do("PATCH", lobby+"/seat", object{"ready": true})
		match := host.Create(s, lobby+"/match", nil)
		host.refused("lobbyPlaying", "POST", lobby+"/match", nil)
		s.expect(other.state().Match == match && s.match(match).Policy == table.PauseAndVote, "got %+v", s.match(match))
		onlooker := s.Stranger().OK(s, "GET", lobby, nil).Body
		s.expect(!strings.Contains(onlooker, match), "an onlooker is shown the match: %s", onlooker)

		s.resign(s.enter(match, host, other)[1])
		s.awaitEnd(match)
		state := other.state()
		s.expect(state.Match == "" && !state.Lobby.Playing && state.Lobby.Sides[1].Race == "dwarves", "after the match: %+v", state.Lobby)
	}
}

func onlyPublicLobbiesAreListedAndTheyUseSetPhrases(s fixture) {
	open, discreet := s.guest(), s.guest()
	public, private := open.open(object{"sides": 2, "public": true}), discreet.open(object{"sides": 2})
	list := s.Stranger().OK(s, "GET", "/api/lobbies", nil).Body
	s.expect(strings.Contains(list, open.id()) && !strings.Contains(list, discreet.id()), "the list is %s", list)

	open.refused("phrasesOnly", "POST", public+"/messages", object{"text": "hello"})
	open.do("POST", public+"/messages", object{"phrase": "hello"})
	discreet.do("POST", private+"/messages", object{"text": "our secret plan"})
	s.expect(open.state().Lobby.Messages[0].Phrase == "hello", "the phrase is missing")
	s.expect(!strings.Contains(open.OK(s, "GET", private, nil).Body, "secret"), "an onlooker reads the chat")
}

func badOptionsAreRefusedByName(s fixture) {
	host := s.guest()
	host.refused("invalidRequest", "POST", "/api/lobbies", object{"sides": 9})
	host.refused("lobbyLayout", "POST", "/api/lobbies", object{"sides": 2, "teams": 3})
	host.refused("tileNeedsFreeForAll", "POST", "/api/lobbies", object{"sides": 4, "teams": 2, "tile": 3})
	host.refused("mapSize", "POST", "/api/lobbies", object{"sides": 2, "size": 5})
	host.refused("unknownTuning", "POST", "/api/lobbies", object{"sides": 2, "tuning": 999})
	lobby := host.open(object{"sides": 2})
	host.refused("unknownRace", "PATCH", lobby+"/seat", object{"race": "gnomes"})
	host.refused("noSuchSide", "PATCH", lobby+"/seat", object{"side": 2})
	host.refused("unknownBot", "POST", lobby+"/bots", object{"bot": "genius"})
	host.refused("sideTaken", "PATCH", lobby+"/sides/0", object{"bot": "easy"})
	host.refused("guestUnranked", "PATCH", lobby+"/seat", object{"wantsRated": true})
}

func aPublicLobbyHasFiveMinutesToFill(s fixture) {
	lonely, host, other := s.guest(), s.guest(), s.guest()
	lonely.open(object{"sides": 2, "public": true})
	host.open(object{"sides": 2, "public": true}, other)
	s.pass(4*time.Minute, lonely, host, other)
	s.expect(lonely.state().Lobby != nil, "cancelled early")
	s.pass(time.Minute, lonely, host, other)
	s.expect(lonely.state().Lobby == nil && host.state().Lobby != nil, "the wrong lobby was cancelled")
	lonely.told(notify.LobbyCancelled)
}

func aPrivateLobbyLastsWhileSomeoneIsInIt(s fixture) {
	host, other := s.guest(), s.guest()
	lobby := host.open(object{"sides": 4}, other)
	s.pass(time.Minute, other)
	s.expect(other.state().Lobby.Members[0].Away, "a silent host is not shown as away")
	s.pass(5*time.Minute, other)
	members := other.state().Lobby.Members
	s.expect(len(members) == 1 && members[0].ID == other.User.ID, "got %+v", members)
	other.do("DELETE", "/api/lobbies/current", nil)
	other.refused("unknownLobby", "GET", lobby, nil)
}

func aRemovedPlayerStaysOut(s fixture) {
	host, other := s.guest(), s.guest()
	lobby := host.open(object{"sides": 8, "teams": 2}, other)
	host.do("DELETE", lobby+"/members/"+other.id(), nil)
	other.told(notify.RemovedFromLobby)
	other.refused("lobbyUnwelcome", "POST", lobby+"/seat", nil)

	host.do("POST", lobby+"/bots", object{"bot": "idle"})
	s.guest().refused("lobbyFull", "POST", lobby+"/seat", nil)
	match := s.match(host.Create(s, lobby+"/match", nil))
	s.expect(len(match.Seats) == 8 && match.Policy == table.Solo && host.state().Match == "", "got %+v", match)
	must.Succeed(s, s.App.Hub.Abandon(s.Context(), s.App.DB, match.ID))
	probetest.Eventually(s, "the lobby to reopen", func() bool { return !host.state().Lobby.Playing })
}

func theLastSeatGoesToOnePlayer(s fixture) {
	host := s.guest()
	lobby := host.open(object{"sides": 2})
	codes := make([]string, 5)
	var rush sync.WaitGroup
	for i := range codes {
		guest := s.guest()
		rush.Go(func() { codes[i] = guest.Do(s, "POST", lobby+"/seat", nil).Code })
	}
	rush.Wait()
	s.expect(strings.Join(codes, "") == strings.Repeat("lobbyFull", 4) && len(host.state().Lobby.Members) == 2, "got %q", codes)
}

func oneEngagementAtATime(s fixture) {
	p, other := s.player(), s.player()
	lobby := other.open(object{"sides": 2})
	p.Create(s, "/api/moat/matches", object{"size": 32}) // against a bot, which does not count
	for range 5 {
		var codes [2]string
		var both sync.WaitGroup
		both.Go(func() { codes[0] = p.Do(s, "POST", lobby+"/seat", nil).Code })
		both.Go(func() { codes[1] = p.Do(s, "POST", "/api/search", object{"mode": "4v4"}).Code })
		both.Wait()
		s.expect(codes == [2]string{"", "inLobby"} || codes == [2]string{"inQueue", ""}, "joining and searching at once gave %q", codes)
		p.do("DELETE", "/api/search", nil)
		p.do("DELETE", "/api/lobbies/current", nil)
	}

	p.do("POST", lobby+"/seat", nil)
	p.refused("inLobby", "POST", "/api/lobbies", object{"sides": 2})
	p.do("PATCH", lobby+"/seat", object{"ready": true})
	other.Create(s, lobby+"/match", nil)
	p.do("DELETE", "/api/lobbies/current", nil)
	p.refused("inMatch", "POST", "/api/search", object{"mode": "1v1"})
	p.refused("inMatch", "POST", "/api/lobbies", object{"sides": 2})
}

func aLobbyIsRatedOnlyIfAllAgree(s fixture) {
	host, other := s.player(), s.player()
	lobby := host.open(object{"sides": 2, "teams": 2}, other)
	host.do("PATCH", lobby+"/seat", object{"wantsRated": true})
	for games, agrees := range []bool{false, true} {
		other.do("PATCH", lobby+"/seat", object{"ready": true, "wantsRated": agrees})
		match := host.Create(s, lobby+"/match", nil)
		s.resign(s.enter(match, host, other)[1])
		s.awaitEnd(match)
		s.expect(host.standing("1v1").Games == games, "agreed %v: %+v", agrees, host.standing("1v1"))
	}
	s.expect(host.standing("1v1").Points == 1226 && other.standing("1v1").Points == 1174, "got %+v", other.standing("1v1"))
	history := "/api/players/" + host.id() + "/ratings/1v1"
	s.expect(strings.Contains(host.OK(s, "GET", history, nil).Body, `"match"`), "a player's own history has no match")
	s.expect(!strings.Contains(s.Stranger().OK(s, "GET", history, nil).Body, `"match"`), "a history gives away a private match")
}

func aFreeForAllIsFoughtForATile(s fixture) {
	host, other := s.guest(), s.guest()
	match := s.match(host.Create(s, host.open(object{"sides": 4, "tile": 7}, other)+"/match", nil))
	s.expect(match.Policy == table.Forfeit, "got %+v", match)
	second := s.guest()
	second.refused("tileBusy", "POST", second.open(object{"sides": 2, "tile": 7}, s.guest())+"/match", nil)
}

func aLobbyOfVersion1Opens(s fixture) {
	host, removed := s.guest(), s.guest()
	const stored = `"options":{"sides":2,"shared":true,"size":48,"tile":3},"sides":[{"team":0,"race":"elves"},{"team":1,"race":"random","bot":"easy"}]`
	s.Exec(s, `INSERT INTO lobbies (id, public, terms, match_id, opened_at) VALUES ('old', TRUE, $1, '', $2)`,
		`{`+stored+`,"freeText":false,"removed":["`+removed.id()+`"]}`, s.Clock.Now())
	s.Exec(s, `INSERT INTO lobby_members VALUES ($1, 'old', 0, 0, FALSE, FALSE, 'closed')`, host.id())
	list := host.OK(s, "GET", "/api/lobbies", nil).Body
	s.expect(strings.Contains(list, stored), "the list is %s", list)
	removed.refused("lobbyUnwelcome", "POST", "/api/lobbies/old/seat", nil)
}
