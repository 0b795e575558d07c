package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestMatchPagesFollowTheMatch(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	id := startSoloMoat(t, s, player)
	page := "/matches/" + id
	if early := player.Do(t, "GET", page+"/replay", nil); early.Status != http.StatusNotFound || !strings.Contains(early.Body, "still being played") {
		t.Errorf("the replay of a live match: %d", early.Status)
	}

	concede(t, player, id)
	if to := player.Do(t, "GET", page, nil).Header.Get("Location"); to != page+"/result" {
		t.Errorf("a finished match leads to %q", to)
	}
	if viewer := player.OK(t, "GET", page+"/replay", nil); !strings.Contains(viewer.Body, `"bot":"easy"`) {
		t.Error("the viewer is not told who played")
	}
}

func TestALessonReplacesTheLastOneAndNoOtherMatch(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	startSoloMoat(t, s, player)
	player.OK(t, "POST", "/api/tutorial/gather", nil)
	player.OK(t, "POST", "/api/tutorial/moat", nil)
	player.Refused(t, "lessonNotFound", "POST", "/api/tutorial/juggling", nil)

	live := read[[]hub.Match](t, player, "/api/matches?status=live")
	if len(live) != 2 || live[0].Labels["lesson"]+live[1].Labels["lesson"] != "moat" {
		t.Errorf("live matches: %+v", live)
	}
}

func TestPagesSayThatStorageLostPartOfAMatch(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	player := s.Guest(t)
	id := playAndResign(t, player, object{"size": 32})
	player.OK(t, "POST", "/api/reports", object{"text": "It stopped", "match": id, "tick": 1})
	s.Exec(t, `UPDATE matches SET status = 'setAside', damaged = TRUE, outcome = NULL WHERE id = $1`, id)
	const cause = "storage lost part"
	if page := player.Do(t, "GET", "/matches/"+id, nil).Body; !strings.Contains(page, cause) || !strings.Contains(page, id+"/replay") {
		t.Error("the match's page lacks the cause or the replay")
	}
	if reply := player.Do(t, "GET", "/matches/"+id+"/result", nil); reply.Header.Get("Location") != "/matches/"+id {
		t.Errorf("the result's page gave %d", reply.Status)
	}
	if !strings.Contains(s.Admin(t).OK(t, "GET", "/admin/reports", nil).Body, cause) {
		t.Error("the admin is not told the cause")
	}
	must.Succeed(t, archive.Delete(t.Context(), s.App.DB, id))
	if page := player.Do(t, "GET", "/matches/"+id+"/replay", nil).Body; !strings.Contains(page, cause) || strings.Contains(page, "what was saved") {
		t.Error("with no replay, the page lacks the cause or offers one")
	}
}
