package bus_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/bus"
)

func TestABusThatListensRequiresItsSecret(t *testing.T) {
	options := bus.ServerOptions{Directory: t.TempDir(), Listen: "127.0.0.1:0", Secret: "short", Log: slog.New(slog.DiscardHandler)}
	if _, err := bus.Serve(options); err == nil || !strings.Contains(err.Error(), "--bus-secret") {
		t.Fatalf("a short secret gave %v", err)
	}
	options.Secret = "sixteen-or-more-characters"
	server := must.Get(bus.Serve(options))
	defer server.Close()
	for _, wrong := range []string{"", "another-secret-altogether"} {
		if _, err := bus.Dial("nats://"+server.Address(), wrong, options.Log); err == nil || !strings.Contains(err.Error(), "--bus-secret") {
			t.Errorf("the secret %q gave %v", wrong, err)
		}
	}
	remote := must.Get(bus.Dial("nats://"+server.Address(), options.Secret, options.Log))
	defer remote.Close()
	heard := make(chan string)
	must.Get(remote.Listen("lobby.*", func(topic string, data []byte) { heard <- topic + " " + string(data) }))
	remote.Notify("party.1", []byte("no"))
	remote.Notify("lobby.1", []byte("yes"))
	if got := <-heard; got != "lobby.1 yes" {
		t.Errorf("heard %q", got)
	}

	options.Directory, options.Listen = t.TempDir(), server.Address()
	if _, err := bus.Serve(options); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a port that is taken gave %v", err)
	}
}
