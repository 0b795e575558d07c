package server_test

import (
	"strings"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

func TestABackupKeepsWhatCanBeProvedOfDamagedMatches(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	player := s.Account(t, "Ada")
	streams := must.Get(jetstream.New(s.App.Bus.Conn()))
	loseLast := func(name, subject string) {
		stream, _ := streams.Stream(t.Context(), name)
		if last, err := stream.GetLastMsgForSubject(t.Context(), subject); err == nil {
			_ = stream.DeleteMsg(t.Context(), last.Sequence) // The outcome below shows whether it went.
		}
	}
	var ids []string
	for range 2 {
		id := playBots(t, player, object{"size": 32, "opponents": []object{{"bot": "idle"}}})
		tab, view := joinMoat(t, player, id)
		tab.Commit(rts.Order{Do: rts.Stop, Units: everyUnit(view)})
		tab.Await("view", func(message probe.Message) bool { return message.Tick > view.Tick+5 })
		tab.Ask(protocol.Pause)
		tab.AwaitStatus(protocol.StatusPaused)
		ids = append(ids, id)
	}
	loseLast(bus.BlobStream, "blob."+ids[0]+".setup")
	for shard := range bus.Shards {
		loseLast(bus.JournalStream(shard), "journal.*."+ids[1])
	}

	storage := server.Storage{Data: t.TempDir()}
	must.Succeed(t, restore(t, backUp(t, s.App.Config.Storage), storage))
	restored := servertest.Start(t, "--data", storage.Data)
	player = restored.As(t, player.User)
	if welcome := player.Seat(t, ids[0]).Await("welcome"); welcome.NextOrder != 2 {
		t.Errorf("the match that lost its setup came back with %+v", welcome)
	}
	player.Seat(t, ids[1]).Await("bye", probetest.Code("setAside"))
	if recorded, err := archive.Load(t.Context(), restored.App.DB, ids[1]); err != nil || recorded.Ticks == 0 {
		t.Errorf("the match that lost its end has the replay %v: %v", recorded, err)
	}
	if home := player.OK(t, "GET", "/", nil).Body; strings.Count(home, "Set aside") != 1 {
		t.Error("the home page does not tell of the match that was set aside")
	}
}
