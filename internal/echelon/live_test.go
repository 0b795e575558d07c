package echelon_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestAClickThatRacesTheClockAtTheTurnOfTheSnake(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	host, other := s.Guest(t), s.Guest(t)
	lobby := servertest.Ask[echelon.Lobby](t, host, "GET", pathOf(servertest.DraftLobby(t, "default", host, other)), nil)
	var lastToFirst []string
	for team := 17; team >= 0; team-- {
		lastToFirst = append(lastToFirst, lobby.Teams[team].ID)
	}
	host.OK(t, "PUT", pathOf(lobby.ID)+"/order", putFirst(lobby, lastToFirst...))
	host.OK(t, "POST", pathOf(lobby.ID)+"/launch", nil)
	tab, otherTab := host.Seat(t, lobby.ID), other.Seat(t, lobby.ID)
	otherTab.Await("view")
	otherTab.Ask(protocol.Pause)
	otherTab.Await("refused", probetest.Code("notAllowed"))
	otherTab.Commit(object{"do": "staff_pick", "number": 17})
	tab.Await("view", func(m probe.Message) bool { return viewOf(t, m).Upcoming[0].Number == 18 })

	// A pause holds the clock.
	const wanted = 611
	tab.Commit(object{"do": "queue", "riders": []int{wanted}})
	tab.Ask(protocol.Pause)
	tab.AwaitStatus("paused")
	s.Clock.Advance(time.Hour)
	tab.Ask(protocol.Resume)
	if turn := tab.AwaitStatus("running").Turn; turn == nil || turn.Number != 18 || turn.LeftMs < 80_000 {
		t.Fatalf("after the pause the turn is %+v", turn)
	}

	s.Clock.Advance(91 * time.Second)
	view := viewOf(t, tab.Await("view", func(m probe.Message) bool { return len(viewOf(t, m).Picks) > 0 }))
	if view.Picks[0] != (draft.Pick{Team: 0, Rider: wanted, By: "clock"}) || view.Upcoming[0].Team != 0 {
		t.Fatalf("after the expiry the view is %+v", view)
	}
	tab.Give(object{"do": "pick", "number": 18, "rider": 610})
	tab.Await("refused", probetest.Code("pickPassed"))
}

func TestTheStaffTakesOverFromThoseWhoLeaveWithoutResigning(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	host, erased, last := s.Guest(t), s.Guest(t), s.Guest(t)
	id := servertest.DraftLobby(t, "default", host, erased, last)
	host.OK(t, "POST", pathOf(id)+"/launch", nil)
	host.OK(t, "DELETE", pathOf(id)+"/members/"+string(host.User.ID), nil)
	erased.OK(t, "DELETE", "/api/me", object{})
	tab := last.Seat(t, id)
	tab.Await("view")
	tab.Give(object{"do": "staff_finish"})
	tab.Await("end")
	last.OK(t, "GET", pathOf(id)+"/career", nil)
}

func TestAnAbsentHostHoldsADraftForADayAtMost(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	host, other := s.Guest(t), s.Guest(t)
	lobby := servertest.Ask[echelon.Lobby](t, host, "GET", pathOf(servertest.DraftLobby(t, "default", host, other)), nil)
	lobby.Settings.ClockSeconds = 0
	host.OK(t, "PUT", pathOf(lobby.ID)+"/settings", lobby.Settings)
	host.OK(t, "PUT", pathOf(lobby.ID)+"/order", putFirst(lobby, lobby.Members[0].TeamID))
	host.OK(t, "POST", pathOf(lobby.ID)+"/launch", nil)
	hostTab, tab := host.Seat(t, lobby.ID), other.Seat(t, lobby.ID)
	hostTab.Await("view")
	hostTab.Ask(protocol.Pause)
	seats := tab.AwaitStatus("paused").Seats
	// The page finds who is away by the account of each team.
	room := servertest.Ask[echelon.Room](t, other, "GET", pathOf(lobby.ID)+"/room", nil)
	hosted := slices.IndexFunc(room.Teams, func(team echelon.Team) bool { return team.ID == lobby.Members[0].TeamID })
	if got := room.Teams[hosted].Account; got != host.User.ID || string(got) != seats[0].Account {
		t.Errorf("the host's team has the account %q, and their seat %q", got, seats[0].Account)
	}

	s.Clock.Advance(23 * time.Hour)
	tab.Ask(protocol.Resume)
	tab.Await("refused", probetest.Code("notAllowed"))
	s.Clock.Advance(time.Hour)
	tab.Await("table", func(m probe.Message) bool { return m.Table.CanPause })
	tab.Ask(protocol.Resume)
	tab.AwaitStatus("running")

	s.Clock.Advance(23 * time.Hour)
	tab.Give(object{"do": "hurry", "number": 1})
	tab.Await("refused", probetest.Code("notOurTurn"))
	s.Clock.Advance(time.Hour)
	if view := viewOf(t, tab.Await("view", func(m probe.Message) bool { return viewOf(t, m).Own.MayHurry })); len(view.Picks) > 0 {
		t.Fatalf("with no clock, the wait made picks: %v", view.Picks)
	}
	tab.Give(object{"do": "hurry", "number": 1})
	if view := viewOf(t, tab.Await("view", func(m probe.Message) bool { return len(viewOf(t, m).Picks) > 0 })); view.Picks[0].By != "staff" {
		t.Errorf("the first pick is %+v", view.Picks[0])
	}
}

func TestTwentyPeopleFinishADraftOnEachShippedPack(t *testing.T) {
	s := servertest.Start(t)
	for _, pack := range []string{"default", "world-2026"} {
		t.Run(pack, func(t *testing.T) {
			people := gatherTwenty(t, s, pack)
			id := servertest.Ask[[]echelon.Summary](t, people[0], "GET", "/api/echelon/drafts", nil)[0].ID
			s.Guest(t).Refused(t, "draftFull", "POST", pathOf(id)+"/members", nil)
			people[0].OK(t, "POST", pathOf(id)+"/launch", nil)

			// Whoever has the turn picks, and after a second pick leaves the rest to the staff.
			tabs, made := map[int]*probetest.Tab{}, map[int]int{}
			for _, person := range people {
				tab := person.Seat(t, id)
				tabs[viewOf(t, tab.Await("view")).Own.Team] = tab
			}
			watcher := people[0].Seat(t, id)
			view := viewOf(t, watcher.Await("view"))
			tabs[view.Own.Team] = watcher
			for len(view.Upcoming) > 0 {
				turn := view.Upcoming[0]
				made[turn.Team]++
				if made[turn.Team] <= 2 {
					tabs[turn.Team].Give(object{"do": "staff_pick", "number": turn.Number})
				} else {
					tabs[turn.Team].Give(object{"do": "staff_finish"})
				}
				view = viewOf(t, watcher.Await("view", func(m probe.Message) bool { return len(viewOf(t, m).Picks) > 0 }))
			}
			watcher.Await("end")

			report, run := servertest.Ask[echelon.Report](t, people[19], "GET", pathOf(id)+"/career", nil), 0
			for _, team := range report.Teams {
				if team.Person != "" && team.Payroll > 0 {
					run++
				}
			}
			if run != draft.MaxSides || len(made) != draft.MaxSides || len(report.Picks) != len(report.Riders) {
				t.Errorf("%d people have a squad, %d picked, and there are %d picks", run, len(made), len(report.Picks))
			}
		})
	}
}

// gatherTwenty has people found elite teams while the lobby says that there is room, and take one after that.
func gatherTwenty(t *testing.T, s *servertest.Server, pack string) (people []*client) {
	var path string
	for person := range draft.MaxSides {
		people = append(people, s.Guest(t))
		if person == 0 {
			path = pathOf(create(t, people[0], pack, true).ID)
		}
		lobby := servertest.Ask[echelon.Lobby](t, people[person], "POST", path+"/members", nil)
		team := founding(fmt.Sprintf("NEW%c", 'A'+person), lobby.Brands[:3]...)
		if lobby.Divisions[0].Room > 0 {
			people[person].OK(t, "PUT", path+"/founding", team)
		} else {
			people[person].Refused(t, "draftPoolTooSmall", "PUT", path+"/founding", team)
			people[person].OK(t, "PUT", path+"/team", object{"team": lobby.Teams[person].ID})
		}
	}
	return people
}
