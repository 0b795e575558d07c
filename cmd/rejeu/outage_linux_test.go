package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/coder/websocket"
	"golang.org/x/sys/unix"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

// limitFiles makes each write of the process past that size fail, as on a full disk.
func limitFiles(t *testing.T, server *localcluster.Process, size uint64) {
	t.Helper()
	var limit unix.Rlimit
	must.Succeed(t, unix.Prlimit(server.ID(), unix.RLIMIT_FSIZE, nil, &limit))
	limit.Cur = min(size, limit.Max)
	must.Succeed(t, unix.Prlimit(server.ID(), unix.RLIMIT_FSIZE, &limit, nil))
}

func TestNoOrderIsLostToAKillOrAFullDisk(t *testing.T) {
	program := must.Get(exec.LookPath("rejeu"))
	cluster, err := localcluster.Start(t.Context(), localcluster.Options{
		Program: program, Directory: t.TempDir(), Hubs: 1, Closed: true, Log: t.Output(), Flags: []string{"--log-level=warn"},
	})
	must.Succeed(t, err)
	defer cluster.Close()
	server := cluster.Hubs[0]
	jar, _ := cookiejar.New(nil)
	player := &servertest.Client{URL: server.URL(), HTTP: &http.Client{Jar: jar}}
	player.OK(t, "POST", "/api/guests", nil)
	newMatch := map[string]any{"size": 48, "opponents": []map[string]string{{"bot": "idle"}}}
	var match struct{ ID string }
	player.OK(t, "POST", "/api/moat/matches", newMatch).Into(t, &match)

	tab := probetest.Open(t, func() string { return player.URL + "/api/matches/" + match.ID + "/socket" }, websocket.DialOptions{HTTPClient: player.HTTP})
	var opening rts.View
	must.Succeed(t, json.Unmarshal(tab.Await("view").View, &opening))
	move := func(x int) rts.Order {
		order := rts.Order{Do: rts.Move, To: &rts.Cell{X: x}}
		for _, entity := range opening.Entities {
			order.Units = append(order.Units, entity.ID)
		}
		return order
	}
	acted := tab.Commit(move(1)).Tick

	server.Kill()
	must.Succeed(t, server.Start(t.Context()))
	tab.AwaitStatus(protocol.StatusPaused)
	if view := tab.Await("view"); view.Tick < acted {
		t.Errorf("the match is back at tick %d, before the order of tick %d", view.Tick, acted)
	}
	tab.Ask(protocol.Resume)
	tab.AwaitStatus(protocol.StatusRunning)

	limitFiles(t, server, 0)
	from, second := len(tab.Seen), tab.Give(move(2))
	tab.Await("notice", probetest.Code("storage"))
	player.Refused(t, "databaseDown", "POST", "/api/moat/matches", newMatch)
	for _, message := range tab.Seen[from:] {
		if message.Type == "ack" && message.N >= second {
			t.Error("an order was acknowledged though nothing could be written")
		}
	}
	if server.Healthy(t.Context()) {
		t.Error("/healthz passes though nothing can be written")
	}
	limitFiles(t, server, unix.RLIM_INFINITY)
	probetest.Eventually(t, "/healthz to pass", func() bool { return server.Healthy(t.Context()) })
	tab.Await("ack", func(message probe.Message) bool { return message.N == second })
	tab.Ask(protocol.Resign)
	tab.Await("end")

	file := []byte(player.OK(t, "GET", "/api/replays/"+match.ID+"/file", nil).Body)
	recorded := must.Get(replay.Decode(file))
	if len(recorded.Orders) != 3 {
		t.Errorf("the replay has %d orders, want two moves and a resignation", len(recorded.Orders))
	}
	path := filepath.Join(t.TempDir(), "match.rejeu")
	must.Succeed(t, os.WriteFile(path, file, 0o600))
	verify := exec.CommandContext(t.Context(), program, "replay", "verify", "--json", path)
	if output, err := verify.Output(); err != nil || !bytes.Contains(output, []byte(recorded.Hash.String())) {
		t.Errorf("replay verify gave %s, %v", output, err)
	}
	must.Succeed(t, cluster.Stop())
}
