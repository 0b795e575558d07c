package online_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

func TestQueues(t *testing.T) {
	onBothDatabases(t,
		whoMayNotSearch, aChangeOfMembersStopsTheSearch, theQueueWidensWithWaiting, thoseWhoConfirmedKeepTheirPlace,
		aDeclineSendsTheOthersBack, goingOfflineStopsTheSearch, aPartyCancelsAsItIsPaired, aPartyCancelsAsTheLastConfirms,
		aRankedMatchFromSearchToLeaderboard, theEliminatedShareTheirTeamsResult)
}

func (s fixture) count(rows string) int {
	return must.Get(store.One[int](s.Context(), s.App.DB, `SELECT COUNT(*) FROM `+rows))
}

func (p player) setPoints(mode rating.Mode, points rating.Points) {
	p.s.Exec(p.s, `INSERT INTO ratings VALUES ($1, $2, $3, 60, 30, 15, 15, $4)`, p.id(), mode, points, p.s.Clock.Now())
}

func (p player) confirm() {
	p.s.Helper()
	p.do("POST", "/api/search/confirm", nil)
}

// paired gives two parties of two with a 2v2 to confirm.
func (s fixture) paired() []player {
	p := slices.Concat(s.party(2), s.party(2))
	p[0].search("2v2")
	p[2].search("2v2")
	s.pass(0)
	return p
}

func whoMayNotSearch(s fixture) {
	p := s.party(2)
	reply := p[0].Refused(s, "partyTooLarge", "POST", "/api/search", object{"mode": "1v1"})
	s.expect(strings.Contains(reply.Body, "a party of 2 does not fit in a 1v1 team"), "the reason is %s", reply.Body)
	p[1].refused("notLeader", "POST", "/api/search", object{"mode": "2v2"})
	s.guest().refused("accountRequired", "POST", "/api/search", object{"mode": "1v1"})
	p[1].open(object{"sides": 2})
	p[0].refused("inLobby", "POST", "/api/search", object{"mode": "2v2"})
	must.Get(s.App.Accounts.MarkBot(s.Context(), p[1].User.ID, true))
	p[0].refused("botUnranked", "POST", "/api/search", object{"mode": "2v2"})
	p[0].refused("nothingToConfirm", "POST", "/api/search/confirm", nil)
	s.expect(s.count("tickets") == 0, "a refused search left a ticket")
}

func aChangeOfMembersStopsTheSearch(s fixture) {
	p := s.party(2)
	p[0].search("4v4")
	s.expect(p[1].state().Search.Strength == 1225 && p[1].standing("4v4").Points == 1200, "got %+v", p[1].state().Search)
	queues := s.Stranger().OK(s, "GET", "/api/queues", nil).Body
	s.expect(strings.Contains(queues, `{"mode":"4v4","waiting":2}`), "got %s", queues)

	third := p[1].newFriend()
	third.search("3v3")
	third.accept(p[1].invite("party", third))
	p[0].told(notify.PartyChanged)
	s.expect(s.count("tickets") == 0, "a search outlived a newcomer")
	p[0].search("4v4")
	third.do("DELETE", "/api/party", nil)
	s.expect(s.count("tickets") == 0, "a search outlived a departure")
}

func theQueueWidensWithWaiting(s fixture) {
	strong, weak := s.player(), s.player()
	strong.setPoints("1v1", 2300)
	strong.search("1v1")
	weak.search("1v1")
	s.pass(time.Minute, strong, weak)
	s.expect(weak.state().Search.Proposal == nil, "1100 points apart, and paired within a minute")
	s.pass(40*time.Second, strong, weak)
	s.expect(weak.state().Search.Proposal != nil, "not paired after 100 s")
}

func thoseWhoConfirmedKeepTheirPlace(s fixture) {
	p := s.paired()
	since := p[0].state().Search.Since
	for _, player := range p[:3] {
		player.confirm()
	}
	search := p[3].OK(s, "GET", "/api/online", nil).Body
	s.expect(strings.Contains(search, `"confirmed":3`) && !strings.Contains(search, p[0].id()), "got %s", search)
	s.pass(20*time.Second, p...)
	p[3].refused("nothingToConfirm", "POST", "/api/search/confirm", nil)
	p[0].told(notify.BackInQueue)
	p[2].told(notify.NotConfirmed)
	kept := p[1].state().Search
	s.expect(kept.Since.Equal(since) && kept.Proposal == nil && s.count("ticket_members") == 2, "got %+v", kept)

	p[2].search("2v2")
	s.pass(0)
	s.expect(p[0].state().Search.Proposal.Confirmed == 0, "a confirmation carried over to another match")
}

func aDeclineSendsTheOthersBack(s fixture) {
	p := s.paired()
	p[3].do("DELETE", "/api/search", nil)
	p[2].told(notify.SearchStopped)
	p[1].told(notify.BackInQueue)
	s.expect(p[2].state().Search == nil && p[0].state().Search.Proposal == nil && p[3].state().Notice == nil, "got %+v", p[3].state())
}

func goingOfflineStopsTheSearch(s fixture) {
	p := s.party(2)
	p[0].search("3v3")
	s.pass(31*time.Second, p[0])
	s.expect(s.count("tickets") == 0, "a ticket outlived its player")
}

func aPartyCancelsAsItIsPaired(s fixture) {
	p := slices.Concat(s.party(2), s.party(2))
	p[0].search("2v2")
	for range 10 {
		p[2].search("2v2")
		var race sync.WaitGroup
		race.Go(func() { p[3].Do(s, "DELETE", "/api/search", nil) })
		s.pass(0)
		race.Wait()
		s.expect(s.count("ticket_members") == 2 && s.count("tickets WHERE proposal = ''") == 1, "got %+v", p[0].state().Search)
	}
}

func aPartyCancelsAsTheLastConfirms(s fixture) {
	for range 3 {
		p := s.paired()
		for _, player := range p[1:] {
			player.confirm()
		}
		var race sync.WaitGroup
		race.Go(func() { p[0].Do(s, "POST", "/api/search/confirm", nil) })
		race.Go(func() { p[3].Do(s, "DELETE", "/api/search", nil) })
		race.Wait()
		match := p[0].state().Match
		for _, player := range p {
			s.expect(player.state().Match == match, "some are in match %q and some are not", match)
		}
		if match == "" {
			s.expect(s.count("ticket_members") == 2, "the party that stayed lost its place")
			p[0].do("DELETE", "/api/search", nil)
		} else {
			must.Succeed(s, s.App.Hub.Abandon(s.Context(), s.App.DB, match))
			s.awaitGone(p[0])
			s.expect(p[0].standing("2v2").Games == 0, "a void match was rated")
		}
		s.expect(s.count("tickets") == 0, "a ticket is left")
	}
}

func (s fixture) awaitGone(p player) {
	probetest.Eventually(s, "the player to be free", func() bool { return p.state().Match == "" })
}

func aRankedMatchFromSearchToLeaderboard(s fixture) {
	p := append(s.party(2), s.player(), s.player())
	p[1].do("PUT", "/api/search/race", object{"race": "elves"})
	for _, leader := range []player{p[0], p[2], p[3]} {
		leader.search("2v2")
	}
	s.pass(0)
	for _, player := range p {
		player.confirm()
	}
	match := s.match(p[0].state().Match)
	teams := map[string]int{}
	for _, seat := range match.Seats {
		teams[string(seat.Account)] = seat.Team
	}
	s.expect(len(teams) == 4 && teams[p[0].id()] == teams[p[1].id()] && teams[p[0].id()] != teams[p[2].id()], "got %+v", match.Seats)

	// One of the party leaves, and so loses though the other goes on to win.
	sockets := s.enter(match.ID, p...)
	s.resign(sockets[1])
	s.awaitGone(p[1])
	s.resign(sockets[2])
	s.resign(sockets[3])
	s.awaitEnd(match.ID)
	for i, want := range []rating.Points{1226, 1174, 1174, 1174} {
		s.expect(p[i].standing("2v2").Points == want && p[i].standing("1v1").Points == 1200, "player %d has %+v", i, p[i].standing("2v2"))
	}
	var board rating.Leaderboard
	s.Stranger().OK(s, "GET", "/api/leaderboards/2v2", nil).Into(s, &board)
	s.expect(board.Total == 4 && board.Leaders[0].ID == p[0].User.ID && board.Leaders[0].Provisional, "got %+v", board)
	p[0].search("2v2") // the party is still together, and free again
}

func theEliminatedShareTheirTeamsResult(s fixture) {
	for _, c := range []struct {
		winners []game.Side
		want    [4]rating.Points
	}{
		{[]game.Side{0}, [4]rating.Points{1226, 1226, 1174, 1174}},
		{nil, [4]rating.Points{1200, 1200, 1200, 1174}},
	} {
		p := []player{s.player(), s.player(), s.player(), s.player()}
		match := hub.Match{ID: store.NewID(), Status: hub.Finished, Outcome: &game.Outcome{Winners: c.winners}}
		var teams [2][]account.ID
		for i, player := range p {
			match.Seats = append(match.Seats, hub.Seat{Account: player.User.ID, Side: game.Side(i), Team: i / 2, Out: i > 0, Left: i == 3})
			teams[i/2] = append(teams[i/2], player.User.ID)
		}
		must.Succeed(s, s.App.DB.Tx(s.Context(), func(tx *store.Tx) error {
			if err := rating.Stake(s.Context(), tx, match.ID, "2v2", teams); err != nil {
				return err
			}
			return s.App.Online.Settle(s.Context(), tx, hub.Result{Match: match})
		}))
		for i, player := range p {
			got := player.standing("2v2")
			s.expect(got.Points == c.want[i] && got.Games == 1, "winners %v: player %d has %+v", c.winners, i, got)
		}
	}
}
