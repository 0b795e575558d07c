package echelon_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// The bans are written as the command line writes them, which tells no server.
func TestNobodyWaitsForABannedPlayer(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		host, friend := s.Guest(t), s.Guest(t)
		ban := func(banned bool) { s.Exec(t, `UPDATE users SET banned = $1 WHERE id = $2`, banned, host.User.ID) }
		season := pathOf(servertest.Career(t, "default", host, friend)) + "/season"
		friend.OK(t, "POST", season+"/pace", object{"race": 0, "pace": "race"})
		ban(true)
		if view := servertest.Ask[seasons.Overview](t, friend, "GET", season, nil); view.Next != 1 || !view.MayHurry {
			t.Errorf("the season is at race %d, with %+v", view.Next, view.People)
		}
		ban(false)
		if view := servertest.Ask[seasons.Overview](t, host, "GET", season, nil); len(view.People) != 2 {
			t.Errorf("once the ban is lifted, the people are %+v", view.People)
		}

		lobby, alone := pathOf(servertest.DraftLobby(t, "default", host, friend)), pathOf(create(t, host, "default", true).ID)
		ban(true)
		friend.Refused(t, "draftNotFound", "GET", alone, nil)
		friend.OK(t, "POST", lobby+"/launch", nil)
		if members := servertest.Ask[echelon.Lobby](t, friend, "GET", lobby, nil).Members; len(members) != 1 {
			t.Errorf("the draft started with %+v", members)
		}
		must.Succeed(t, s.App.Accounts.Delete(t.Context(), host.User.ID))
	})
}
