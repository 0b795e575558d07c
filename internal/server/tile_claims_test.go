package server_test

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func botsOn(tile int) object { return object{"size": 32, "tile": tile} }

func TestPeopleTakeATileFromAMatchAgainstBotsWhosePlayerIsTold(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		player := s.Guest(t)
		id := playBots(t, player, botsOn(4))
		tab, _ := joinMoat(t, player, id)
		if page := s.Guest(t).OK(t, "GET", "/world/4", nil).Body; !readTile(t, s, 4).AgainstBots || !strings.Contains(page, "/lobbies?tile=4") {
			t.Error("the tile is not offered to people")
		}
		mustLaunch(t, s, duelFor(4, s.Guest(t), s.Guest(t)))
		tab.Await("notice", probetest.Code("displaced"))
		if match := read[hub.Match](t, player, "/api/matches/"+id); match.Labels[world.DisplacedLabel] != "true" {
			t.Errorf("the displaced match has the labels %v", match.Labels)
		}
		if !strings.Contains(player.OK(t, "GET", "/", nil).Body, "no longer counts") {
			t.Error("the home page does not say that the match has lost its tile")
		}
		tab = player.Seat(t, id)
		tab.Await("notice", probetest.Code("displaced"))
		resign(tab)
		if tile := readTile(t, s, 4); !tile.Busy || tile.AgainstBots || len(tile.Battles) != 0 {
			t.Errorf("the displaced match left %+v", tile)
		}
	})
}

func TestMatchesThatNobodyPlaysHoldNoTile(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		refused := func(tile int) { s.Guest(t).Refused(t, "tileBusy", "POST", "/api/moat/matches", botsOn(tile)) }
		taken := func(tile int) { playBots(t, s.Guest(t), botsOn(tile)) }
		taken(0)
		taken(0)

		mustLaunch(t, s, duelFor(1, s.Guest(t), s.Guest(t)))
		mustLaunch(t, s, duelFor(2, s.Guest(t), s.Guest(t)))
		leaver, lone := s.Guest(t), s.Guest(t)
		left, _ := joinMoat(t, leaver, mustLaunch(t, s, duelFor(3, leaver, s.Guest(t))))
		saved, _ := joinMoat(t, lone, playBots(t, lone, botsOn(4)))
		left.Close()
		saved.Close()
		refused(1)

		s.Clock.Advance(world.ArrivalTime)
		taken(1)
		mustLaunch(t, s, duelFor(2, s.Guest(t), s.Guest(t)))
		refused(3)
		refused(4)

		s.Clock.Advance(world.AbsenceTime)
		taken(3)
		taken(4)
	})
}

func TestOneAddressHoldsOnlyAFewTiles(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		for tile := range world.TilesAnAddress + 1 {
			first := s.Guest(t)
			first.Seat(t, mustLaunch(t, s, duelFor(tile, first, s.Guest(t)))).Await("welcome")
			if busy := readTile(t, s, tile).Busy; busy != (tile < world.TilesAnAddress) {
				t.Errorf("tile %d is busy: %v", tile, busy)
			}
		}
		mustLaunch(t, s, duelFor(world.TilesAnAddress, s.Guest(t), s.Guest(t)))
	})
}
