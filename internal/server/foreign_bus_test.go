package server_test

import (
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

func TestAMatchPlaysOnANATSOfTheHostsOwn(t *testing.T) {
	t.Parallel()
	nats := must.Get(natsserver.NewServer(&natsserver.Options{
		Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, NoSigs: true, JetStream: true, StoreDir: t.TempDir(), SyncAlways: true,
	}))
	nats.Start()
	t.Cleanup(func() { nats.Shutdown(); nats.WaitForShutdown() })
	nats.ReadyForConnections(time.Minute)

	s := servertest.Start(t, "--nats", nats.ClientURL(), "--nats-syncs")
	player := s.Guest(t)
	id := playBots(t, player, object{"size": 32, "opponents": []object{{"bot": "idle"}}})
	tab, view := joinMoat(t, player, id)
	tab.Commit(rts.Order{Do: rts.Stop, Units: everyUnit(view)})
	if known := must.Get(s.App.Bus.Receipts().Highest(t.Context(), id)); known.Sequence == 0 {
		t.Error("the hub keeps no receipt")
	}
	player.OK(t, "GET", "/healthz", nil)
	tab.Ask(protocol.Resign)
	tab.Await("end")
}
