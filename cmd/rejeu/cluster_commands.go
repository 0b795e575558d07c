package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/bench/clusterbench"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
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
	Failover failoverBench `cmd:"" help:"Kill, freeze, cut and damage a real cluster, and check that no player could tell."`
	Damage   damageBench   `cmd:"" help:"Damage the files of a single server, and check that no match goes on from less than it acknowledged."`
	Takeover takeoverBench `cmd:"" help:"Time the moves of mid-game matches after a kill, a drain and an election."`
	Host     hostBench     `cmd:"" help:"Fill one server with live matches and real sockets."`
	Replay   replayBench   `cmd:"" help:"Measure long matches: the size of their replays, seeking, rejoining."`
}

// testbedFlags are shared by the benches that start servers.
type testbedFlags struct {
	output
	Keep string `placeholder:"DIR" help:"Keep the servers' data and their log under this folder."`
}

func (f testbedFlags) setting() clusterbench.Setting {
	return clusterbench.Setting{Progress: os.Stderr, Keep: f.Keep}
}

type failoverBench struct {
	testbedFlags
	Faults     int    `default:"10" help:"Number of faults (default: ${default})."`
	Seed       uint64 `default:"1" help:"Draws the faults (default: ${default})."`
	SQLite     bool   `name:"sqlite" help:"Use SQLite even if PostgreSQL is installed."`
	BreakFence bool   `help:"See the check fail, in a program built with -tags unfenced."`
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

// crowdFlags are shared by the benches that fill a server with matches.
type crowdFlags struct {
	testbedFlags
	Minute int `default:"10" help:"How long two hard bots have played each match before the players take it (default: ${default})."`
}

func (f crowdFlags) check(matches int) error {
	const mostMatches, lastMinute = 5000, 15
	if matches < 1 || matches > mostMatches {
		return fmt.Errorf("--matches must be from 1 to %d", mostMatches)
	}
	if f.Minute < 1 || f.Minute > lastMinute {
		return fmt.Errorf("--minute must be from 1 to %d", lastMinute)
	}
	return nil
}

func (f crowdFlags) method(w io.Writer) {
	fmt.Fprintf(w, "method\t1v1s at 288², from minute %d of two hard bots; each player gives an order a second over a WebSocket\n", f.Minute)
}

type takeoverBench struct {
	crowdFlags
	Matches int `default:"50" help:"Matches on the node (default: ${default})."`
}

func (c *takeoverBench) Run(ctx context.Context) error {
	if err := c.check(c.Matches); err != nil {
		return err
	}
	result, err := clusterbench.Takeover{Setting: c.setting(), Matches: c.Matches, Minute: c.Minute}.Run(ctx)
	if err != nil {
		return err
	}
	return errors.Join(c.print(result, func(w io.Writer) {
		c.method(w)
		fmt.Fprintf(w, "matches\t%d, of %d entities\n", result.Matches, result.Entities)
		fmt.Fprintf(w, "kill -9 of their node\tall play again after %.0f ms\n", result.ResumeMs)
		fmt.Fprintf(w, "drain\tlongest stall %.0f ms, all moved in %.0f ms\n", result.DrainStallMs, result.DrainMs)
		fmt.Fprintf(w, "kill -9 of a leading bus\tlongest stall %.0f ms, %d changed node\n", result.ElectionMs, result.ElectionMoves)
	}), result.Err())
}

type hostBench struct {
	crowdFlags
	Matches  int           `default:"500" help:"Matches to ask for (default: ${default})."`
	Nodes    int           `help:"Run this many node processes, each held to one processor, beside a hub and a bus (default: one process with every role)."`
	Duration time.Duration `default:"1m" help:"How long to measure, once they all play (default: ${default})."`
}

func (c *hostBench) Run(ctx context.Context) error {
	if err := c.check(c.Matches); err != nil {
		return err
	}
	if c.Duration < time.Second {
		return errors.New("--duration must be at least 1s")
	}
	if c.Nodes < 0 || c.Nodes > runtime.NumCPU() {
		return fmt.Errorf("--nodes must be from 0 to %d, the number of processors", runtime.NumCPU())
	}
	r, err := clusterbench.Host{Setting: c.setting(), Matches: c.Matches, Nodes: c.Nodes, Minute: c.Minute, Duration: c.Duration}.Run(ctx)
	if err != nil {
		return err
	}
	return c.print(r, func(w io.Writer) {
		c.method(w)
		fmt.Fprintf(w, "matches\t%d of %d asked, of %d entities, for %.0f s\n", r.Matches, r.Asked, r.Entities, r.Seconds)
		fmt.Fprintf(w, "ticks\t%.0f a second, %.2f %% within 20 ms of their time\n", r.TicksASecond, r.TicksOnTime)
		fmt.Fprintf(w, "order to view\t%.0f ms median, %.0f ms at the 99th percentile, %.0f orders a second\n", r.OrderToViewMs, r.OrderToViewP99Ms, r.OrdersASecond)
		fmt.Fprintf(w, "memory\t%.2f MB a match\ntraffic\t%.2f kB/s a player, %.2f without framing\n", r.MegabytesAMatch, r.KilobytesAPlayer, r.TextKilobytes)
		fmt.Fprintf(w, "processors\t%d: the server uses %.2f, the load generator %.2f\n", r.Processors, r.ServerCPU, r.GeneratorCPU)
		fmt.Fprintf(w, "a hosted tick\t%.0f µs of the server's processor time, Y/%.1f with Y at %.0f µs\n", r.TickUs, r.YardstickUs/r.TickUs, r.YardstickUs)
		if c.Nodes > 0 {
			fmt.Fprintln(w, "processes\teach node is held to one processor; the hub, the bus and the load generator share them all")
			for _, p := range r.Processes {
				fmt.Fprintf(w, "%s\t%d matches, %.2f of a processor, %.0f µs a tick\n", p.Name, p.Matches, p.CPU, p.TickUs)
			}
		}
		fmt.Fprintf(w, "journal\t%.0f synced entries a second; the disk does %.0f fsyncs a second\n", r.EntriesASecond, r.SyncsASecond)
		fmt.Fprintf(w, "idle\t%.0f MB, %.4f of a processor\n", r.IdleMegabytes, r.IdleCPU)
	})
}

type replayBench struct {
	testbedFlags
	Minutes int `default:"60" help:"Cut the 40-minute 1v1 and the 60-minute 4v4 to this length (default: ${default})."`
}

func (c *replayBench) Run(ctx context.Context) error {
	if c.Minutes < 1 {
		return errors.New("--minutes must be at least 1")
	}
	matches, err := clusterbench.Replays(ctx, c.setting(), c.Minutes)
	if err != nil {
		return err
	}
	for _, m := range matches {
		err = errors.Join(err, m.Err())
	}
	return errors.Join(c.print(map[string]any{"matches": matches}, func(w io.Writer) {
		fmt.Fprintln(w, "match\tminutes\torders\tarmy\tbytes\tstart ms\tindex ms\tworst seek ms\trejoin ms\twake ms")
		for _, m := range matches {
			fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%d\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\n",
				m.Name, m.Minutes, m.Orders, m.Army, m.Bytes, m.StartMs, m.IndexMs, m.SeekMs, m.RejoinMs, m.WakeMs)
		}
	}), err)
}
