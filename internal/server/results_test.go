package server_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/internal/moat/results"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// runStories runs them all on one server for each database.
func runStories(t *testing.T, stories map[string]func(*testing.T, *servertest.Server), flags ...string) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		for name, story := range stories {
			t.Run(name, func(t *testing.T) { story(t, s) })
		}
	}, flags...)
}

func read[T any](t *testing.T, client *servertest.Client, path string) T {
	t.Helper()
	return servertest.Ask[T](t, client, "GET", path, nil)
}

func wantText(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s: got %s, want %s", what, text, want)
	}
}

func profilePath(player *servertest.Client) string { return "/api/players/" + string(player.User.ID) }

func exportOf(t *testing.T, s *servertest.Server, player *servertest.Client, key string) string {
	all := must.Get(s.App.Accounts.Export(t.Context(), player.User.ID))
	return string(must.Get(json.Marshal(all[key])))
}

func TestResults(t *testing.T) {
	runStories(t, map[string]func(*testing.T, *servertest.Server){
		"a rated match shows on its result and on profiles": ratedMatchShows,
		"a private match keeps its link":                    privateMatchKeepsItsLink,
		"leaving loses, even if the team wins":              leavingLoses,
		"a lesson earns nothing":                            lessonEarnsNothing,
		"praise is given once, within the match":            praiseIsGivenOnce,
		"a result outlasts its replay":                      resultOutlastsItsReplay,
		"a newer version is refused by name":                newerHonoursAreRefused,
	}, "--style-after=0s")
}

func ratedMatchShows(t *testing.T, s *servertest.Server) {
	duel := startRatedDuel(t, s)
	id, winner, loser := duel.id, duel.winner, duel.loser
	winner.Refused(t, "noResult", "GET", "/api/matches/"+id+"/result", nil)
	concede(t, loser, id)

	players := read[results.MatchResult](t, s.Stranger(), "/api/matches/"+id+"/result").Players
	wantText(t, "verdicts", []any{players[0].Verdict, players[1].Verdict}, "[victory defeat]")
	wantText(t, "ratings", []any{*players[0].Rating, *players[1].Rating}, "[{1200 1226 Silver} {1200 1174 Bronze}]")
	if awards := players[0].Awards; len(awards) != 1 || awards[0].Name != "lightningVictory" || len(players[1].Awards) > 0 {
		t.Errorf("awards: %v and %v", awards, players[1].Awards)
	}

	profile := read[results.Profile](t, s.Stranger(), profilePath(winner))
	wantText(t, "totals and curves", []any{profile.Matches, profile.Victories, profile.Ratings[0].Curve, profile.Ratings[1].Curve}, "[1 1 [1200 1226] []]")
	for _, name := range []string{players[0].Style.Name, "lightningVictory"} {
		if tallies := fmt.Sprint(profile.Styles, profile.Awards); !strings.Contains(tallies, "{"+name+" 1}") || strings.Count(tallies, " 1}") != 2 {
			t.Errorf("%s is not counted once in %s", name, tallies)
		}
	}
	past := read[results.History](t, loser, profilePath(loser)+"/matches").Matches[0]
	wantText(t, "history", []any{past.Mode, past.Rated, past.Verdict, past.Rating.After, past.Opponents[0].Name}, "[ranked 1v1 defeat 1174 "+winner.User.Name+"]")
}

func privateMatchKeepsItsLink(t *testing.T, s *servertest.Server) {
	player, rival := s.Account(t, ""), s.Account(t, "")
	id := concede(t, rival, createDuel(t, s, player, rival, nil))
	shows := func(viewer *servertest.Client, want bool) {
		t.Helper()
		for _, path := range []string{profilePath(player) + "/matches", "/players/" + string(player.User.ID)} {
			body := viewer.OK(t, "GET", path, nil).Body
			if !strings.Contains(body, "lightningVictory") || strings.Contains(body, id) != want || strings.Contains(body, rival.User.Name) != want {
				t.Errorf("%s: want the link and the opponent: %v, got %s", path, want, body)
			}
		}
	}
	shows(player, true)
	shows(rival, true)
	shows(s.Stranger(), false)
	shows(s.Admin(t), false)
	s.Exec(t, `UPDATE matches SET public = TRUE WHERE id = $1`, id)
	shows(s.Stranger(), true)
}

func leavingLoses(t *testing.T, s *servertest.Server) {
	stayer, leaver, rival := s.Guest(t), s.Guest(t), s.Guest(t)
	id := must.Get(s.App.Hub.Create(t.Context(), s.App.DB, hub.Spec{
		Game: "moat", Setup: smallMoatSetup(), Policy: table.PlayOn,
		Seats: []hub.Seat{{Account: stayer.User.ID}, {Account: leaver.User.ID}, {Account: rival.User.ID, Side: 1, Team: 1}},
	}))
	tab := leaver.Seat(t, id)
	tab.Await("view")
	tab.Ask(protocol.Resign)
	tab.Await("table", func(message probe.Message) bool { return !message.Table.Seats[1].Playing })
	players := read[results.MatchResult](t, stayer, "/api/matches/"+concede(t, rival, id)+"/result").Players
	wantText(t, "the shared side", []any{players[0].Verdict, len(players[0].Awards), players[1].Verdict, len(players[1].Awards)}, "[victory 1 defeat 0]")
}

func lessonEarnsNothing(t *testing.T, s *servertest.Server) {
	pupil, rival := s.Guest(t), s.Guest(t)
	id := concede(t, rival, createDuel(t, s, pupil, rival, map[string]string{"mode": "tutorial"}))
	result := read[results.MatchResult](t, pupil, "/api/matches/"+id+"/result")
	wantText(t, "result", []any{result.Practice, result.Players[0].Performance}, "[true {humans victory {<nil> []}}]")
	wantText(t, "matches", read[results.Profile](t, pupil, profilePath(pupil)).Matches, "0")
}

func praiseIsGivenOnce(t *testing.T, s *servertest.Server) {
	giver, receiver, outsider := s.Account(t, ""), s.Account(t, ""), s.Account(t, "")
	id := createDuel(t, s, giver, receiver, nil)
	path := "/api/matches/" + id + "/praise"
	to := func(player *servertest.Client, name string) any {
		return map[string]any{"to": player.User.ID, "name": name}
	}

	giver.Refused(t, "noResult", "POST", path, to(receiver, "fairPlay"))
	concede(t, receiver, id)
	giver.Refused(t, "unknownPraise", "POST", path, to(receiver, "coward"))
	giver.Refused(t, "notYourself", "POST", path, to(giver, "fairPlay"))
	giver.Refused(t, "praiseOutsider", "POST", path, to(outsider, "fairPlay"))
	giver.Refused(t, "praiseOutsider", "POST", path, to(s.Stranger(), "fairPlay"))
	outsider.Refused(t, "praiseOutsider", "POST", path, to(receiver, "fairPlay"))
	receiver.OK(t, "PUT", "/api/blocks/"+string(giver.User.ID), nil)
	giver.Refused(t, "playerUnreachable", "POST", path, to(receiver, "fairPlay"))
	receiver.OK(t, "DELETE", "/api/blocks/"+string(giver.User.ID), nil)

	result := servertest.Ask[results.MatchResult](t, giver, "POST", path, to(receiver, "fairPlay"))
	wantText(t, "after praising", []any{result.MayPraise, result.Players[0].Praise, result.Players[1].Praise}, "[false [] [{fairPlay 1}]]")
	giver.Refused(t, "alreadyPraised", "POST", path, to(receiver, "friendly"))
	if export := exportOf(t, s, giver, "results"); !strings.Contains(export, `"name":"fairPlay","given":true`) || !strings.Contains(export, "lightningVictory") {
		t.Errorf("export: %s", export)
	}

	must.Succeed(t, s.App.Accounts.Delete(t.Context(), giver.User.ID))
	result = read[results.MatchResult](t, receiver, "/api/matches/"+id+"/result")
	wantText(t, "once the giver has gone", []any{result.MayPraise, result.Players[0].Name, result.Players[0].Account}, "[true  ]")
	wantText(t, "praise", read[results.Profile](t, outsider, profilePath(receiver)).Praise[:3], "[{goodTeammate 0} {fairPlay 1} {friendly 0}]")
	outsider.Refused(t, "unknownPlayer", "GET", profilePath(giver), nil)
}

func resultOutlastsItsReplay(t *testing.T, s *servertest.Server) {
	winner, loser := s.Guest(t), s.Guest(t)
	id := concede(t, loser, createDuel(t, s, winner, loser, nil))
	s.Exec(t, `DELETE FROM replays WHERE id = $1`, id)
	page := winner.OK(t, "GET", "/matches/"+id+"/result", nil).Body
	if !strings.Contains(page, "lightningVictory") || strings.Contains(page, id+"/replay") {
		t.Errorf("want the honours and no link to a replay: %s", page)
	}
}

func newerHonoursAreRefused(t *testing.T, s *servertest.Server) {
	winner, loser := s.Guest(t), s.Guest(t)
	id := concede(t, loser, createDuel(t, s, winner, loser, nil))
	s.Exec(t, `UPDATE seat_results SET version = $2 WHERE match_id = $1`, id, honours.Version+1)
	winner.Refused(t, "honoursNewer", "GET", "/api/matches/"+id+"/result", nil)
}

func TestHistoryComesByPagesAndShortMatchesHaveNoStyle(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	winner, loser := s.Guest(t), s.Guest(t)
	oldest := concede(t, loser, createDuel(t, s, winner, loser, nil))
	for range results.PageLength {
		concede(t, loser, createDuel(t, s, winner, loser, nil))
	}
	first := read[results.History](t, winner, profilePath(winner)+"/matches")
	second := read[results.History](t, winner, profilePath(winner)+"/matches?page=1")
	wantText(t, "pages", []any{len(first.Matches), first.More, len(second.Matches), second.More}, "[20 true 1 false]")
	wantText(t, "the oldest", []any{second.Matches[0].Match, second.Matches[0].Style == nil}, "["+oldest+" true]")
}
