package server_test

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/landmark"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

const deletedName = "Zebulon"

// wantNameInNoRow searches every table, and the packed bytes of replays and openings.
func wantNameInNoRow(t *testing.T, s *servertest.Server) {
	t.Helper()
	ctx, tables := t.Context(), map[string]*bytes.Buffer{}
	must.Get(s.App.DB.Dump(ctx, func(table string) (io.Writer, error) {
		tables[table] = new(bytes.Buffer)
		return tables[table], nil
	}))
	for _, packed := range must.Get(store.All[[]byte](ctx, s.App.DB, `SELECT setup FROM match_openings UNION ALL SELECT snapshot FROM match_openings`)) {
		tables["match_openings"].Write(must.Get(compress.Expand(packed, 1<<26)))
	}
	for _, file := range must.Get(store.All[[]byte](ctx, s.App.DB, `SELECT file FROM replays`)) {
		recorded := must.Get(replay.Decode(file))
		must.Succeed(t, json.NewEncoder(tables["replays"]).Encode([]any{recorded.Header, json.RawMessage(recorded.Setup)}))
	}
	for table, rows := range tables {
		if bytes.Contains(bytes.ToLower(rows.Bytes()), bytes.ToLower([]byte(deletedName))) {
			t.Errorf("the name is still in %s", table)
		}
	}
}

// servedBuilder gives the name on the landmark of a replay, which must verify.
func servedBuilder(t *testing.T, s *servertest.Server, id string) string {
	t.Helper()
	var setup rts.Setup
	recorded := verified(t, must.Get(replay.Decode([]byte(replayFile(t, s.Stranger(), id)))))
	if json.Unmarshal(recorded.Setup, &setup) != nil || setup.Landmark == nil {
		t.Fatalf("the replay %s has no landmark", id)
	}
	return setup.Landmark.Builder
}

func wantCompactBuilder(t *testing.T, viewer *servertest.Client, id, want string) {
	t.Helper()
	full := viewer.Tab(t, "/api/replays/"+id+"/socket?compact=1").Await("view")
	view, err := new(rts.CompactReader).Read(full.Tick, full.Full, full.Compact)
	if err != nil {
		t.Fatal(err)
	}
	if builder := view.Opening.Landmark.Builder; builder != want {
		t.Errorf("a compact view's builder is %q, want %q", builder, want)
	}
}

// playAndResign gives a finished match against bots.
func playAndResign(t *testing.T, player *servertest.Client, solo object) string {
	t.Helper()
	id := playBots(t, player, solo)
	tab := player.Seat(t, id)
	tab.Send(protocol.Request{Type: protocol.SetSpeed, Speed: protocol.MaxSpeed})
	tab.Await("view", pastTick(game.HashPeriod))
	resign(tab)
	return id
}

func TestADeletedNameIsNeitherStoredNorServed(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		leaver, other := s.Account(t, deletedName), s.Account(t, "Other")
		solo := raiseMonument(t, s, leaver)
		later, own := playAndResign(t, other, solo), playAndResign(t, leaver, solo)
		upload := other.Create(t, "/api/replays", []byte(replayFile(t, other, own)))
		takeover := other.Create(t, "/api/replays/"+later+"/takeover", object{"tick": 1, "side": 0})
		leaver.OK(t, "POST", "/api/reports", object{"text": "It froze", "match": own, "tick": 1})
		draft := servertest.DraftLobby(t, "default", other, leaver)
		other.OK(t, "POST", servertest.DraftPath(draft)+"/launch", nil)
		room := other.Create(t, "/api/lobbies", object{"sides": 2, "size": 48, "tile": 12})
		leaver.OK(t, "POST", "/api/lobbies/"+room+"/seat", nil)
		leaver.OK(t, "POST", "/api/lobbies/"+room+"/messages", object{"text": "Hello"})
		leaver.OK(t, "PATCH", "/api/lobbies/"+room+"/seat", object{"ready": true})
		duel := other.Create(t, "/api/lobbies/"+room+"/match", nil)
		other.Tab(t, "/api/replays/"+own+"/socket").Await("view") // which keeps the replay in memory
		waiting := other.Seat(t, duel)
		if name := waiting.Await("table").Table.Seats[1].Name; name != deletedName {
			t.Errorf("before the deletion, the seat is %q's", name)
		}
		for _, id := range []string{later, upload} {
			if builder := servedBuilder(t, s, id); builder != deletedName {
				t.Errorf("before the deletion, the builder is %q", builder)
			}
		}
		wantCompactBuilder(t, other, later, deletedName)

		leaver.OK(t, "DELETE", "/api/me", object{"password": accounttest.Password})
		waiting.Await("table", func(message probe.Message) bool { return message.Table.Seats[1].Name == "" })
		other.OK(t, "POST", "/api/replays/"+later+"/takeover", object{"tick": 2, "side": 0}) // from the replay in memory
		wantNameInNoRow(t, s)
		wantCompactBuilder(t, other, later, "")
		for _, path := range []string{"matches/" + takeover, "matches/" + draft, "matches/" + duel, "replays/" + own} {
			tab := other.Tab(t, "/api/"+path+"/socket")
			if path == "matches/"+duel {
				tab.Await("end") // The deletion resigned its seat.
			} else {
				tab.Await("view")
			}
			if seen, err := json.Marshal(tab.Seen); err != nil || bytes.Contains(seen, []byte(deletedName)) {
				t.Errorf("the name is still on the socket of %s: %v", path, err)
			}
		}
		paths := []string{"/", "/world/12", "/api/world/12", "/api/me/export", "/api/online", "/api/replays", "/api/matches", "/matches/" + duel + "/result", servertest.DraftPath(draft), "/matches/" + own + "/result"}
		for _, id := range []string{later, own, upload} {
			paths = append(paths, "/api/replays/"+id, "/api/replays/"+id+"/setup", "/api/replays/"+id+"/report", "/matches/"+id+"/replay")
			if builder := servedBuilder(t, s, id); builder != "" {
				t.Errorf("the builder is still %q", builder)
			}
		}
		for _, path := range paths {
			if strings.Contains(other.OK(t, "GET", path, nil).Body, deletedName) {
				t.Errorf("the name is still at %s", path)
			}
		}
	})
}

// storeAsBefore puts names in a match's rows as the releases before database 11 did.
func storeAsBefore(t *testing.T, s *servertest.Server, id string) {
	t.Helper()
	setup := must.Get(s.App.Hub.Setup(t.Context(), s.App.DB, id))
	setup = landmark.Builders{}.Named(setup, deletedName)
	s.Exec(t, `UPDATE match_openings SET setup = $2, snapshot = $3 WHERE match_id = $1`, id, compress.Quick(setup), compress.Quick(hosted.Opening("moat", nil,
		table.New(table.Settings{Policy: table.Solo, RealTime: true}, table.NormalSpeed, []table.Holder{{Account: "someone", Name: deletedName}}), s.Clock.Now(), hosted.Past{})))
	if recorded, err := archive.Load(t.Context(), s.App.DB, id); err == nil {
		recorded.Setup, recorded.Participants = setup, nil
		file, _ := recorded.Encode()
		s.Exec(t, `UPDATE replays SET file = $2 WHERE id = $1`, id, file)
	}
	s.Exec(t, `DELETE FROM landmark_builders WHERE id = $1`, id)
	s.Exec(t, `INSERT INTO names_to_detach VALUES ($1)`, id)
}

func TestNamesThatAnEarlierReleaseStoredCanBeDeleted(t *testing.T) {
	for _, deletedFirst := range []bool{false, true} {
		onBothServers(t, func(t *testing.T, s *servertest.Server) {
			leaver, other := s.Account(t, deletedName), s.Guest(t)
			later := playAndResign(t, other, raiseMonument(t, s, leaver))
			storeAsBefore(t, s, other.Create(t, "/api/replays/"+later+"/takeover", object{"tick": 1, "side": 0}))
			storeAsBefore(t, s, later)
			leave := func() { leaver.OK(t, "DELETE", "/api/me", object{"password": accounttest.Password}) }
			if deletedFirst {
				leave()
			}
			must.Succeed(t, s.App.Hub.DetachOldNames(t.Context()))
			if !deletedFirst {
				if builder := servedBuilder(t, s, later); builder != deletedName {
					t.Errorf("the upgrade made the builder %q", builder)
				}
				leave()
			}
			wantNameInNoRow(t, s)
			if builder := servedBuilder(t, s, later); builder != "" {
				t.Errorf("the builder is still %q", builder)
			}
		})
	}
}
