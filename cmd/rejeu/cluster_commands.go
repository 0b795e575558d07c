package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rejeu/rejeu/internal/clusterbench"
	"github.com/rejeu/rejeu/internal/localcluster"
)

type clusterCommand struct {
	Addr     string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where the first hub listens (default: ${default})."`
	Data     string `default:"rejeu-cluster" placeholder:"DIR" help:"Folder for everything that the cluster keeps (default: ${default})."`
	Database string `placeholder:"URL" help:"A postgres:// URL (default: one SQLite file, shared by the hubs)."`
	Nodes    int    `default:"2" help:"Number of nodes (default: ${default})."`
	Hubs     int    `default:"2" help:"Number of hubs (default: ${default})."`
}

func (c *clusterCommand) Run(ctx context.Context) error {
	const most = 16
	if min(c.Nodes, c.Hubs) < 1 || max(c.Nodes, c.Hubs) > most {
		return fmt.Errorf("--nodes and --hubs must be from 1 to %d", most)
	}
	cluster, err := localcluster.Start(ctx, localcluster.Options{
		Directory: c.Data, Database: c.Database, FirstHub: c.Addr, Buses: 3, Nodes: c.Nodes, Hubs: c.Hubs, Log: os.Stderr,
	})
	if err != nil {
		return err
	}
	for _, process := range slices.Concat(cluster.Buses, cluster.Nodes, cluster.Hubs) {
		fmt.Printf("%-6s process %-8d %s\n", process.Name, process.ID(), process.URL())
	}
	fmt.Println("listening on", cluster.Hubs[0].URL())
	<-ctx.Done()
	return cluster.Stop()
}

type replayBenches struct {
	Failover failoverBench `cmd:"" help:"Kill, freeze and cut a real cluster, and check that no player could tell."`
}

// rigFlags are shared by the benches that start servers.
type rigFlags struct {
	output
	Keep string `placeholder:"DIR" help:"Keep the servers' data and their log under this folder."`
}

func (f rigFlags) setting() clusterbench.Setting {
	return clusterbench.Setting{Progress: os.Stderr, Keep: f.Keep}
}

type failoverBench struct {
	rigFlags
	Faults     int    `default:"10" help:"Number of faults (default: ${default})."`
	Seed       uint64 `default:"1" help:"Draws the faults (default: ${default})."`
	SQLite     bool   `name:"sqlite" help:"Use SQLite even if PostgreSQL is installed."`
	BreakFence bool   `help:"Let deposed nodes write, to see the check fail."`
}

func (c *failoverBench) Run(ctx context.Context) error {
	if c.Faults < 1 {
		return errors.New("--faults must be at least 1")
	}
	result, err := clusterbench.Failover{Setting: c.setting(), Faults: c.Faults, Seed: c.Seed, SQLite: c.SQLite, BreakFence: c.BreakFence}.Run(ctx)
	if err != nil {
		return err
	}
	return errors.Join(c.print(result, func(w io.Writer) {
		fmt.Fprintf(w, "faults\t%d, on %s\n", result.Faults, result.Database)
		fmt.Fprintf(w, "matches\t%d\ntakeovers seen in journals\t%d\n", result.Matches, result.Takeovers)
		fmt.Fprintf(w, "orders acknowledged\t%d\norders lost\t%d\norders doubled\t%d\n", result.OrdersAcknowledged, result.OrdersLost, result.OrdersDoubled)
		fmt.Fprintf(w, "views checked\t%d\nticks changed\t%d\n", result.ViewsChecked, result.TicksChanged)
		fmt.Fprintf(w, "writes by a deposed node\t%d\nresults not rated once\t%d\n", result.DeposedWrites, result.ResultsMisrated)
		fmt.Fprintf(w, "replays that differ\t%d\nworst resume after a kill\t%.0f ms\n", result.ReplaysDiffering, result.ResumeMs)
	}), result.Err())
}
