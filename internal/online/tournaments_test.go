package online_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/tournament"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
)

func TestTournaments(t *testing.T) {
	onBothDatabases(t, badTermsAreRefused, onlyThoseAdmittedEnter, aRatedSeriesOfTeams, checkInThenAbsences, anOutageForfeitsNobody,
		theOrganiserRulesInPublic, noDecisionSparesARatedLoss, aBannedLoserIsNotPairedAgain,
		onlyThoseItCannotHelpObserve, aBusyPlayerStartsNoMatch, bansAndDeletionsWithdraw)
}

// event is a tournament on the smallest map. Its players are in order of seed.
type event struct {
	s         fixture
	path      string
	organiser player
	players   []player
}

func (s fixture) organise(terms object, entrants int) event {
	s.Helper()
	e := event{s: s, organiser: s.player()}
	terms["name"], terms["size"] = "Spring, cup; <b>", 32
	e.path = "/api/tournaments/" + e.organiser.Create(s, "/api/tournaments", terms)
	for range entrants {
		e.players = append(e.players, s.player())
		e.players[len(e.players)-1].do("POST", e.path+"/entry", nil)
	}
	return e
}

func (s fixture) started(terms object, entrants int) event {
	e := s.organise(terms, entrants)
	e.organiser.do("POST", e.path+"/start", nil)
	return e
}

func (e event) view() tournament.View { return e.viewOf(e.organiser) }

func (e event) viewOf(p player) tournament.View {
	e.s.Helper()
	return servertest.Ask[tournament.View](e.s, p.Client, "GET", e.path, nil)
}

// meet makes players ready, and gives their match.
func (e event) meet(players ...player) string {
	e.s.Helper()
	for _, p := range players {
		p.do("POST", e.path+"/ready", nil)
	}
	return players[0].state().Match
}

// beat plays a match that the losers resign.
func (e event) beat(winners []player, losers ...player) string {
	e.s.Helper()
	all := slices.Concat(losers, winners)
	match := e.meet(all...)
	for _, socket := range e.s.enter(match, all...)[:len(losers)] {
		e.s.resign(socket)
	}
	e.s.awaitEnd(match)
	return match
}

// elapse moves the clock with the server running all along.
func (s fixture) elapse(duration time.Duration) {
	s.Helper()
	must.Succeed(s, s.App.Online.Tournaments.Sweep(s.Context()))
	for ; duration > 0; duration -= 20 * time.Second {
		s.Clock.Advance(min(duration, 20*time.Second))
		must.Succeed(s, s.App.Online.Tournaments.Sweep(s.Context()))
	}
}

func (p player) trophies(viewer player) []tournament.Trophy {
	return servertest.Ask[[]tournament.Trophy](p.s, viewer.Client, "GET", "/api/players/"+p.id()+"/trophies", nil)
}

func badTermsAreRefused(s fixture) {
	organiser := s.player()
	for code, wrong := range map[string]object{
		"invalidRequest": {"maxEntrants": 257}, "mapSize": {"size": 8}, "mapCode": {"map": "nowhere"}, "tournamentName": {"name": strings.Repeat("é", 61)},
		"tournamentStart": {"starts": s.Clock.Now().Add(-time.Second)}, "checkInNeedsStart": {"checkInMinutes": 5},
		"roundsNeedSwiss": {"swissRounds": 3}, "ratedIsForPeople": {"rated": true, "admits": "bots"},
	} {
		terms := object{"name": "Cup", "format": "knockout"}
		maps.Copy(terms, wrong)
		organiser.refused(code, "POST", "/api/tournaments", terms)
	}
	entrant, terms := s.player(), object{"name": "Cup", "format": "swiss"}
	s.Clock.Advance(time.Hour)
	for range 20 {
		entrant.do("POST", "/api/tournaments/"+organiser.Create(s, "/api/tournaments", terms)+"/entry", nil)
	}
	s.Clock.Advance(time.Hour)
	organiser.refused("tooManyTournaments", "POST", "/api/tournaments", terms)
	entrant.refused("tooManyEntries", "POST", s.organise(terms, 0).path+"/entry", nil)
}

func onlyThoseAdmittedEnter(s fixture) {
	bot, blocked := s.player(), s.player()
	must.Get(s.App.Accounts.MarkBot(s.Context(), bot.User.ID, true))
	s.player().refused("tournamentForBots", "POST", s.organise(object{"format": "swiss", "admits": "bots"}, 0).path+"/entry", nil)
	e := s.organise(object{"format": "swiss", "rated": true, "maxEntrants": 2}, 1)
	e.organiser.do("PUT", "/api/blocks/"+blocked.id(), nil)
	for code, p := range map[string]player{"tournamentForPeople": bot, "guestUnranked": s.guest(), "observerCannotPlay": e.organiser, "tournamentUnwelcome": blocked} {
		p.refused(code, "POST", e.path+"/entry", nil)
	}
	e.organiser.refused("tooFewEntrants", "POST", e.path+"/start", nil)
	second, third := s.player(), s.player()
	second.do("POST", e.path+"/entry", object{"race": "elves"})
	second.do("POST", e.path+"/entry", nil)
	third.refused("tournamentFull", "POST", e.path+"/entry", nil)
	e.organiser.do("DELETE", e.path+"/entrants/"+e.players[0].id(), nil)
	e.players[0].do("DELETE", e.path+"/entry", nil)
	e.players[0].refused("tournamentUnwelcome", "POST", e.path+"/entry", nil)
	third.do("POST", e.path+"/entry", nil)
	e.organiser.do("POST", e.path+"/start", nil)
	s.player().refused("tournamentStarted", "POST", e.path+"/entry", nil)
	view := e.viewOf(second)
	s.expect(len(view.Entrants) == 2 && view.You.Race == "elves" && *view.You.Entrant == 0, "got %+v", view)
	s.expect(!strings.Contains(third.OK(s, "GET", e.path, nil).Body, "elves"), "an opponent's race is shown")
	s.expect(!strings.Contains(blocked.OK(s, "GET", "/api/tournaments", nil).Body, view.ID), "a tournament by link is listed")
}

func aRatedSeriesOfTeams(s fixture) {
	e := s.organise(object{"format": "round_robin", "teamSize": 2, "series": 3, "rated": true}, 0)
	var teams [2][]player
	for i := range teams {
		captain, mate := s.player(), s.player()
		captain.refused("teamNeeded", "POST", e.path+"/entry", nil)
		captain.do("POST", e.path+"/entry", object{"team": fmt.Sprint("Team ", i)})
		code := e.viewOf(captain).You.Code
		s.expect(!strings.Contains(mate.OK(s, "GET", e.path, nil).Body, code), "a team's code is shown to an outsider")
		mate.do("POST", e.path+"/entry", object{"code": code})
		teams[i] = []player{captain, mate}
	}
	e.organiser.do("POST", e.path+"/start", nil)
	s.expect(e.meet(teams[0][0], teams[0][1], teams[1][0]) == "", "the match began without a teammate")
	first := e.beat(teams[1], teams[0]...)
	s.expect(teams[1][1].standing("2v2").Points == 1226, "got %+v", teams[1][1].standing("2v2"))
	s.expect(teams[0][1].state().Summons[0].Opponent == "Team 1", "got %+v", teams[0][1].state().Summons)
	e.beat(teams[1], teams[0]...)

	s.Exec(s, `DELETE FROM replays WHERE id = $1`, first)
	view := e.view()
	p := view.Pairings[0]
	s.expect(view.Status == tournament.Finished && p.Score == [2]float64{0, 2} && *p.Winner == teams[1][0].User.ID && len(p.Players) == 4, "got %+v", view)
	s.expect(!p.Games[0].Replay && p.Games[1].Replay, "only the second replay is kept: %+v", p.Games)
	mate := teams[1][1]
	own, shown := mate.trophies(mate), mate.trophies(s.player())
	s.expect(len(own) == 1 && own[0].Place == 1 && own[0].Tournament == view.ID && shown[0].Tournament == "", "got %+v and %+v", own, shown)
	s.expect(len(teams[0][0].trophies(mate)) == 0, "a team that lost all has a trophy")

	s.Clock.Advance(8 * 24 * time.Hour)
	e.organiser.refused("tournamentClosed", "POST", e.path+"/rounds/1/replay", nil)
	e.organiser.refused("tournamentStarted", "DELETE", e.path, nil)
	s.Admin(s).OK(s, "DELETE", e.path, nil)
	s.expect(len(mate.trophies(mate)) == 0, "an erased tournament leaves a trophy")
}

func checkInThenAbsences(s fixture) {
	starts := s.Clock.Now().Add(10 * time.Minute).UTC()
	e := s.organise(object{"format": "swiss", "starts": starts, "checkInMinutes": 5, "waitMinutes": 5, "public": true}, 4)
	calendar := e.players[0].OK(s, "GET", e.path+"/calendar", nil).Body
	for _, line := range []string{"DTSTART:" + starts.Format("20060102T150405Z"), `SUMMARY:Spring\, cup\; <b>`, "TRIGGER:-PT5M"} {
		s.expect(strings.Contains(calendar, "\r\n"+line+"\r\n"), "the calendar lacks %s:\n%s", line, calendar)
	}
	live := e.players[0].Dial(s, "/api/live")
	e.players[0].awaitState(live, func(state *online.State) bool { return state.Summons == nil })
	s.elapse(5 * time.Minute)
	e.players[0].awaitState(live, func(state *online.State) bool { return len(state.Summons) == 1 })
	for _, p := range e.players[:3] {
		p.do("POST", e.path+"/check-in", nil)
	}
	s.elapse(5 * time.Minute)
	e.players[0].awaitState(live, func(state *online.State) bool {
		return len(state.Summons) == 1 && state.Summons[0].Opponent == e.players[1].User.Name
	})
	e.meet(e.players[1])
	s.elapse(5*time.Minute + time.Second)
	view := e.view()
	s.expect(len(view.Entrants) == 3 && view.Entrants[0].State == tournament.Absent && view.Round == 2, "got %+v", view)
	s.expect(view.Pairings[0].Reason == tournament.ByForfeit && *view.Pairings[0].Winner == e.players[1].User.ID, "got %+v", view.Pairings[0])
	listed := servertest.Ask[tournament.Lists](s, s.Stranger(), "GET", "/api/tournaments", nil)
	s.expect(len(listed.Current) == 1 && listed.Current[0].Entered == 3 && len(listed.Own) == 0, "got %+v", listed)
}

func anOutageForfeitsNobody(s fixture) {
	e := s.started(object{"format": "knockout"}, 2)
	s.Clock.Advance(time.Hour)
	s.elapse(time.Minute)
	s.expect(e.view().Status == tournament.Running, "the players paid for the server's silence")
	s.elapse(5 * time.Minute)
	s.expect(e.view().Pairings[0].Result == tournament.Neither, "got %+v", e.view().Pairings[0])
}

func theOrganiserRulesInPublic(s fixture) {
	e := s.started(object{"format": "round_robin"}, 2)
	pairing := e.path + "/rounds/1/pairings/0"
	e.organiser.refused("pairingNotPlaying", "PUT", pairing+"/pause", nil)
	readyBy := e.view().Pairings[0].ReadyBy
	e.organiser.do("POST", e.path+"/rounds/1/extension", object{"minutes": 5})
	s.expect(e.view().Pairings[0].ReadyBy.Sub(readyBy) == 5*time.Minute, "got %+v", e.view().Pairings[0])

	match := e.meet(e.players...)
	e.players[0].do("POST", e.path+"/ready", nil)
	tab := e.players[0].Seat(s, match)
	e.players[1].Seat(s, match)
	tab.AwaitStatus(protocol.StatusRunning)
	e.organiser.do("PUT", pairing+"/pause", nil)
	tab.AwaitStatus(protocol.StatusPaused)
	s.expect(e.view().Pairings[0].Games[0].Paused, "the pause is not shown")
	e.organiser.do("DELETE", pairing+"/pause", nil)
	tab.AwaitStatus(protocol.StatusRunning)
	e.organiser.do("POST", e.path+"/rounds/1/replay", nil)
	s.awaitEnd(match)
	s.expect(s.match(match).Status == hub.Void, "a stopped match counted")
	s.expect(e.meet(e.players[1]) == "", "a second press during one match began the next")

	e.beat(e.players[:1], e.players[1])
	e.organiser.do("PUT", pairing+"/result", object{"result": "second"})
	s.expect(len(e.players[0].trophies(e.organiser)) == 0 && len(e.players[1].trophies(e.organiser)) == 1, "the trophy did not follow the correction")
	var acts []string
	for _, act := range e.viewOf(s.guest()).Acts {
		s.expect(act.By == e.organiser.User.Name, "got %+v", act)
		acts = append(acts, string(act.Kind))
	}
	s.expect(strings.Join(acts, " ") == "extended paused resumed replayedRound corrected", "got %v", acts)
}

func noDecisionSparesARatedLoss(s fixture) {
	const pairing = "/rounds/1/pairings/0"
	for name, decide := range map[string]func(event){
		"a correction": func(e event) { e.organiser.do("PUT", e.path+pairing+"/result", object{"result": "first"}) },
		"a removal":    func(e event) { e.organiser.do("DELETE", e.path+"/entrants/"+e.players[1].id(), nil) },
		"an end":       func(e event) { e.organiser.do("POST", e.path+"/end", nil) },
	} {
		e := s.started(object{"format": "knockout", "rated": true}, 2)
		match := e.meet(e.players...)
		tab := e.players[0].Seat(s, match)
		e.players[1].Seat(s, match)
		tab.AwaitStatus(protocol.StatusRunning)
		e.organiser.do("PUT", e.path+pairing+"/pause", nil)
		tab.AwaitStatus(protocol.StatusPaused)
		e.organiser.refused("ratedMatchGoesOn", "POST", e.path+pairing+"/replay", nil)
		e.organiser.refused("ratedMatchGoesOn", "POST", e.path+"/rounds/1/replay", nil)
		decide(e)
		decided := e.view().Pairings[0].Result
		tab.AwaitStatus(protocol.StatusRunning)
		tab.Ask(protocol.Resign)
		s.awaitEnd(match)
		s.expect(e.players[0].standing("1v1").Losses == 1, "%s spared a loss", name)
		s.expect(decided != "" && e.view().Pairings[0].Result == decided, "the match overruled %s", name)
	}
}

func aBannedLoserIsNotPairedAgain(s fixture) {
	e := s.started(object{"format": "swiss"}, 3)
	match := e.meet(e.players[:2]...)
	// One transaction, so that no sweep comes between the ban and the result.
	result := hub.Result{Match: s.match(match)}
	result.Status, result.Outcome = hub.Finished, &game.Outcome{Winners: []game.Side{0}}
	must.Succeed(s, s.App.DB.Tx(s.Context(), func(tx *store.Tx) error {
		if err := tx.Exec(s.Context(), `UPDATE users SET banned = TRUE WHERE id = $1`, e.players[1].User.ID); err != nil {
			return err
		}
		return s.App.Online.Tournaments.Settle(s.Context(), tx, result)
	}))
	view := e.view()
	s.expect(view.Round == 2 && len(view.Pairings) == 3, "got %+v", view.Pairings)
}

func onlyThoseItCannotHelpObserve(s fixture) {
	e := s.started(object{"format": "knockout", "sharedMap": true}, 4)
	caster := s.player()
	e.organiser.do("POST", e.path+"/observers", object{"name": caster.User.Name})
	e.organiser.refused("observerCannotPlay", "POST", e.path+"/observers", object{"id": e.players[0].id()})
	match := e.meet(e.players[1], e.players[2])
	s.enter(match, e.players[1], e.players[2])
	watches := func(p player) bool {
		socket, _ := p.TryDial(s, "/api/matches/"+match+"/socket")
		var last matchMessage
		if socket != nil {
			await(s, socket, func(m matchMessage) bool {
				last = m
				return m.Type == "view" || m.Type == "bye"
			})
		}
		return last.Type == "view"
	}
	s.expect(watches(e.organiser) && watches(caster) && !watches(s.player()) && !watches(e.players[3]), "the wrong people watch")
	other := e.beat(e.players[:1], e.players[3])
	s.expect(watches(e.players[3]) && !watches(e.players[0]), "of two who have played, only the loser may watch")
	shared := s.match(match).Labels["map"]
	s.expect(shared != "" && s.match(other).Labels["map"] == shared, "the round's maps are %q and %q", shared, s.match(other).Labels["map"])

	e.organiser.do("DELETE", e.path+"/entrants/"+e.players[1].id(), nil)
	s.awaitEnd(match)
	final := s.match(e.meet(e.players[0], e.players[2])).Labels["map"]
	s.expect(final != "" && final != shared, "the final's map is %q", final)
}

func aBusyPlayerStartsNoMatch(s fixture) {
	e := s.started(object{"format": "swiss"}, 2)
	e.meet(e.players[0])
	e.players[0].open(object{"sides": 2})
	s.expect(e.meet(e.players[1]) == "" && !e.players[0].state().Summons[0].Ready, "a player in a lobby was given a match")
	e.players[0].refused("inLobby", "POST", e.path+"/ready", nil)
	e.players[0].do("DELETE", "/api/lobbies/current", nil)
	match := e.meet(e.players[0])
	s.enter(match, e.players...)
	e.players[0].do("DELETE", e.path+"/entry", nil)
	s.awaitEnd(match)
	s.expect(*e.view().Pairings[0].Winner == e.players[1].User.ID, "got %+v", e.view().Pairings[0])
}

func bansAndDeletionsWithdraw(s fixture) {
	e := s.started(object{"format": "knockout"}, 4)
	e.organiser.do("POST", e.path+"/rounds/1/extension", object{"minutes": 1})
	unstarted := "/api/tournaments/" + e.organiser.Create(s, "/api/tournaments", object{"name": "Next", "format": "swiss"})
	exported := e.players[3].OK(s, "GET", "/api/me/export", nil).Body
	s.expect(strings.Contains(exported, e.view().ID), "the export lacks the tournament: %s", exported)
	must.Succeed(s, s.App.Accounts.Delete(s.Context(), e.players[3].User.ID))
	must.Succeed(s, s.App.Accounts.Delete(s.Context(), e.organiser.User.ID))
	s.Exec(s, `UPDATE users SET banned = TRUE WHERE id = $1`, e.players[2].User.ID)
	probetest.Eventually(s, "the final", func() bool { return e.viewOf(e.players[0]).Round == 2 })
	e.beat(e.players[:1], e.players[1])

	shown := e.players[0].OK(s, "GET", e.path, nil).Body
	for _, gone := range []player{e.players[3], e.organiser} {
		s.expect(!strings.Contains(shown, gone.id()) && !strings.Contains(shown, gone.User.Name), "a deleted account is shown: %s", shown)
	}
	s.expect(e.viewOf(e.players[0]).Status == tournament.Finished, "it did not run on without its organiser")
	e.players[0].refused("unknownTournament", "GET", unstarted, nil)
}
