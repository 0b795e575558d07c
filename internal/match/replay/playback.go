package replay

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/rejeu/rejeu/game"
)

// Playback plays a log again, and checks its hashes on the way.
type Playback struct {
	// Match stands just before the orders of its tick.
	Match game.Match
	// Log may be replaced by a longer one of the same match.
	Log Log

	rules game.Rules
	next  int
}

// Start gives a match as a snapshot has it, or at its start if that is nil.
func Start(rules game.Rules, setup, snapshot []byte) (game.Match, error) {
	if snapshot == nil {
		return rules.New(setup)
	}
	return rules.Restore(setup, snapshot)
}

// NewPlayback starts from a snapshot that an earlier playback took, or from the start if it is nil.
func NewPlayback(rules game.Rules, setup, snapshot []byte, log Log) (playback *Playback, err error) {
	defer catch(&err)
	match, err := Start(rules, setup, snapshot)
	if kind := kindOf(err); kind != nil {
		return nil, fmt.Errorf("%w: %w", kind, err)
	} else if err != nil {
		return nil, err
	}
	next := sort.Search(len(log.Orders), func(i int) bool { return log.Orders[i].Tick >= match.Tick() })
	return &Playback{Match: match, Log: log, rules: rules, next: next}, nil
}

// Advance plays up to a tick. It stops early, with the cause, when ctx ends; some orders of the
// present tick may then be applied.
func (p *Playback) Advance(ctx context.Context, to game.Tick) (err error) {
	defer catch(&err)
	for p.Match.Tick() < to {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if err := p.step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Finish plays to the last state of a replay, the orders of its last tick included, and checks it.
func (p *Playback) Finish(ctx context.Context, header Header) (err error) {
	defer catch(&err)
	if err := p.Advance(ctx, header.Ticks); err != nil {
		return err
	}
	if err := p.applyOrders(ctx); err != nil {
		return err
	}
	if hash := p.Match.Hash(); hash != header.Hash {
		return fmt.Errorf("%w at its last tick, %d: hash %s, recorded %s", ErrMismatch, header.Ticks, hash, header.Hash)
	}
	// The server can also stop a match for reasons of its own, which the rules know nothing of.
	played, stated := p.Match.Outcome(), header.Outcome
	if played != nil && (stated == nil || stated.Reason != played.Reason || !slices.Equal(stated.Winners, played.Winners)) {
		return fmt.Errorf("%w: it states another outcome than the one played", ErrMismatch)
	}
	return nil
}

// Past gives the log of what has been played so far, sharing no growing room with the whole.
func (p *Playback) Past() Log {
	hashes := min(int(p.Match.Tick()/game.HashPeriod), len(p.Log.Hashes))
	return Log{Orders: slices.Clip(p.Log.Orders[:p.next]), Hashes: slices.Clip(p.Log.Hashes[:hashes])}
}

func (p *Playback) step(ctx context.Context) error {
	if err := p.applyOrders(ctx); err != nil {
		return err
	}
	tick := p.Match.Tick() + 1
	p.Match.Step()
	if p.Match.Tick() != tick {
		return fmt.Errorf("%w: the match is over before tick %d", ErrMismatch, tick)
	}
	if recorded, ok := p.Log.HashAt(tick); ok {
		if hash := p.Match.Hash(); hash != recorded {
			return fmt.Errorf("%w at tick %d: hash %s, recorded %s", ErrMismatch, tick, hash, recorded)
		}
	}
	return nil
}

func (p *Playback) applyOrders(ctx context.Context) error {
	for tick := p.Match.Tick(); p.next < len(p.Log.Orders) && p.Log.Orders[p.next].Tick == tick; p.next++ {
		// One tick may hold minutes of orders.
		if err := context.Cause(ctx); err != nil {
			return err
		}
		stored := p.Log.Orders[p.next]
		order, err := p.rules.DecodeOrder(stored.Data)
		if err != nil || int(stored.Side) >= p.Match.Sides() {
			return fmt.Errorf("%w: an order of tick %d cannot be read", ErrCorrupt, tick)
		}
		if err := p.Match.Apply(stored.Side, order); err != nil {
			return fmt.Errorf("%w at tick %d: an order of side %d is refused: %w", ErrMismatch, tick, stored.Side, err)
		}
	}
	return nil
}

// Verify simulates a whole replay and gives its last state. It fails at the first mismatch.
func Verify(ctx context.Context, rules game.Rules, replay *Replay) (game.Match, error) {
	playback, err := NewPlayback(rules, replay.Setup, nil, replay.Log)
	if err != nil {
		return nil, fmt.Errorf("the replay's setup: %w", err)
	}
	if err := replay.CheckClaims(playback.Match); err != nil {
		return nil, err
	}
	if err := playback.Finish(ctx, replay.Header); err != nil {
		return nil, err
	}
	return playback.Match, nil
}

// catch keeps a file from a stranger from ending the program through a bug in the rules.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: the game crashed on it: %v", ErrCorrupt, cause)
	}
}
