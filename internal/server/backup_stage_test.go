package server_test

import (
	"reflect"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestALiveStageGoesOnFromABackup(t *testing.T) {
	s := servertest.Start(t)
	player := s.Account(t, "")
	path := servertest.DraftPath(servertest.Career(t, "default", player)) + "/season"
	match := servertest.Ask[seasons.Overview](t, player, "POST", path+"/pace", object{"race": 0, "stage": 0, "pace": "live"}).Match
	day := servertest.Ask[seasons.Stage](t, player, "GET", path+"/races/0/stages/0", nil)
	tab := player.Seat(t, match)
	tab.Await("view")
	tab.Commit(object{"riders": []int{int(day.Side) * len(day.Plan.Roles)}, "task": "chase"})
	tab.Close()
	saved, moved := backUp(t, s.App.Config.Storage), theOtherDatabase(t, s)
	must.Succeed(t, restore(t, saved, moved))

	finish := func() seasons.Replay {
		tab := player.Seat(t, match)
		tab.Await("view")
		tab.Give(object{"do": "advance", "to": live.Finish})
		tab.Await("end")
		return servertest.Ask[seasons.Replay](t, player, "GET", path+"/races/0/stages/0/replay", nil)
	}
	here := finish()
	player.URL = servertest.Start(t, "--data", moved.Data, "--database", moved.Database).URL
	if there := finish(); !there.Frames[1].Own[0].Ordered || !reflect.DeepEqual(here, there) {
		t.Error("the restored stage lost its order, or came out otherwise")
	}
}
