package clusterbench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

// fault does some harm, and has mended it when it returns.
type fault struct {
	name    string
	inflict func(c *failoverRun, ctx context.Context) error
}

// The first round keeps this order, so that even a short run kills a node and deposes another.
var faults = []fault{
	{"kill a node", (*failoverRun).killNode},
	{"freeze a node", onNode((*failoverRun).freeze)},
	{"kill a hub", onHub((*failoverRun).kill)},
	{"cut a node's link", onNode((*failoverRun).cut)},
	{"kill a leading bus", onBus(spoilBus(nil))},
	{"drain a node", onNode((*failoverRun).drain)},
	{"cut a hub's link", onHub((*failoverRun).cut)},
	{"cut the players' sockets", (*failoverRun).cutSockets},
	{"freeze a leading bus", onBus((*failoverRun).freeze)},
	{"kill a node and a hub", (*failoverRun).killNodeAndHub},
	{"damage a leading bus's files", onBus(spoilBus([]spoiler{flipBit, zeroSector}))},
	{"cut a leading bus's links to others", onBus((*failoverRun).separate)},
	{"truncate a leading bus's files", onBus(spoilBus([]spoiler{truncate}))},
	{"delete a leading bus's files", onBus(spoilBus([]spoiler{deleteFile, deleteBus, deleteBusAndReceipts}))},
}

func (c *failoverRun) inflict(ctx context.Context, count int) error {
	if err := c.awaitPlay(ctx); err != nil {
		return err
	}
	deck := slices.Clone(faults)
	for number := range count {
		if number > 0 && number%len(deck) == 0 {
			c.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		}
		drawn := deck[number%len(deck)]
		c.say("%s fault %d of %d: %s", time.Now().Format(time.TimeOnly), number+1, count, drawn.name)
		err := drawn.inflict(c, ctx)
		if err == nil {
			err = c.awaitPlay(ctx)
		}
		if err != nil {
			return fmt.Errorf("after fault %d (%s): %w", number+1, drawn.name, err)
		}
		c.result.Faults++
		c.result.Kinds[drawn.name]++
	}
	return nil
}

type harm func(c *failoverRun, ctx context.Context, target *localcluster.Process) error

func onNode(do harm) func(*failoverRun, context.Context) error {
	return func(c *failoverRun, ctx context.Context) error {
		node, err := c.busiestNode(ctx)
		if err != nil {
			return err
		}
		return do(c, ctx, node)
	}
}

func onHub(do harm) func(*failoverRun, context.Context) error {
	return func(c *failoverRun, ctx context.Context) error { return do(c, ctx, c.Hubs[c.random.IntN(len(c.Hubs))]) }
}

func onBus(do harm) func(*failoverRun, context.Context) error {
	return func(c *failoverRun, ctx context.Context) error {
		leader, err := c.leadingBus(ctx, c.playing()[c.random.IntN(len(tables))].id)
		if err != nil {
			return err
		}
		return do(c, ctx, leader)
	}
}

// while is long enough for the others to give up on a process, though not always for its own
// connection to time out.
func (c *failoverRun) while() time.Duration {
	const shortest, spread = 1800 * time.Millisecond, 2 * time.Second
	return shortest + time.Duration(c.random.Int64N(int64(spread)))
}

func (c *failoverRun) kill(ctx context.Context, target *localcluster.Process) error {
	target.Kill()
	if err := clock.Sleep(ctx, c.while()/2); err != nil {
		return err
	}
	return target.Start(ctx)
}

func (*failoverRun) drain(ctx context.Context, target *localcluster.Process) error {
	if err := target.Stop(); err != nil {
		return err
	}
	return target.Start(ctx)
}

func (c *failoverRun) freeze(ctx context.Context, target *localcluster.Process) error {
	if err := target.Freeze(); err != nil {
		return err
	}
	return errors.Join(clock.Sleep(ctx, c.while()), target.Wake())
}

func (c *failoverRun) cut(ctx context.Context, target *localcluster.Process) error {
	defer target.Link.Cut(c.random.IntN(2) == 0)()
	return clock.Sleep(ctx, c.while())
}

// separate cuts a bus off from one of the others, or from both, at times for long enough to depose it.
func (c *failoverRun) separate(ctx context.Context, target *localcluster.Process) error {
	others := slices.DeleteFunc(slices.Clone(c.Buses), func(other *localcluster.Process) bool { return other == target })
	if c.random.IntN(3) == 0 {
		others = []*localcluster.Process{others[c.random.IntN(len(others))]}
	}
	mend := c.Separate(target, others)
	err := clock.Sleep(ctx, c.while()*time.Duration(1+c.random.IntN(3)))
	mend()
	return errors.Join(err, c.awaitBuses(ctx))
}

// spoilBus kills a bus and starts it again. Given spoilers, it also harms some of its files: while it
// runs, after the kill, or after an orderly stop.
func spoilBus(spoilers []spoiler) harm {
	return func(c *failoverRun, ctx context.Context, target *localcluster.Process) (err error) {
		spoil := func() (err error) {
			const mostFiles = 4
			for range 1 + c.random.IntN(mostFiles) {
				done, failure := spoilers[c.random.IntN(len(spoilers))].apply(c.random, target.Folder, target.Folder)
				c.say("  %s", done)
				err = errors.Join(err, failure)
			}
			return err
		}
		switch moment := c.random.IntN(3); {
		case spoilers == nil:
			err = c.kill(ctx, target)
			return errors.Join(err, c.awaitBuses(ctx))
		case moment == 0:
			c.say("  while it runs")
			err = errors.Join(spoil(), clock.Sleep(ctx, c.while()))
			target.Kill()
		case moment == 1:
			target.Kill()
			err = spoil()
		default:
			c.say("  after an orderly stop")
			err = errors.Join(target.Stop(), spoil())
		}
		return errors.Join(err, target.Start(ctx), c.awaitBuses(ctx))
	}
}

// awaitBuses waits until there are three whole copies again. Each fault is one that a cluster should survive alone.
func (c *failoverRun) awaitBuses(ctx context.Context) error {
	return await(ctx, "every bus to be healthy", func() bool {
		return !slices.ContainsFunc(c.Buses, func(bus *localcluster.Process) bool { return !bus.Healthy(ctx) })
	})
}

func (c *failoverRun) cutSockets(context.Context) error {
	for _, b := range c.playing() {
		b.witnesses[c.random.IntN(len(b.witnesses))].Cut()
	}
	return nil
}

func (c *failoverRun) killNode(ctx context.Context) error {
	node, err := c.busiestNode(ctx)
	if err != nil {
		return err
	}
	victims, killed := c.playing(), time.Now()
	node.Kill()
	// Acknowledgements that were already on their way prove nothing.
	if err := errors.Join(clock.Sleep(ctx, orderPeriod), c.awaitPlay(ctx), clock.Sleep(ctx, orderPeriod)); err != nil {
		return err
	}
	for _, b := range victims {
		for _, w := range b.witnesses {
			c.result.ResumeMs = max(c.result.ResumeMs, milliseconds(w.stallAfter(killed)))
		}
	}
	return node.Start(ctx)
}

func (c *failoverRun) killNodeAndHub(ctx context.Context) error {
	node, err := c.busiestNode(ctx)
	if err != nil {
		return err
	}
	node.Kill()
	if err := onHub((*failoverRun).kill)(c, ctx); err != nil {
		return err
	}
	return node.Start(ctx)
}
