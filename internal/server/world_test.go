package server_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

func onBothServers(t *testing.T, test func(*testing.T, *servertest.Server), flags ...string) {
	servertest.OnEachDatabase(t, test, append(flags, "--countdown=0s")...)
}

// joinMoat opens a match, and gives its first view.
func joinMoat(t *testing.T, player *servertest.Client, id string) (*probetest.Tab, rts.View) {
	t.Helper()
	tab := player.Seat(t, id)
	var view rts.View
	must.Succeed(t, json.Unmarshal(tab.Await("view").View, &view))
	return tab, view
}

func playBots(t *testing.T, player *servertest.Client, solo object) string {
	t.Helper()
	return player.Create(t, "/api/moat/matches", solo)
}

func startMatch(t *testing.T, s *servertest.Server, plan launch.Plan) (id string, err error) {
	t.Helper()
	err = s.App.DB.Tx(t.Context(), func(tx *store.Tx) error {
		id, err = plan.Start(t.Context(), tx, s.App.Hub, s.App.Launcher)
		return err
	})
	return id, err
}

func duelFor(tile int, elf, demon *servertest.Client) launch.Plan {
	return launch.Plan{Options: &moat.Options{Size: rts.MinSize, Tile: &tile}, Sides: []launch.Side{
		{Race: "elves", Players: []account.ID{elf.User.ID}}, {Race: "demons", Team: 1, Players: []account.ID{demon.User.ID}},
	}}
}

func readTile(t *testing.T, s *servertest.Server, number int) (tile struct {
	world.Tile
	Battles []world.Battle
},
) {
	t.Helper()
	s.Stranger().OK(t, "GET", fmt.Sprint("/api/world/", number), nil).Into(t, &tile)
	return tile
}

func TestWinnersRaceTakesTheTileOnce(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		elf, demon := s.Guest(t), s.Account(t, markup+"Imp")
		id := mustLaunch(t, s, duelFor(0, elf, demon))
		if _, err := startMatch(t, s, duelFor(0, s.Guest(t), s.Guest(t))); !errors.Is(err, world.ErrBusy) {
			t.Errorf("a second match on the tile gave %v", err)
		}
		loser, view := joinMoat(t, elf, id)
		winner, _ := joinMoat(t, demon, id)
		if view.Opening.Variant != rts.Elves {
			t.Errorf("the tile started as %v", view.Opening.Variant)
		}
		loser.Await("view", pastTick(1))
		loser.Ask(protocol.Resign)
		winner.Await("end")

		match := must.Get(s.App.Hub.Find(t.Context(), s.App.DB, id))
		again := hub.Result{Match: match, Report: &rts.Report{Sides: make([]rts.SideReport, 2)}}
		must.Succeed(t, s.App.DB.Tx(t.Context(), func(tx *store.Tx) error { return world.Settle(t.Context(), tx, again) }))
		tile := readTile(t, s, 0)
		if match.Policy != table.Forfeit || tile.Busy || len(tile.Battles) != 1 || tile.Monument != nil || tile.Conquest == nil || tile.Conquest.Winner != demon.User.ID {
			t.Fatalf("after a %s match, the tile is %+v", match.Policy, tile)
		}
		if page := elf.OK(t, "GET", "/world/0", nil).Body; !strings.Contains(page, "Held by the Demons") || !strings.Contains(page, "&lt;q&gt;") || strings.Contains(page, markup) {
			t.Error("the page does not name the owner, as text")
		}

		// Against bots alone, the new land is played on and stays as it is.
		tab, view := joinMoat(t, elf, playBots(t, elf, object{"size": 32, "tile": 0, "opponents": []object{{"race": "dwarves"}}}))
		resign(tab)
		if tile := readTile(t, s, 0); view.Opening.Variant != rts.Demons || tile.Variant != rts.Demons || len(tile.Battles) != 2 || tile.Battles[0].Bot != "easy" {
			t.Errorf("played on %v, and left %+v", view.Opening.Variant, tile)
		}

		demon.OK(t, "DELETE", "/api/me", object{"password": accounttest.Password})
		if tile := readTile(t, s, 0); tile.Variant != rts.Demons || tile.Conquest.Name != "" {
			t.Errorf("after its conqueror left, the tile is %+v", tile.Conquest)
		}
	})
}

func TestDrawsAndRankedMatchesLeaveTheWorldAlone(t *testing.T) {
	s := servertest.Start(t)
	plan := duelFor(3, s.Guest(t), s.Guest(t))
	id := mustLaunch(t, s, plan)
	draw := hub.Result{Report: &rts.Report{}, Match: hub.Match{
		ID: id, Status: hub.Finished, Seats: make([]hub.Seat, 2), Outcome: &game.Outcome{}, Ended: s.Clock.Now(),
	}}
	must.Succeed(t, s.App.DB.Tx(t.Context(), func(tx *store.Tx) error { return world.Settle(t.Context(), tx, draw) }))
	plan.Options = s.App.Launcher.NewOptions()
	if ranked := must.Get(s.App.Hub.Find(t.Context(), s.App.DB, mustLaunch(t, s, plan))); ranked.Labels["size"] != "288" || ranked.Policy != table.PauseAndVote {
		t.Errorf("the ranked match is %+v", ranked)
	}
	if tile := readTile(t, s, 3); tile.Busy || tile.Conquest != nil || len(tile.Battles) != 1 || tile.Battles[0].Match != "" {
		t.Errorf("the tile is %+v", tile)
	}
}

func TestAPausedMatchCannotLockTheWorld(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		idler, other := s.Guest(t), s.Guest(t)
		stale := playBots(t, idler, botsOn(5))
		joinMoat(t, idler, stale)
		idler.Refused(t, "secondTile", "POST", "/api/moat/matches", botsOn(6))
		other.Refused(t, "tileBusy", "POST", "/api/moat/matches", botsOn(5))
		other.Refused(t, "unknownTile", "POST", "/api/moat/matches", botsOn(25))

		s.Clock.Advance(world.LoneClaim)
		fresh := playBots(t, other, botsOn(5))
		joinMoat(t, other, fresh)
		idler.OK(t, "DELETE", "/api/matches/"+stale, nil)
		if !readTile(t, s, 5).Busy {
			t.Error("the displaced match freed its successor's tile")
		}
		other.OK(t, "DELETE", "/api/matches/"+fresh, nil)
		if tile := readTile(t, s, 5); tile.Busy || len(tile.Battles) != 0 {
			t.Errorf("after a deletion, the tile is %+v", tile)
		}
	})
}

// raiseMonument wins tile 12 with a Monument, and gives the options of another match there.
func raiseMonument(t *testing.T, s *servertest.Server, builder *servertest.Client) (solo object) {
	t.Helper()
	s.Admin(t).OK(t, "POST", "/api/admin/tunings/import", `
		economy.footprint_slope = 3
		monument = { time = 1, hold_time = 0, footprint = 2, cost = { wood = 0, stone = 0, energy = 0, food = 0 } }`)
	solo = object{"size": 48, "tile": 12, "tuning": 3, "race": "dwarves", "opponents": []object{{"bot": "idle"}}}
	tab, view := joinMoat(t, builder, playBots(t, builder, solo))
	var workers []rts.Handle
	for _, entity := range view.Entities {
		if entity.Kind == rts.Worker && entity.Side == 0 {
			workers = append(workers, entity.ID)
		}
	}
	// The map is drawn at random, so the workers get every place around the town hall.
	for _, step := range [][2]int{{-4, -4}, {-1, -4}, {2, -4}, {2, -1}, {2, 2}, {-1, 2}, {-4, 2}, {-4, -1}} {
		corner := rts.Cell{X: view.Opening.Home.X + step[0], Y: view.Opening.Home.Y + step[1]}
		tab.Give(rts.Order{Do: rts.Build, Kind: rts.Monument, Units: workers, To: &corner, Queue: true})
	}
	tab.Send(protocol.Request{Type: protocol.SetSpeed, Speed: protocol.MaxSpeed})
	if outcome := tab.Await("end").Outcome; outcome.Reason != rts.ByMonument {
		t.Fatalf("the match ended by %s", outcome.Reason)
	}
	return solo
}

func TestAWinningMonumentStaysAsALandmark(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	solo, visitor := raiseMonument(t, s, s.Account(t, "Ada")), s.Guest(t)
	_, view := joinMoat(t, visitor, playBots(t, visitor, solo))
	if landmark := view.Opening.Landmark; landmark == nil || *landmark != (rts.Landmark{Builder: "Ada", Race: rts.Dwarves}) || view.Opening.LandmarkAt == nil {
		t.Errorf("the next match has the landmark %+v", landmark)
	}
	if tile := readTile(t, s, 12); tile.Conquest != nil || tile.Monument == nil {
		t.Errorf("the tile is %+v", tile)
	}
}
