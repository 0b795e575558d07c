package scenario

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// Run is a scenario being played.
type Run struct {
	Match *rts.Match
	// input takes the orders and the steps: the match itself, or a recorder of it.
	input    game.Match
	scenario *Scenario
	// pending is the orders not yet applied.
	pending []scripted
	refused []Refusal
	// watcher hears of the queued orders that are refused at their turn. It is nil if none is queued.
	watcher  game.Watcher
	stepTime time.Duration
}

// Start makes the match at tick 0.
func (s *Scenario) Start() (*Run, error) {
	match, err := rts.New(s.Setup)
	if err != nil {
		return nil, err
	}
	run := &Run{Match: match, input: match, scenario: s, pending: s.orders, refused: []Refusal{}}
	if slices.ContainsFunc(s.orders, func(o scripted) bool { return o.order.Queue }) {
		run.watcher = match.Watch(game.Everyone)
		run.watcher.Next()
	}
	return run, nil
}

// Run plays the scenario to its last tick, or to the end of the match.
func (s *Scenario) Run(ctx context.Context) (*Result, error) {
	run, err := s.Start()
	if err != nil {
		return nil, err
	}
	return run.finish(ctx)
}

func (r *Run) finish(ctx context.Context) (*Result, error) {
	for !r.Over() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.Step()
	}
	return r.Result(), nil
}

// Over reports whether there is nothing left to play.
func (r *Run) Over() bool { return r.Match.Tick() >= r.scenario.Ticks || r.Match.Outcome() != nil }

// Step applies the orders that are due, and advances one tick.
func (r *Run) Step() {
	var members []rts.Member
	for ; len(r.pending) > 0 && r.pending[0].tick+game.OrderDelay <= r.Match.Tick()+1; r.pending = r.pending[1:] {
		if members == nil {
			members = r.Match.Census().Entities
		}
		r.apply(r.pending[0], members)
	}
	start := time.Now()
	r.input.Step()
	r.stepTime += time.Since(start)
	if r.watcher == nil {
		return
	}
	for _, event := range r.watcher.Next().(*rts.View).Events {
		if event.Queued {
			r.refused = append(r.refused, Refusal{r.Match.Tick(), event.Code})
		}
	}
}

func (r *Run) apply(o scripted, members []rts.Member) {
	// An entity that is dead, or that the side has never seen, has no handle to be named by.
	handle := func(piece int) rts.Handle {
		at, alive := slices.BinarySearchFunc(members, rts.Handle(piece+1), func(m rts.Member, id rts.Handle) int {
			return cmp.Compare(m.ID, id)
		})
		if !alive {
			return 0
		}
		return members[at].Handles[o.side]
	}
	o.order.Target = handle(o.target)
	for _, piece := range o.units {
		o.order.Units = append(o.order.Units, handle(piece))
	}
	start := time.Now()
	err := r.input.Apply(o.side, o.order)
	r.stepTime += time.Since(start)
	if code, refused := errors.AsType[game.Refusal](err); refused {
		r.refused = append(r.refused, Refusal{o.tick, code})
	}
}
