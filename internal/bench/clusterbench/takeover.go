package clusterbench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

// Takeover times the moves of mid-game matches between two nodes, on three buses.
type Takeover struct {
	Setting
	Matches, Minute int
}

// TakeoverResult has the worst that any player saw.
type TakeoverResult struct {
	Matches  int `json:"matches"`
	Entities int `json:"entities_a_match"`
	// ResumeMs runs from the kill of the node that holds every match until the last one moves again.
	ResumeMs float64 `json:"resume_ms"`
	// DrainStallMs is the longest wait for a tick during a drain, beyond the usual interval.
	DrainStallMs float64 `json:"drain_stall_ms"`
	DrainMs      float64 `json:"drain_ms"`
	// ElectionMs is the same wait when a leading bus is killed, and ElectionMoves how many matches changed node.
	ElectionMs    float64 `json:"election_stall_ms"`
	ElectionMoves int     `json:"election_moves"`
}

// Err fails if an election moved a match. Times depend on the machine, and are only reported.
func (result *TakeoverResult) Err() error {
	if result.ElectionMoves > 0 {
		return fmt.Errorf("%d matches changed node during an election", result.ElectionMoves)
	}
	return nil
}

// Run kills a node, drains the other, then kills a bus.
func (t Takeover) Run(ctx context.Context) (result *TakeoverResult, err error) {
	t.say("preparing mid-game positions")
	positions, err := midGames(ctx, t.Matches, t.Minute)
	if err != nil {
		return nil, err
	}
	r, err := newTestbed(ctx, t.Setting, localcluster.Options{Buses: 3, Nodes: 2, Hubs: 1})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	first, second := r.Nodes[0], r.Nodes[1]
	if err := second.Stop(); err != nil {
		return nil, err
	}
	c, err := r.gather(ctx, t.Matches, positions)
	if err != nil {
		return nil, err
	}
	defer c.disperse()
	result = &TakeoverResult{Matches: len(c.matches), Entities: c.entities}

	// This is long enough for each match to be somewhere between two snapshots.
	const warmUp = 25 * time.Second
	t.say("playing for %v, then killing the node", warmUp)
	if err := errors.Join(second.Start(ctx), clock.Sleep(ctx, warmUp)); err != nil {
		return nil, err
	}
	killed, err := c.endure(ctx, func() error { first.Kill(); return nil })
	if err != nil {
		return nil, err
	}
	result.ResumeMs = milliseconds(killed.resume)

	t.say("draining the other node")
	if err := errors.Join(first.Start(ctx), clock.Sleep(ctx, time.Second)); err != nil {
		return nil, err
	}
	drained, err := c.endure(ctx, second.Stop)
	if err != nil {
		return nil, err
	}
	result.DrainStallMs, result.DrainMs = milliseconds(drained.stall), milliseconds(drained.resume)

	t.say("killing a leading bus")
	if err := errors.Join(second.Start(ctx), clock.Sleep(ctx, 2*time.Second)); err != nil {
		return nil, err
	}
	return result, r.killLeader(ctx, c, result)
}

func (r *testbed) killLeader(ctx context.Context, c *crowd, result *TakeoverResult) error {
	leader, err := r.leadingBus(ctx, c.matches[0])
	if err != nil {
		return err
	}
	before, err := r.owners(ctx, c.matches)
	if err != nil {
		return err
	}
	// The mark lets a match run on for a second, which must not pass for its return.
	election, err := c.endure(ctx, func() error { leader.Kill(); return clock.Sleep(ctx, 2*time.Second) })
	if err != nil {
		return err
	}
	after, err := r.owners(ctx, c.matches)
	for i := range after {
		if after[i] != before[i] {
			result.ElectionMoves++
		}
	}
	result.ElectionMs = milliseconds(election.stall)
	return err
}

func (r *testbed) owners(ctx context.Context, matches []string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	owners := make([]string, len(matches))
	for i, id := range matches {
		last, err := r.journals.Of(id).Last(ctx)
		if err != nil {
			return nil, err
		}
		owners[i] = last.Owner
	}
	return owners, nil
}

// ordeal is the worst of a crowd: the longest stall, and the time until the last full view was followed by a tick.
type ordeal struct{ stall, resume time.Duration }

func (c *crowd) endure(ctx context.Context, harm func() error) (worst ordeal, err error) {
	const interval, inFlight = 100 * time.Millisecond, 300 * time.Millisecond
	if err := c.awaitPlay(ctx, time.Now()); err != nil {
		return worst, err
	}
	c.take()
	began := time.Now()
	if err := errors.Join(harm(), c.awaitPlay(ctx, time.Now().Add(inFlight))); err != nil {
		return worst, err
	}
	for _, t := range c.take() {
		worst = ordeal{stall: max(worst.stall, t.longestStall-interval), resume: max(worst.resume, t.resumed.Sub(began))}
	}
	return worst, nil
}
