package online_test

import (
	"context"
	"strings"
	"testing"

	"github.com/coder/websocket/wsjson"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/onlineweb"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/store"
)

// tally, its options and mountTally are all that the test game needs to be played online.
type (
	tally        struct{ testgame.Rules }
	TallyOptions struct {
		launch.Layout
		Goal int `json:"goal,omitempty" minimum:"1"`
	}
	newTallyLobby struct {
		lobby.Listing
		TallyOptions
	}
)

var errNoChoice = fault.Invalid("noChoice", "this game has no races and no bots")

func (tally) NewOptions() launch.Options { return &TallyOptions{Goal: 10} }
func (tally) CheckRace(string) error     { return errNoChoice }
func (tally) CheckBot(string) error      { return errNoChoice }

func (tally) Setup(_ context.Context, _ *store.Tx, plan launch.Plan, spec *hub.Spec) error {
	spec.Setup = testgame.Setup{Sides: len(plan.Sides), Goal: plan.Options.(*TallyOptions).Goal}.JSON()
	return nil
}

func mountTally(app *server.App) {
	onlineweb.MountGame[TallyOptions, newTallyLobby](app.Router, app.Online, "tally", tally{testgame.RealTime})
}

func TestAThirdGame(t *testing.T) {
	onBothDatabases(t, aThirdGameHasItsOwnLobbies, aThirdGameHasItsOwnQueuesAndRatings)
}

// winTally has the first player add to their score, which must end the match.
func (s fixture) winTally(match string, add int, players ...player) {
	s.Helper()
	socket := s.enter(match, players...)[0]
	await(s, socket, func(m matchMessage) bool { return m.Type == "view" })
	must.Succeed(s, wsjson.Write(s.Context(), socket, object{"type": "order", "n": 1, "order": testgame.Order{Add: add}}))
	s.awaitEnd(match)
}

func aThirdGameHasItsOwnLobbies(s fixture) {
	host := s.player()
	friend := host.newFriend()
	host.refused("invalidRequest", "POST", "/api/tally/lobbies", object{"sides": 2, "size": 32})
	id := host.Create(s, "/api/tally/lobbies", object{"sides": 2, "public": true})
	address := "/api/lobbies/" + id
	listed := func(list string) bool { return strings.Contains(friend.OK(s, "GET", list, nil).Body, id) }
	s.expect(listed("/api/tally/lobbies") && !listed("/api/lobbies"), "the lobby is in the wrong list")
	host.refused("unknownLobby", "PUT", address+"/options", object{"sides": 2, "size": 32})
	host.refused("noChoice", "PATCH", address+"/seat", object{"race": "elves"})
	host.refused("noChoice", "POST", address+"/bots", object{"bot": "easy"})
	host.do("PUT", "/api/tally/lobbies/"+id+"/options", object{"sides": 2, "teams": 2, "goal": 3})

	friend.accept(host.invite("lobby", friend))
	friend.do("POST", address+"/messages", object{"phrase": "hello"})
	view := host.state().Lobby
	s.expect(view.Game == "tally" && view.Options.(object)["goal"] == 3.0 && view.Messages[0].Phrase == "hello", "got %+v", view)
	host.refused("notReady", "POST", address+"/match", nil)
	host.do("PATCH", address+"/seat", object{"wantsRated": true})
	friend.do("PATCH", address+"/seat", object{"ready": true, "wantsRated": true})
	s.winTally(host.Create(s, address+"/match", nil), 3, friend, host)
	s.expect(!host.state().Lobby.Playing, "the lobby did not reopen")
	board := host.OK(s, "GET", "/api/tally/leaderboards/1v1", nil).Body
	s.expect(strings.Contains(board, friend.id()) && friend.standing("1v1").Games == 0, "the leaderboard is %s", board)
}

func aThirdGameHasItsOwnQueuesAndRatings(s fixture) {
	winner, loser, moatPlayer := s.player(), s.player(), s.player()
	winner.do("PUT", "/api/search/race", object{"race": "elves"})
	moatPlayer.search("1v1")
	winner.do("POST", "/api/tally/search", object{"mode": "1v1"})
	s.pass(0)
	s.expect(winner.state().Search.Proposal == nil, "players of two games were paired")
	queues := loser.OK(s, "GET", "/api/tally/queues", nil).Body
	s.expect(strings.Contains(queues, `{"mode":"tally:1v1","waiting":1}`), "the queues are %s", queues)

	loser.do("POST", "/api/tally/search", object{"mode": "1v1"})
	s.pass(0)
	winner.confirm()
	loser.confirm()
	loser.refused("inMatch", "POST", "/api/search", object{"mode": "1v1"})
	s.winTally(winner.state().Match, 10, winner, loser)

	var standings []rating.Standing
	loser.OK(s, "GET", "/api/tally/players/"+winner.id()+"/ratings", nil).Into(s, &standings)
	s.expect(standings[0].Points == 1226 && winner.standing("1v1").Games == 0, "got %+v", standings)
	loser.refused("unknownMode", "GET", "/api/leaderboards/tally:1v1", nil)
	export := winner.OK(s, "GET", "/api/me/export", nil).Body
	s.expect(strings.Contains(export, "tally:1v1"), "the account's export lacks the rating: %s", export)
}
