package server_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/moat/moatweb"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// startAtOnce sends one request four times at once, and gives the match that all must get.
func startAtOnce(t *testing.T, player *servertest.Client, path string) string {
	t.Helper()
	var started [4]moatweb.StartedLesson
	var group sync.WaitGroup
	for i := range started {
		group.Go(func() { player.OK(t, "POST", path, nil).Into(t, &started[i]) })
	}
	group.Wait()
	for _, each := range started {
		if each != started[0] {
			t.Fatalf("%s gave several matches: %v", path, started)
		}
	}
	player.OK(t, "GET", "/matches/"+started[0].ID, nil)
	return started[0].ID
}

func TestStartsOfALessonThatComeTogetherGiveOneMatch(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	first := startAtOnce(t, player, "/api/tutorial/moat?resume=true")
	again := startAtOnce(t, player, "/api/tutorial/moat?resume=true&replace="+first)
	if again == first {
		t.Error("starting again gave the same match")
	}
	s.Clock.Advance(time.Minute)
	if resumed := startAtOnce(t, player, "/api/tutorial/moat?resume=true"); resumed != again {
		t.Error("a second tab lost the lesson of the first")
	}
	if fresh := startAtOnce(t, player, "/api/tutorial/moat"); fresh == again {
		t.Error("a plain start, a minute later, gave the old match")
	}
}

func TestTheAddressOfAReplacedLessonLeadsToTheList(t *testing.T) {
	player := servertest.Start(t).Guest(t)
	skipped := startAtOnce(t, player, "/api/tutorial/gather")
	startAtOnce(t, player, "/api/tutorial/build")
	if to := player.Do(t, "GET", "/matches/"+skipped, nil).Header.Get("Location"); to != "/tutorial" {
		t.Errorf("it leads to %q", to)
	}
	if page := player.OK(t, "GET", "/tutorial", nil).Body; !strings.Contains(page, `"saved":"build"`) {
		t.Error("the list does not offer the one unfinished lesson")
	}
}
