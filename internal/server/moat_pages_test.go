package server_test

import (
	"net/http"
	"strings"
	"testing"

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
