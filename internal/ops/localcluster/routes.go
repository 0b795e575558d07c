package localcluster

import (
	"context"
	"slices"
	"strings"
)

// route tells each bus where the others listen for it.
func (c *Cluster) route(ctx context.Context, addresses []string) error {
	c.routes = map[[2]*Process]*Link{}
	for i, caller := range c.Buses {
		peers := slices.Clone(addresses)
		for j, called := range c.Buses {
			if i == j || !c.options.Cuttable {
				continue
			}
			link, err := newLink(ctx, routeLoopback, addresses[j:j+1])
			if err != nil {
				return err
			}
			c.routes[[2]*Process{caller, called}], peers[j] = link, link.addresses()[0]
		}
		caller.arguments = append(caller.arguments, "--bus-cluster", addresses[i], "--bus-peers", strings.Join(peers, ","))
	}
	return nil
}

// Separate holds all that passes between a bus and some others, until mend is called.
func (c *Cluster) Separate(bus *Process, others []*Process) (mend func()) {
	var mends []func()
	for _, other := range others {
		mends = append(mends, c.routes[[2]*Process{bus, other}].Cut(true), c.routes[[2]*Process{other, bus}].Cut(true))
	}
	return func() {
		for _, mendOne := range mends {
			mendOne()
		}
	}
}
