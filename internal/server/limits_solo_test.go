package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestAnAddressHasAHundredSoloMatchesOpen(t *testing.T) {
	s := servertest.Start(t)
	open := func(player *servertest.Client) *probetest.Tab {
		return openTab(t, player, "/api/matches/"+startSoloMoat(t, s, player)+"/socket")
	}
	for range 4 {
		guest := s.Guest(t)
		for range 25 {
			open(guest).Await("welcome")
		}
	}
	open(s.Guest(t)).Await("bye", probetest.Code("busy"))
}
