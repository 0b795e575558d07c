package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat/botladder"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

type botAccount struct {
	*servertest.Client
	sdk *client.Client
}

func newBotAccount(t *testing.T, s *servertest.Server, name string) botAccount {
	browser := s.Account(t, name)
	browser.OK(t, "PUT", "/api/me/bot", map[string]bool{"bot": true})
	return botAccount{browser, must.Get(client.New(s.URL, browser.NewToken(t, "bot")))}
}

func (b botAccount) search(t *testing.T) string {
	var search struct{ Match string }
	b.OK(t, "POST", "/api/bots/search", nil).Into(t, &search)
	return search.Match
}

func (b botAccount) resign(t *testing.T, match string) {
	must.Get(b.sdk.Play(t.Context(), match, func(*client.Turn) []rts.Order { return []rts.Order{{Do: rts.Resign}} }))
}

func (b botAccount) ladder(t *testing.T) (board botladder.Board) {
	b.OK(t, "GET", "/api/bots/ladder", nil).Into(t, &board)
	return board
}

func wantBobAboveAda(t *testing.T, ada botAccount) {
	board := ada.ladder(t)
	var rows []string
	for _, row := range board.Rows() {
		rows = append(rows, row.Name+row.Level)
	}
	// Each lost 26 to normal, and then 24 changed hands.
	if !slices.Equal(rows, []string{"hard", "normal", "bob", "ada", "easy"}) || board.Leaders[0].Points != 1198 || board.Leaders[1].Points != 1150 {
		t.Errorf("the ladder is %v: %+v", rows, board.Leaders)
	}
	if len(board.Recent) != 4 || board.Recent[0].Opponent != "ada" || board.Recent[0].Change != 24 || board.Recent[3].Bot != "normal" {
		t.Errorf("the latest results are %+v", board.Recent)
	}
	if page := ada.OK(t, "GET", "/ladder/bots", nil).Body; !strings.Contains(page, "<bdi>bob</bdi> beat <bdi>ada</bdi>") {
		t.Errorf("the page is %s", page)
	}
}

func TestBotAccountsAreRatedAgainstLevelsAndEachOther(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		s.Account(t, "person").Refused(t, "notBotAccount", "POST", "/api/bots/search", nil)
		ada, bob := newBotAccount(t, s, "ada"), newBotAccount(t, s, "bob")
		opponent := func(match string) hub.Seat { return must.Get(s.App.Hub.Find(t.Context(), s.App.DB, match)).Seats[1] }
		for _, bot := range []botAccount{ada, bob} {
			match := must.Get(bot.sdk.JoinLadder(t.Context()))
			if opponent(match).Bot != "normal" || bot.search(t) != match {
				t.Fatalf("a first match is against %+v, or a search does not lead back to it", opponent(match))
			}
			bot.Refused(t, "notYourSoloMatch", "DELETE", "/api/matches/"+match, nil)
			bot.resign(t, match)
		}

		ada.search(t)
		ada.OK(t, "DELETE", "/api/bots/search", nil)
		if bob.search(t) != "" {
			t.Fatal("an account that has left the queue was paired")
		}
		s.Clock.Advance(time.Minute)
		var match string
		if ada.search(t) != "" {
			t.Fatal("an account that has fallen silent was paired")
		}
		for match == "" { // Only a stalled machine needs a second round.
			bob.search(t)
			match = ada.search(t)
		}
		if bob.search(t) != match || opponent(match).Bot != "" {
			t.Fatalf("they did not meet: %+v", opponent(match))
		}
		waited := make(chan error)
		go func() {
			_, err := bob.sdk.Play(t.Context(), match, func(*client.Turn) []rts.Order { return nil })
			waited <- err
		}()
		ada.resign(t, match)
		must.Succeed(t, <-waited)

		wantBobAboveAda(t, ada)

		match = ""
		for waits := 0; match == ""; waits++ {
			if match = ada.search(t); waits > 20 {
				t.Fatal("an account that is alone waits for ever")
			}
			s.Clock.Advance(time.Second)
		}
		if opponent(match).Bot != "normal" {
			t.Errorf("alone, it meets %+v", opponent(match))
		}
	}, "--countdown=0s")
}

func TestStayingAwayFromALevelIsALoss(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s", "--void-after=200ms", "--grace=0s")
	ada := newBotAccount(t, s, "ada")
	ada.search(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for board := ada.ladder(t); board.Total == 0 || board.Leaders[0].Losses != 1; board = ada.ladder(t) {
		if time.Sleep(50 * time.Millisecond); ctx.Err() != nil {
			t.Fatalf("the ladder is %+v", board)
		}
	}
}

func TestAnAccountCannotWatchItsOwnMatchAgainstALevel(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	s.Stranger().Seat(t, newBotAccount(t, s, "ada").search(t)).Await("bye", probetest.Code("forbidden"))
}

func TestOtherAccountsCannotTakeOneFarAboveTheLevelsThatItHasBeaten(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		for i, c := range []struct {
			score, level, points int
			meetsLevel           bool
		}{
			{0, 1200, 1200, false}, {0, 1200, 1201, true}, {1, 800, 1201, true},
			{1, 1200, 1400, false}, {1, 1200, 1401, true}, {1, 1600, 2400, false},
		} {
			bot := newBotAccount(t, s, fmt.Sprint("bot", i))
			first := bot.search(t)
			bot.resign(t, first)
			s.Exec(t, `UPDATE rating_changes SET score = $1, opponent = $2, points_after = $3 WHERE match_id = $4`, c.score, c.level, c.points, first)
			if match := bot.search(t); (match != "") != c.meetsLevel {
				t.Errorf("%+v: its search gave %q", c, match)
			}
			bot.OK(t, "DELETE", "/api/bots/search", nil)
		}
	}, "--countdown=0s")
}
