package echelon_test

import (
	"fmt"
	"testing"

	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestALaunchIsOfTheLobbyThatTheHostSaw(t *testing.T) {
	s := servertest.Start(t)
	host, friend := s.Guest(t), s.Guest(t)
	path := pathOf(servertest.DraftLobby(t, "default", host, friend))
	seen := servertest.Ask[echelon.Lobby](t, host, "GET", path, nil)
	changed := servertest.Ask[echelon.Lobby](t, friend, "PUT", path+"/founding", founding("NEXT", seen.Brands[0]))
	host.Refused(t, "draftChanged", "POST", fmt.Sprint(path, "/launch?revision=", seen.Revision), nil)
	host.OK(t, "POST", fmt.Sprint(path, "/launch?revision=", changed.Revision), nil)
}

func TestATeamKeepsItsPlaceUnderANewCode(t *testing.T) {
	host := servertest.Start(t).Guest(t)
	lobby := create(t, host, "default", false)
	path, brand := pathOf(lobby.ID), lobby.Brands[0]
	lobby = servertest.Ask[echelon.Lobby](t, host, "PUT", path+"/founding", founding("PAST", brand))
	order := putFirst(lobby, "fondee-past")["groups"].([][]string)
	var rest []string
	for _, team := range lobby.Groups[1] {
		rest = append(rest, lobby.Teams[team].ID)
	}
	host.OK(t, "PUT", path+"/order", object{"groups": append(order, rest)})
	lobby = servertest.Ask[echelon.Lobby](t, host, "PUT", path+"/founding", founding("NEXT", brand))
	if first := lobby.Teams[lobby.Groups[0][0]]; first.Code != "NEXT" {
		t.Errorf("%s picks first", first.Code)
	}
}
