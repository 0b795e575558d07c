package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/journal"
)

// BusFlags say which bus a process joins or serves.
type BusFlags struct {
	NATS       string   `name:"nats" placeholder:"URL" group:"Cluster" help:"The bus to join, as nats://HOST:PORT, several separated by commas (default: one inside this process)."`
	NATSSyncs  bool     `name:"nats-syncs" group:"Cluster" help:"State that the NATS servers of your own named by --nats have sync_interval: always."`
	BusSecret  string   `placeholder:"SECRET" group:"Cluster" help:"The secret that every process of a cluster shares, from which their TLS key is derived. Prefer the variable to the flag."`
	BusAddr    string   `placeholder:"HOST:PORT" group:"Cluster" help:"Where this process's bus listens for hubs and nodes."`
	BusCluster string   `placeholder:"HOST:PORT" group:"Cluster" help:"Where it listens for the other buses."`
	BusPeers   []string `placeholder:"HOST:PORT" group:"Cluster" help:"The --bus-cluster addresses of the other buses."`
	BusName    string   `placeholder:"NAME" group:"Cluster" help:"Its lasting name among them (default: its --bus-cluster address)."`

	KeepJournals string `hidden:"" help:"Keep whole the journals of the matches whose id begins with this, for bench failover to read."`
}

func (f BusFlags) check(role string) error {
	servesBus := f.BusAddr != "" || f.BusCluster != "" || len(f.BusPeers) > 0
	switch {
	case f.NATS == "" && (role == "hub" || role == "node"):
		return fmt.Errorf("--role %s needs --nats, the address of the bus", role)
	case role == "bus" && f.BusAddr == "":
		return errors.New("--role bus needs --bus-addr, such as 127.0.0.1:4222")
	case f.NATS != "" && servesBus:
		return errors.New("--nats joins a bus, and --bus-addr, --bus-cluster and --bus-peers serve one: choose")
	case (f.BusCluster == "") != (len(f.BusPeers) == 0):
		return errors.New("--bus-cluster and --bus-peers go together")
	}
	return nil
}

func (a *App) wireBus(ctx context.Context) (err error) {
	if a.Config.NATS != "" {
		return a.joinBus(ctx)
	}
	flags := a.Config.BusFlags
	if a.busServer, err = bus.Serve(bus.ServerOptions{
		Directory: a.Config.Data, Secret: flags.BusSecret, Log: a.Log,
		Listen: flags.BusAddr, Cluster: flags.BusCluster, Peers: flags.BusPeers, Name: flags.BusName,
	}); err != nil {
		return err
	}
	a.OnClose(func() error { a.busServer.Close(); return nil })
	if flags.BusAddr != "" {
		a.Log.Info("the bus is listening", "address", a.busServer.Address())
	}
	if a.Bus, err = a.busServer.Connect(); err != nil {
		return err
	}
	a.OnClose(func() error { a.Bus.Close(); return nil })
	return nil
}

func (a *App) joinBus(ctx context.Context) (err error) {
	if a.Bus, err = bus.Dial(a.Config.NATS, a.Config.BusSecret, a.Log); err != nil {
		return err
	}
	a.OnClose(func() error { a.Bus.Close(); return nil })
	if err := a.Bus.CheckSync(ctx, a.Config.NATSSyncs); err != nil || !a.Bus.Foreign() || !a.Config.isHub() {
		return err
	}
	stop, err := a.Bus.RememberReceipts()
	if err == nil {
		a.OnClose(func() error { stop(); return nil })
	}
	return err
}

func (a *App) openJournals(ctx context.Context) (*journal.Store, error) {
	const electionLimit = time.Minute
	opening, cancel := context.WithTimeout(ctx, electionLimit)
	defer cancel()
	journals, err := journal.Open(opening, a.Bus)
	if err != nil {
		return nil, err
	}
	journals.Kept = a.Config.KeepJournals
	return journals, nil
}
