package echelonweb_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func ridersWhere(view seasons.Overview, keep func(seasons.SquadRider) bool) (riders []season.Rider) {
	for _, rider := range view.Squad {
		if keep(rider) {
			riders = append(riders, rider.Rider.Rider)
		}
	}
	return riders
}

func TestAPaceCarriesItsStarters(t *testing.T) {
	managers := drafted(t, servertest.Start(t), 3)
	var want [][]season.Rider
	for i, m := range managers {
		view := m.view()
		staff := ridersWhere(view, func(rider seasons.SquadRider) bool { return rider.Starter })
		bench := ridersWhere(view, func(rider seasons.SquadRider) bool { return !rider.Starter })
		saved, shown := bench[:7], bench[4:]
		m.ask("PUT", "/lineup", object{"race": 0, "riders": saved})
		m.Refused(t, "starterCount", "POST", m.path+"/pace", object{"race": 0, "pace": "race", "riders": shown[1:]})
		if !m.view().People[i].Awaited {
			t.Error("a pace was kept without its starters")
		}
		body := object{"race": 0, "pace": "race"}
		if sent := [][]season.Rider{shown, {}, nil}[i]; sent != nil {
			body["riders"] = sent
		}
		m.ask("POST", "/pace", body)
		want = append(want, [][]season.Rider{shown, staff, saved}[i])
	}
	for i, m := range managers {
		if raced := ridersWhere(m.view(), func(rider seasons.SquadRider) bool { return rider.RaceDays > 0 }); !slices.Equal(raced, want[i]) {
			t.Errorf("manager %d raced %v, want %v", i, raced, want[i])
		}
	}
}

func TestAManagerLearnsWhatHappenedWithoutThem(t *testing.T) {
	s := servertest.Start(t)
	managers := drafted(t, s, 2)
	host, late := managers[0], managers[1]
	host.ask("POST", "/hurry", object{"race": 0})
	if people := late.view().People; people[0].Away || !people[1].Away {
		t.Errorf("after the host went on: %+v", people)
	}
	if late.pace(0, seasons.ToTheEnd).People[1].Away {
		t.Error("a manager who chose the staff is still away")
	}
	must.Get(s.App.Accounts.Rename(t.Context(), host.User.ID, "Renamed"))
	polled := servertest.Ask[struct{ Names []string }](t, late.Client, "GET", late.path+"/revision", nil)
	if !slices.Equal(polled.Names, []string{"Renamed", late.User.Name}) {
		t.Errorf("polled %v", polled.Names)
	}
}
