package main

import (
	"net/http"
	"net/http/cookiejar"
	"os/exec"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

func TestAStageIsTheSameAcrossKills(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) { rideAcrossKills(t, "") })
	t.Run("postgres", func(t *testing.T) { rideAcrossKills(t, storetest.PostgresURL(t)) })
}

// rideAcrossKills gives the same orders in two copies of a career. The server is killed in the
// middle of the second one's stage, and again between its end and the season's counting it.
func rideAcrossKills(t *testing.T, database string) {
	type object = map[string]any
	cluster := must.Get(localcluster.Start(t.Context(), localcluster.Options{
		Program: must.Get(exec.LookPath("rejeu")), Directory: t.TempDir(), Database: database, Hubs: 1, Closed: true, Log: t.Output(), Flags: []string{"--log-level=warn"},
	}))
	defer cluster.Close()
	server := cluster.Hubs[0]
	player := &servertest.Client{URL: server.URL(), HTTP: &http.Client{Jar: must.Get(cookiejar.New(nil))}}
	player.OK(t, "POST", "/api/guests", nil)
	original := servertest.DraftPath(servertest.Career(t, "default", player))
	file := player.OK(t, "GET", original+"/file", nil).Body

	restart := func() {
		server.Kill()
		must.Succeed(t, server.Start(t.Context()))
	}
	ride := func(killed bool) (result string) {
		path := servertest.DraftPath(player.Create(t, "/api/echelon/drafts/import", file)) + "/season"
		match := servertest.Ask[seasons.Overview](t, player, "POST", path+"/pace", object{"race": 0, "stage": 0, "pace": "live"}).Match
		day := servertest.Ask[seasons.Stage](t, player, "GET", path+"/races/0/stages/0", nil)
		var riders []int
		for i, entrant := range day.Riders {
			if entrant.Team == day.Teams[day.Side] {
				riders = append(riders, i)
			}
		}
		tab := player.Seat(t, match)
		tab.Await("view")
		tab.Commit(object{"do": "resume"})
		tab.Commit(object{"riders": riders, "task": "chase"})
		tab.Commit(object{"do": "advance", "to": 40})
		if killed {
			restart()
			tab.Await("welcome")
		}
		tab.Commit(object{"riders": riders, "task": "save"})
		tab.Give(object{"do": "advance", "to": live.Finish})
		tab.Await("end")
		if killed {
			restart()
		}
		if view := servertest.Ask[seasons.Overview](t, player, "GET", path, nil); view.Next != 1 || view.Teams[view.Team].Starts != 1 {
			t.Errorf("race %d is next, after %d starts", view.Next, view.Teams[view.Team].Starts)
		}
		return player.OK(t, "GET", path+"/races/0", nil).Body + player.OK(t, "GET", path+"/races/0/stages/0/replay", nil).Body
	}
	calm, killed := ride(false), ride(true)
	player.OK(t, "POST", original+"/season/pace", object{"race": 0, "pace": "race"})
	if byStaff := player.OK(t, "GET", original+"/season/races/0", nil).Body; calm != killed || calm[:len(byStaff)/2] == byStaff[:len(byStaff)/2] {
		t.Error("the kills changed the stage, or the orders did not")
	}
	must.Succeed(t, cluster.Stop())
}
