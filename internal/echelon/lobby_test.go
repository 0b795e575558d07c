package echelon_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
)

func TestASoloLobbyFromFoundingToLaunch(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		player := s.Guest(t)
		empty := create(t, player, "default", false)
		path := pathOf(empty.ID)
		player.Refused(t, "teamMissing", "POST", path+"/launch", nil)
		player.Refused(t, "draftNotStarted", "GET", path+"/room", nil)
		player.Refused(t, "draftNotStarted", "GET", path+"/career", nil)
		continental := founding("MINE", empty.Brands[0])
		continental["division"] = "continental"
		player.Refused(t, "divisionMissing", "PUT", path+"/founding", continental)
		player.Refused(t, "teamCodeTaken", "PUT", path+"/founding", founding(empty.Teams[0].Code, empty.Brands[0]))
		player.Refused(t, "teamUnknown", "PUT", path+"/team", object{"team": "fondee-mine"})

		greedy := founding("MINE", empty.Brands[0])
		greedy["budget"] = empty.Divisions[0].High
		lobby := servertest.Ask[echelon.Lobby](t, player, "PUT", path+"/founding", greedy)
		if own := lobby.Teams[36]; own.Budget != lobby.Divisions[0].Median || own.Rounds != 18 || lobby.Teams[lobby.Groups[1][0]].Rounds != 15 {
			t.Errorf("our team is %+v", own)
		}
		redrawn := servertest.Ask[echelon.Lobby](t, player, "POST", path+"/redraw", nil)
		if reflect.DeepEqual(redrawn.Groups, lobby.Groups) || !slices.Equal(redrawn.Brands, empty.Brands) || redrawn.Teams[36].Name != empty.Brands[0] {
			t.Errorf("a redraw must change the order and keep the brands: %v, %v", redrawn.Groups, redrawn.Brands)
		}
		player.Refused(t, "sequenceInvalid", "PUT", path+"/order", putFirst(lobby, lobby.Teams[lobby.Groups[1][0]].ID))
		player.OK(t, "PUT", path+"/order", putFirst(lobby, "fondee-mine"))

		settings := lobby.Settings
		settings.Rounds[pack.Elite] = 11
		player.Refused(t, "roundsOutOfBounds", "PUT", path+"/settings", settings)
		settings.Rounds[pack.Elite], settings.ClockSeconds = 20, 29
		player.Refused(t, "clockInvalid", "PUT", path+"/settings", settings)
		settings.ClockSeconds = 0
		player.OK(t, "PUT", path+"/settings", settings)
		player.OK(t, "POST", path+"/launch", nil)

		tab := player.Seat(t, lobby.ID)
		if view := viewOf(t, tab.Await("view")); len(view.Picks) != 0 || view.Upcoming[0].Team != 36 || view.Own.Places != 20 {
			t.Errorf("the first view is %+v", view)
		}
		tab.Commit(object{"do": "staff_pick", "number": 1})
		settings.Order = "classic"
		player.Refused(t, "draftStarted", "PUT", path+"/settings", settings)
		player.Refused(t, "draftStarted", "PUT", path+"/order", putFirst(lobby))
		player.Refused(t, "draftStarted", "POST", path+"/redraw", nil)
		player.Refused(t, "draftStarted", "POST", path+"/launch", nil)
		player.Refused(t, "draftNotFinished", "GET", path+"/career", nil)

		player.OK(t, "DELETE", path+"/members/"+string(player.User.ID), nil)
		tab.Await("bye")
		must.Succeed(t, s.App.Echelon.Sweep(t.Context()))
		if left, _ := store.One[int](t.Context(), s.App.DB, `SELECT COUNT(*) FROM echelon_packs`); left != 0 {
			t.Errorf("%d packs outlive their last draft", left)
		}
	})
}

func TestALiveLobby(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		host, second, third := s.Guest(t), s.Guest(t), s.Guest(t)
		first := create(t, host, "default", true)
		path := pathOf(first.ID)
		host.OK(t, "PUT", path+"/founding", founding("ONE", first.Brands[:2]...))
		seen := servertest.Ask[echelon.Lobby](t, second, "POST", path+"/members", nil)
		if len(seen.Brands) != len(first.Brands)+3-2 || slices.Contains(seen.Brands, first.Brands[0]) || seen.Divisions[0].Room != first.Divisions[0].Room-1 {
			t.Errorf("the second founder is offered %v and %+v", seen.Brands, seen.Divisions[0])
		}
		second.Refused(t, "teamIdTaken", "PUT", path+"/founding", founding("ONE", seen.Brands[0]))
		second.Refused(t, "titleTaken", "PUT", path+"/founding", founding("TWO", first.Brands[1]))
		second.OK(t, "PUT", path+"/founding", founding("TWO", seen.Brands[len(seen.Brands)-1]))

		settings := first.Settings
		settings.Level = "high"
		lobby := servertest.Ask[echelon.Lobby](t, host, "PUT", path+"/settings", settings)
		if high := lobby.Divisions[0].High; lobby.Teams[36].Budget != high || lobby.Teams[37].Budget != high {
			t.Errorf("founded teams: %+v", lobby.Teams[36:])
		}
		host.OK(t, "PUT", path+"/order", putFirst(lobby, "fondee-two", "fondee-one"))
		third.OK(t, "POST", path+"/members", nil)
		host.Refused(t, "teamMissing", "POST", path+"/launch", nil)
		third.OK(t, "PUT", path+"/team", object{"team": first.Teams[0].ID})
		second.Refused(t, "teamTaken", "PUT", path+"/team", object{"team": first.Teams[0].ID})

		// The host's going takes a team and three brands away, and spoils neither the order nor a founding.
		host.OK(t, "DELETE", path+"/members/"+string(host.User.ID), nil)
		lobby = servertest.Ask[echelon.Lobby](t, second, "POST", path+"/launch", nil)
		if lobby.Teams[lobby.Groups[0][0]].ID != "fondee-two" || len(lobby.Teams) != 37 {
			t.Errorf("the order is %v", lobby.Groups[0])
		}
		host.Refused(t, "draftStarted", "POST", path+"/members", nil)
		second.Refused(t, "draftStarted", "DELETE", path+"/members/"+string(third.User.ID), nil)

		// The staff takes over from someone who resigns and leaves, and the career is the others'.
		leaving := second.Seat(t, lobby.ID)
		leaving.Await("view")
		leaving.Ask(protocol.Resign)
		staying := third.Seat(t, lobby.ID)
		staying.Await("view")
		second.OK(t, "DELETE", path+"/members/"+string(second.User.ID), nil)
		staying.Give(object{"do": "staff_finish"})
		staying.Await("end")
		second.Refused(t, "draftNotFound", "GET", path+"/career", nil)
		if report := servertest.Ask[echelon.Report](t, third, "GET", path+"/career", nil); report.Own != 0 || report.Teams[36].Payroll == 0 {
			t.Errorf("we have team %d, and the leaver's is %+v", report.Own, report.Teams[36])
		}
	})
}

func TestTooSmallAPoolIsShownUntilItIsMended(t *testing.T) {
	s := servertest.Start(t)
	host := s.Guest(t)
	lobby := create(t, host, "default", true)
	path := pathOf(lobby.ID)
	host.OK(t, "PUT", path+"/founding", founding("ONE", lobby.Brands[0]))
	for _, code := range []string{"TWO", "TRE", "FOR"} {
		founder := s.Guest(t)
		brand := servertest.Ask[echelon.Lobby](t, founder, "POST", path+"/members", nil).Brands[0]
		founder.OK(t, "PUT", path+"/founding", founding(code, brand))
	}
	settings := lobby.Settings
	settings.Rounds[pack.Elite] = 24
	if lobby = servertest.Ask[echelon.Lobby](t, host, "PUT", path+"/settings", settings); lobby.Problem != "draftPoolTooSmall" || len(lobby.Teams) != 40 {
		t.Errorf("problem %q, with %d teams", lobby.Problem, len(lobby.Teams))
	}
	host.Refused(t, "draftPoolTooSmall", "POST", path+"/launch", nil)
	settings.Rounds[pack.Elite] = 12
	host.OK(t, "PUT", path+"/settings", settings)
	host.OK(t, "POST", path+"/launch", nil)
}

func TestLimitsAndForgottenLobbies(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	kept := servertest.Career(t, "default", player)
	for range echelon.MaxKept - 1 {
		s.Clock.Advance(time.Minute)
		create(t, player, "default", false)
	}
	player.Refused(t, "tooManyDrafts", "POST", "/api/echelon/drafts", object{"pack": "default"})
	s.Clock.Advance(15 * 24 * time.Hour)
	must.Succeed(t, s.App.Echelon.Sweep(t.Context()))
	if left, _ := s.App.Echelon.List(t.Context(), player.User.ID); len(left) != 1 || left[0].ID != kept {
		t.Errorf("left: %+v, want the career alone", left)
	}
}

func TestOnlyThoseWhoLeftByThemselvesComeBack(t *testing.T) {
	s := servertest.Start(t)
	host, leaver, pest := s.Guest(t), s.Guest(t), s.Guest(t)
	members := pathOf(create(t, host, "default", true).ID) + "/members"
	leaver.OK(t, "POST", members, nil)
	pest.OK(t, "POST", members, nil)
	leaver.OK(t, "DELETE", members+"/"+string(leaver.User.ID), nil)
	host.OK(t, "DELETE", members+"/"+string(pest.User.ID), nil)

	leaver.OK(t, "POST", members, nil)
	pest.Refused(t, "draftUnwelcome", "POST", members, nil)
}
