package server_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

func TestANewTuningReachesOnlyNewMatches(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	admin, player := s.Admin(t), s.Guest(t)
	start := func(wantHP int) (string, *probetest.Tab) {
		id := playBots(t, player, object{"size": 32})
		tab, view := joinMoat(t, player, id)
		for _, entity := range view.Entities {
			if entity.Kind == rts.Worker && int(entity.MaxHP) != wantHP {
				t.Errorf("a worker has %d HP, want %d", entity.MaxHP, wantHP)
			}
		}
		tab.Send(protocol.Request{Type: protocol.SetSpeed, Speed: 8})
		return id, tab
	}
	finish := func(tab *probetest.Tab) {
		tab.Await("view", pastTick(tab.Await("view").Tick+60))
		resign(tab)
	}
	old, oldTab := start(60)
	finish(oldTab)
	oldFile := replayFile(t, player, old)
	running, runningTab := start(60)
	runningTab.Ask(protocol.Pause)

	if reply := admin.Refused(t, "tuningRow", "POST", "/api/admin/tunings", object{"name": "blind", "values": object{"melee.sight": 5}}); !strings.Contains(reply.Body, "less than melee.sight") {
		t.Errorf("the refusal does not name the row: %s", reply.Body)
	}
	admin.Refused(t, "tuningRow", "POST", "/api/admin/tunings", object{"name": "typo", "values": object{"worker.health": 5}})
	admin.Refused(t, "tuningLine", "POST", "/api/admin/tunings/import", "[worker]\nhp = 0")
	admin.OK(t, "POST", "/api/admin/tunings", object{"name": "sturdy", "values": object{"worker.hp": 777, "worker.speed": 3.5}})
	admin.OK(t, "POST", "/api/admin/tunings/3/activation", nil)
	if !strings.Contains(player.OK(t, "GET", "/manual", nil).Body, ">777<") {
		t.Error("the manual does not follow the active tuning")
	}
	start(777)

	runningTab.Ask(protocol.Resume)
	runningTab.AwaitStatus(protocol.StatusRunning)
	finish(runningTab)
	if replayFile(t, player, old) != oldFile {
		t.Error("the old replay changed")
	}
	for _, id := range []string{old, running} {
		recorded := storedReplay(t, s, id)
		var setup rts.Setup
		if err := json.Unmarshal(recorded.Setup, &setup); err != nil || setup.Tuning["worker.hp"].Whole() != 60 || len(recorded.Hashes) == 0 {
			t.Errorf("worker HP %v and %d hashes: %v", setup.Tuning["worker.hp"], len(recorded.Hashes), err)
		}
	}

	admin.OK(t, "POST", "/api/admin/tunings/1/activation", nil)
	start(60)
}
