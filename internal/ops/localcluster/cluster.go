// Package localcluster runs buses, nodes and hubs as real processes on this machine: to try a
// cluster out, and to break one.
package localcluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

const (
	loopback = "127.0.0.1"
	// Buses tell each other where they saw a third. Links between them use an address on which no bus
	// listens, so that none finds a way around a cut.
	routeLoopback = "127.0.0.2"
)

// Options describe a cluster.
type Options struct {
	// Program is the rejeu binary, by default the one that is running.
	Program string
	// Directory gets a folder for each process.
	Directory string
	// Buses is 1 or 3. With none, the cluster is one process with every role, whose bus also listens.
	Buses, Nodes, Hubs int
	// Closed keeps that one process's bus from listening, as in a plain "rejeu serve".
	Closed bool
	// Database is a postgres:// URL. Without one, the hubs share a SQLite file, as only one machine can.
	Database string
	// FirstHub is where the first hub listens. The others, and by default that one, pick a port.
	FirstHub string
	// Flags go to every node and hub.
	Flags []string
	// Cuttable puts a link that can be cut between each node or hub and the buses, and between any two buses.
	Cuttable bool
	// Pinned holds each node to one processor, a different one as far as the machine has them.
	Pinned bool
	// Log gets the log of every process, each line led by its name.
	Log io.Writer
}

// Cluster is a set of running processes. They listen on the loopback address alone.
type Cluster struct {
	Buses, Nodes, Hubs []*Process
	// BusURLs and Secret lead to the bus, and Database to the hubs' SQL.
	BusURLs, Secret, Database string

	options      Options
	program      string
	busAddresses []string
	// routes has the link by which one bus calls another.
	routes map[[2]*Process]*Link
}

// Start returns once every process listens. After an error, nothing is left running.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(options.Directory, 0o700); err != nil {
		return nil, err
	}
	options.Log = &lineWriter{to: options.Log}
	c := &Cluster{
		options: options, program: cmp.Or(options.Program, program), Secret: rand.Text(),
		Database: cmp.Or(options.Database, filepath.Join(options.Directory, "rejeu.db")),
	}
	if err := c.plan(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	// The first hub goes alone, to create the streams and the schema.
	for _, wave := range [][]*Process{c.Buses, c.Hubs[:1], slices.Concat(c.Nodes, c.Hubs[1:])} {
		group, ctx := errgroup.WithContext(ctx)
		for _, process := range wave {
			group.Go(func() error { return process.Start(ctx) })
		}
		if err := group.Wait(); err != nil {
			return nil, errors.Join(err, c.Close())
		}
	}
	return c, nil
}

func (c *Cluster) plan(ctx context.Context) error {
	buses := max(c.options.Buses, 1)
	addresses, err := freeAddresses(ctx, 2*buses+c.options.Hubs)
	if err != nil {
		return err
	}
	routes, hubs := addresses[buses:2*buses], addresses[2*buses:]
	hubs[0] = cmp.Or(c.options.FirstHub, hubs[0])
	c.busAddresses, c.BusURLs = addresses[:buses], natsURLs(addresses[:buses])
	if c.options.Buses == 0 {
		whole := c.process("all", 0, hubs[0], c.options.Flags)
		c.Hubs = []*Process{whole}
		if !c.options.Closed {
			whole.arguments = append(whole.arguments, "--bus-addr", c.busAddresses[0])
		}
		return nil
	}
	for i := range buses {
		process := c.process("bus", i, loopback+":0", []string{"--bus-addr", c.busAddresses[i]})
		process.arguments = append(process.arguments, "--bus-name", process.Name)
		c.Buses = append(c.Buses, process)
	}
	if buses > 1 {
		if err := c.route(ctx, routes); err != nil {
			return err
		}
	}
	for i := range c.options.Nodes {
		c.Nodes = append(c.Nodes, c.process("node", i, loopback+":0", c.options.Flags))
		if c.options.Pinned {
			c.Nodes[i].processor = &i
		}
	}
	for i, address := range hubs {
		c.Hubs = append(c.Hubs, c.process("hub", i, address, c.options.Flags))
	}
	return c.connect(ctx)
}

func (c *Cluster) connect(ctx context.Context) (err error) {
	for _, process := range slices.Concat(c.Nodes, c.Hubs) {
		addresses := c.busAddresses
		if c.options.Cuttable {
			if process.Link, err = newLink(ctx, loopback, addresses); err != nil {
				return err
			}
			addresses = process.Link.addresses()
		}
		process.arguments = append(process.arguments, "--nats", natsURLs(addresses))
	}
	return nil
}

func (c *Cluster) process(role string, index int, address string, flags []string) *Process {
	name := fmt.Sprintf("%s%d", role, index+1)
	return &Process{
		Name: name, Folder: filepath.Join(c.options.Directory, name), program: c.program, log: c.options.Log,
		arguments: append([]string{"serve", "--role", role, "--addr", address, "--data", filepath.Join(c.options.Directory, name)}, flags...),
		// Unlike arguments, these cannot be read by the machine's other users.
		environment: []string{"REJEU_BUS_SECRET=" + c.Secret, "REJEU_DATABASE=" + c.Database},
	}
}

// Stop ends the cluster kindly: the nodes save their matches before the buses go.
func (c *Cluster) Stop() (err error) {
	for _, wave := range [][]*Process{c.Hubs, c.Nodes, c.Buses} {
		var group errgroup.Group
		for _, process := range wave {
			group.Go(process.Stop)
		}
		err = errors.Join(err, group.Wait())
	}
	return errors.Join(err, c.Close())
}

// Close kills whatever still runs.
func (c *Cluster) Close() (err error) {
	for _, process := range slices.Concat(c.Hubs, c.Nodes, c.Buses) {
		process.Kill()
		if process.Link != nil {
			err = errors.Join(err, process.Link.close())
		}
	}
	for _, link := range c.routes {
		err = errors.Join(err, link.close())
	}
	return err
}

func natsURLs(addresses []string) string { return "nats://" + strings.Join(addresses, ",nats://") }

// freeAddresses draws ports from under the range that the system hands out, so that no outgoing
// connection takes one while its process is down.
func freeAddresses(ctx context.Context, count int) ([]string, error) {
	const lowest, span, attempts = 20000, 12000, 1000
	var addresses []string
	var err error
	for range attempts {
		address := fmt.Sprintf("%s:%d", loopback, lowest+mathrand.N(span))
		var listener net.Listener
		if listener, err = new(net.ListenConfig).Listen(ctx, "tcp", address); err != nil {
			continue
		}
		if listener.Close() == nil && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
		if len(addresses) == count {
			return addresses, nil
		}
	}
	return nil, fmt.Errorf("no free port: %w", err)
}
