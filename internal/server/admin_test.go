package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accountweb"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat/results"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestAdmin(t *testing.T) {
	runStories(t, map[string]func(*testing.T, *servertest.Server){
		"a rated match is paused and ended":      ratedMatchIsCalledOff,
		"a result is annulled once":              resultIsAnnulled,
		"a ban gives its reason, and ends":       banEnds,
		"a renamed player can still sign in":     renamedPlayerSignsIn,
		"a lobby is closed":                      lobbyIsClosed,
		"an announcement is on pages for a time": announcementIsShown,
	})
}

func wantLogged(t *testing.T, admin *servertest.Client, kinds ...string) []account.LoggedAct {
	t.Helper()
	var own []account.LoggedAct
	var got []string
	for _, act := range read[[]account.LoggedAct](t, admin, "/api/admin/log") {
		if act.Actor == admin.User.ID && act.ActorName == admin.User.Name {
			own, got = append(own, act), append(got, act.Kind)
		}
	}
	wantText(t, "the log", got, fmt.Sprint(kinds))
	return own
}

func wantOnPage(t *testing.T, client *servertest.Client, path, text string) {
	t.Helper()
	if !strings.Contains(client.OK(t, "GET", path, nil).Body, text) {
		t.Errorf("%s does not say %q", path, text)
	}
}

func ratedMatchIsCalledOff(t *testing.T, s *servertest.Server) {
	admin, duel := s.Admin(t), startRatedDuel(t, s)
	ruling := "/api/admin/matches/" + duel.id + "/ruling"
	for _, text := range []string{"", duel.loser.User.Name, "http://club.example/matches/" + duel.id + "/result"} {
		if listed := read[[]hub.Match](t, admin, "/api/admin/matches?q="+strings.ReplaceAll(text, " ", "+")); len(listed) == 0 || listed[0].ID != duel.id {
			t.Errorf("searching %q gives %+v", text, listed)
		}
	}
	tab := duel.winner.Seat(t, duel.id)
	tab.Await("view")
	admin.OK(t, "POST", ruling, object{"kind": "pause"})
	admin.OK(t, "POST", ruling, object{"kind": "pause"})
	tab.Await("table", func(m probe.Message) bool { return m.Table.Referee != nil && m.Table.Referee.Name == admin.User.Name })
	admin.Refused(t, "rulingTooEarly", "POST", ruling, object{"kind": "annul"})

	admin.OK(t, "POST", ruling, object{"kind": "end"})
	tab.Await("end")
	admin.Refused(t, "notRated", "POST", ruling, object{"kind": "annul"})
	wantText(t, "games", read[results.Profile](t, admin, profilePath(duel.winner)).Ratings[0].Curve, "[]")
	wantOnPage(t, duel.loser, "/matches/"+duel.id, admin.User.Name+", as referee, ended")
	duel.loser.OK(t, "GET", "/matches/"+duel.id+"/replay", nil)
	duel.loser.OK(t, "POST", "/api/lobbies", object{"sides": 2})
	wantLogged(t, admin, "end", "pause")
}

func resultIsAnnulled(t *testing.T, s *servertest.Server) {
	admin, duel := s.Admin(t), startRatedDuel(t, s)
	concede(t, duel.loser, duel.id)
	wantOnPage(t, admin, "/admin/results", "(-26)")
	ruling := "/api/admin/matches/" + duel.id + "/ruling"
	admin.OK(t, "POST", ruling, object{"kind": "annul"})
	admin.Refused(t, "alreadyAnnulled", "POST", ruling, object{"kind": "annul"})
	admin.Refused(t, "rulingTooLate", "POST", ruling, object{"kind": "end"})
	wantText(t, "the curve", read[results.Profile](t, admin, profilePath(duel.winner)).Ratings[0].Curve, "[]")
	if line := read[results.History](t, admin, profilePath(duel.winner)+"/matches").Matches[0]; !line.Annulled || line.Rating != nil {
		t.Errorf("the history has %+v", line)
	}
	wantOnPage(t, duel.winner, "/matches/"+duel.id+"/result", admin.User.Name+", as referee, annulled")
	wantLogged(t, admin, "annul")
}

func banEnds(t *testing.T, s *servertest.Server) {
	admin, player := s.Admin(t), s.Account(t, "")
	ban := "/api/admin/players/" + string(player.User.ID) + "/ban"
	admin.Refused(t, "banReason", "PUT", ban, object{"reason": strings.Repeat("é", 301)})
	admin.OK(t, "PUT", ban, object{"reason": " Threw\r\ntwo {until}\tgames ", "hours": 2})
	const reason = "Threw two {until} games"
	told := read[accountweb.Session](t, player, "/api/session").Ban
	if left := told.Until.Sub(s.Clock.Now()); told.Reason != reason || left <= time.Hour || left > 2*time.Hour {
		t.Errorf("the player is told %+v", told)
	}
	if refusal := s.Stranger().Refused(t, "banned", "POST", "/api/session", login(player.User.Name)); !strings.Contains(refusal.Body, reason) {
		t.Errorf("signing in gives %s", refusal.Body)
	}
	s.Clock.Advance(time.Hour)
	must.Succeed(t, s.App.Accounts.LiftEndedBans(t.Context()))
	if refusal := player.Refused(t, "banned", "GET", "/api/me", nil); !strings.Contains(refusal.Body, reason) {
		t.Errorf("a request gives %s", refusal.Body)
	}
	s.Clock.Advance(time.Hour)
	probetest.Eventually(t, "the ban has ended", func() bool { return player.Do(t, "GET", "/api/me", nil).Code == "" })

	if !strings.Contains(exportOf(t, s, player, "adminActs"), reason) {
		t.Error("the export lacks the ban")
	}
	must.Succeed(t, s.App.Accounts.Delete(t.Context(), player.User.ID))
	if act := wantLogged(t, admin, "ban")[0]; act.Detail != "" || act.PlayerName != "" {
		t.Errorf("a deletion leaves %+v", act)
	}
}

func renamedPlayerSignsIn(t *testing.T, s *servertest.Server) {
	admin, player := s.Admin(t), s.Account(t, "Rude Word")
	rename := "/api/admin/players/" + string(player.User.ID) + "/name"
	signedIn := func(name string) account.ID {
		return servertest.Ask[account.User](t, s.Stranger(), "POST", "/api/session", login(name)).ID
	}
	admin.Refused(t, "nameTaken", "PUT", rename, object{"name": admin.User.Name})
	admin.OK(t, "PUT", rename, object{"name": "Plaier One"})
	admin.OK(t, "PUT", rename, object{"name": "Player One"})
	if signedIn("rude word") != player.User.ID || signedIn("Player One") != player.User.ID {
		t.Error("the player is shut out")
	}
	if heir := s.Account(t, "Rude Word"); signedIn("Rude Word") != heir.User.ID {
		t.Error("a former name comes before a present one")
	}
	wantText(t, "the former name", wantLogged(t, admin, "rename", "rename")[1].Detail, "Rude Word")
}

func lobbyIsClosed(t *testing.T, s *servertest.Server) {
	admin, host := s.Admin(t), s.Account(t, "")
	id := host.Create(t, "/api/lobbies", object{"sides": 2})
	wantOnPage(t, admin, "/admin/live", id)
	admin.OK(t, "DELETE", "/api/admin/lobbies/"+id, nil)
	if state := read[online.State](t, host, "/api/online"); state.Lobby != nil || state.Notice.Code != "lobbyClosed" {
		t.Errorf("the host sees %+v", state)
	}
	wantText(t, "the host", wantLogged(t, admin, "closeLobby")[0].PlayerName, host.User.Name)
}

func announcementIsShown(t *testing.T, s *servertest.Server) {
	admin := s.Admin(t)
	shown := func() bool { return read[accountweb.Session](t, s.Stranger(), "/api/session").Announcement != nil }
	admin.Refused(t, "announcementLength", "PUT", "/api/admin/announcement", object{"text": " \n"})
	admin.OK(t, "PUT", "/api/admin/announcement", object{"text": "<b>Finals</b> at nine", "hours": 1})
	for _, page := range []string{"/", "/ladder", "/signin"} {
		wantOnPage(t, s.Stranger(), page, "&lt;b&gt;Finals&lt;/b&gt; at nine")
	}
	if s.Clock.Advance(time.Hour); shown() {
		t.Error("it outlasts its hour")
	}
	s.Exec(t, `UPDATE announcements SET until_at = NULL`)
	probetest.Eventually(t, "another hub's change is seen", shown)
	if admin.OK(t, "DELETE", "/api/admin/announcement", nil); shown() {
		t.Error("it outlasts its withdrawal")
	}
	wantLogged(t, admin, "withdrawAnnouncement", "announce")
}
