package server_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

// Each story reaches a limit of docs/hosting.md, and is refused one step further.
func TestSizesAndCountsAreBounded(t *testing.T) {
	s := servertest.Start(t)
	for name, story := range map[string]func(*testing.T, *servertest.Server){
		"request": requestSizes, "sessions": sessionCount, "solo matches": soloMatchCount, "map": mapSizes, "friends": friendCounts,
		"pages": pageCount, "replays": replayCounts, "tuning": tuningSizes, "queue": queueLength,
	} {
		t.Run(name, func(t *testing.T) { story(t, s) })
	}
}

// counting starts a statement with a table n, whose column i runs from 1 to $1.
const counting = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1) `

func requestSizes(t *testing.T, s *servertest.Server) {
	caller := s.Guest(t)
	padded := func(size int) string { return fmt.Sprintf("%-*s", size, `{"name": "Padded"}`) }
	caller.OK(t, "PUT", "/api/me/name", padded(64<<10))
	caller.Refused(t, "bodyTooLarge", "PUT", "/api/me/name", padded(64<<10+1))
	caller.Refused(t, "badCareerFile", "POST", "/api/echelon/drafts/import", make([]byte, 8<<20))
	caller.Header.Set("Expect", "100-continue") // or the refusal could cut the upload short
	caller.Refused(t, "bodyTooLarge", "POST", "/api/echelon/drafts/import", make([]byte, 8<<20+1))
	caller.Header.Set("Connection", "close") // a kept connection reads some way ahead
	for kibibytes, want := range map[int]int{31: http.StatusOK, 32: http.StatusRequestHeaderFieldsTooLarge} {
		caller.HTTP.CloseIdleConnections()
		caller.Header.Set("Padding", strings.Repeat("x", kibibytes<<10))
		if got := caller.Do(t, "GET", "/healthz", nil).Status; got != want {
			t.Errorf("a header of %d KiB got %d", kibibytes, got)
		}
	}
}

func sessionCount(t *testing.T, s *servertest.Server) {
	oldest := s.Account(t, "")
	s.Clock.Advance(time.Second)
	for range 49 {
		s.As(t, oldest.User)
	}
	oldest.OK(t, "GET", "/api/me", nil)
	s.As(t, oldest.User)
	oldest.Refused(t, "signInRequired", "GET", "/api/me", nil)
}

func soloMatchCount(t *testing.T, s *servertest.Server) {
	player := s.Guest(t)
	s.Exec(t, counting+`INSERT INTO matches (id, game, status, policy, public, labels, created_at)
		SELECT 'saved' || i, 'moat', 'live', 'solo', FALSE, '{}', 0 FROM n`, 49)
	s.Exec(t, counting+`INSERT INTO match_seats (match_id, seat, account_id, name, bot, side, team, host)
		SELECT 'saved' || i, 0, $2, '', '', 0, 0, FALSE FROM n`, 49, player.User.ID)
	playBots(t, player, object{"size": 32})
	player.Refused(t, "tooManySavedMatches", "POST", "/api/moat/matches", object{"size": 32})
}

func mapSizes(t *testing.T, _ *servertest.Server) {
	for _, c := range []struct {
		size, sides, workers int
		fits                 bool
	}{
		{32, 8, 16384 / 8, true}, {512, 2, 1, true},
		{31, 2, 1, false}, {513, 2, 1, false}, {32, 9, 1, false}, {32, 8, 16384/8 + 1, false},
	} {
		setup := rts.Setup{Rules: rts.Version, Size: c.size, Scene: &rts.Scene{}}
		for side := range c.sides {
			setup.Sides = append(setup.Sides, rts.Party{Team: side})
		}
		for i := range c.workers {
			setup.Scene.Pieces = append(setup.Scene.Pieces, rts.Piece{Kind: rts.Worker, At: rts.Cell{X: i % 31, Y: i / 31 % 31}})
		}
		if _, err := rts.New(setup); c.fits != (err == nil) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func friendCounts(t *testing.T, s *servertest.Server) {
	sender, popular, blocker, first, second := s.Account(t, ""), s.Account(t, ""), s.Account(t, ""), s.Account(t, ""), s.Account(t, "")
	s.Exec(t, counting+`INSERT INTO users (id, name, guest, created_at) SELECT 'extra' || i, 'Extra', FALSE, 0 FROM n`, 999)
	s.Exec(t, counting+`INSERT INTO friend_offers SELECT $2, 'extra' || i FROM n`, 499, sender.User.ID)
	s.Exec(t, counting+`INSERT INTO friend_offers SELECT 'extra' || i, $2 FROM n`, 199, popular.User.ID)
	s.Exec(t, counting+`INSERT INTO blocks SELECT $2, 'extra' || i FROM n`, 999, blocker.User.ID)

	to := func(id account.ID) object { return object{"id": id} }
	sender.OK(t, "POST", "/api/friends", to(first.User.ID))
	sender.Refused(t, "tooManyFriends", "POST", "/api/friends", to(second.User.ID))
	first.OK(t, "POST", "/api/friends", to(popular.User.ID))
	second.Refused(t, "playerUnreachable", "POST", "/api/friends", to(popular.User.ID))
	blocker.OK(t, "PUT", "/api/blocks/"+string(first.User.ID), nil)
	blocker.Refused(t, "tooManyBlocks", "PUT", "/api/blocks/"+string(second.User.ID), nil)
}

func pageCount(t *testing.T, s *servertest.Server) {
	player := s.Guest(t)
	for page := 1; page <= 33; page++ {
		_, _, err := player.Dial(t, "/api/live").Read(t.Context())
		if closed, _ := errors.AsType[websocket.CloseError](err); (closed.Reason == "tooManyPages") != (page == 33) {
			t.Fatalf("page %d: %v", page, err)
		}
	}
}

func replayCounts(t *testing.T, s *servertest.Server) {
	player := s.Guest(t)
	file := replayFile(t, player, concede(t, player, startSoloMoat(t, s, player)))
	for _, kept := range []struct{ files, bytes int }{{99, 1}, {1, 64<<20 - len(file)*3/2}} {
		owner := s.Guest(t)
		s.Exec(t, counting+`INSERT INTO replays SELECT $2 || i, 'moat', FALSE, $2, 0, $3, '{}', '', '' FROM n`, kept.files, owner.User.ID, kept.bytes)
		owner.OK(t, "POST", "/api/replays", file)
		owner.Refused(t, "replayQuota", "POST", "/api/replays", file)
	}

	crowded := replay.Replay{Header: replay.Header{Game: "moat"}, Log: replay.Log{Orders: make([]replay.Order, 2_000_001)}}
	for _, orders := range []int{2_000_001, 2_000_000} {
		crowded.Orders = crowded.Orders[:orders]
		encoded, err := crowded.Encode()
		if err == nil {
			_, err = replay.DecodeStored(encoded)
		}
		if (err == nil) != (orders == 2_000_000) {
			t.Errorf("a replay of %d orders: %v", orders, err)
		}
	}
}

func tuningSizes(t *testing.T, s *servertest.Server) {
	admin := s.Admin(t)
	labelled := func(name, note int) object {
		return object{"name": strings.Repeat("é", name), "note": strings.Repeat("é", note), "values": object{}}
	}
	admin.OK(t, "POST", "/api/admin/tunings", labelled(40, 1000))
	admin.Refused(t, "tuningLabel", "POST", "/api/admin/tunings", labelled(41, 0))
	admin.Refused(t, "tuningLabel", "POST", "/api/admin/tunings", labelled(1, 1001))
	file := fmt.Sprintf("%-*s", 128<<10, "melee.hp = 120")
	admin.OK(t, "POST", "/api/admin/tunings/import", file)
	admin.Refused(t, "bodyTooLarge", "POST", "/api/admin/tunings/import", file+" ")
}

func queueLength(t *testing.T, _ *servertest.Server) {
	for length, want := range map[int]error{100: nil, 101: game.Malformed} {
		riders := make([]int, length)
		for i := range riders {
			riders[i] = i
		}
		order, _ := json.Marshal(object{"do": "queue", "riders": riders})
		if _, err := (draft.Rules{}).ParseOrder(order); !errors.Is(err, want) {
			t.Errorf("a queue of %d: %v", length, err)
		}
	}
}
