package clusterbench

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

const (
	// keptPrefix begins the id of a match whose journal stays whole, to be read afterwards.
	keptPrefix  = "kept-"
	mapSize     = 48
	orderPeriod = 200 * time.Millisecond
)

// format is a kind of match that the campaign plays.
type format int

const (
	// A ranked match pauses when a socket drops, so only its journal tells a refused order from a lost one.
	rankedMatch format = iota
	// A trimmed match never pauses, and its journal is trimmed and freed as any other: every
	// acknowledged order must be in its replay.
	trimmedMatch
	liveDraft
	// An untimed draft has no clock, so it rests once its players leave.
	untimedDraft
)

func (f format) isDraft() bool { return f == liveDraft || f == untimedDraft }

// playedMatch is one match of the campaign and its two players.
type playedMatch struct {
	id        string
	format    format
	witnesses [2]*witness
}

func (r *testbed) newMatch(ctx context.Context, kind format, pair [2]person, seed uint64) (*playedMatch, error) {
	b := &playedMatch{id: keptPrefix + store.NewID(), format: kind}
	spec := hub.Spec{Game: rts.Rules{}.Name(), Seats: seatsOf(pair), Policy: table.PauseAndVote, Speed: 2}
	var err error
	switch kind {
	case trimmedMatch:
		b.id, spec.Policy = store.NewID(), table.PlayOn
		fallthrough
	case rankedMatch:
		spec.Setup, err = moatSetup(seed, mapSize, 2)
	case liveDraft, untimedDraft:
		setup := echelonbench.Setup(generate.Default(), seed)
		setup.Live, setup.Sides = true, []string{setup.Pack.Teams[0].ID, setup.Pack.Teams[1].ID}
		spec.Game, spec.Policy, spec.TurnClock = draft.Rules{}.Name(), table.PlayOn, 2*time.Second
		if kind == untimedDraft {
			b.id, spec.TurnClock = store.NewID(), 0
		}
		spec.Setup, err = json.Marshal(setup)
	}
	if err != nil {
		return nil, err
	}
	spec.ID = b.id
	for side, player := range pair {
		w := &witness{side: game.Side(side), invent: inventMoves()}
		if kind.isDraft() {
			w.invent = inventQueue
		}
		w.Address = func() string { return r.Hubs[rand.N(len(r.Hubs))].URL() + "/api/matches/" + b.id + "/socket" }
		w.Dial, w.Receive, w.Compact = probe.Bearer(player.token), w.receive, true
		b.witnesses[side] = w
	}
	return b, r.createWhenPossible(ctx, spec, !kind.isDraft())
}

func (r *testbed) createWhenPossible(ctx context.Context, spec hub.Spec, rated bool) (err error) {
	if stuck := await(ctx, "a match to be created", func() bool {
		err = r.db.Tx(ctx, func(tx *store.Tx) error {
			if _, err := r.hub.Create(ctx, tx, spec); err != nil || !rated {
				return err
			}
			return rating.Stake(ctx, tx, spec.ID, rating.Modes[0], [2][]account.ID{{spec.Seats[0].Account}, {spec.Seats[1].Account}})
		})
		return err == nil
	}); stuck != nil {
		return fmt.Errorf("%w: %w", stuck, err)
	}
	return nil
}

// play gives orders until the match's time is up or finish closes, then resigns and waits for the result.
func (b *playedMatch) play(ctx context.Context, length time.Duration, finish <-chan struct{}) error {
	playing, stop := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer stop()
	var clients errgroup.Group
	for _, w := range b.witnesses {
		helpers.Go(func() { w.giveOrders(playing, orderPeriod) })
		clients.Go(func() error {
			_, err := w.Run(playing)
			return err
		})
	}
	helpers.Go(func() {
		select {
		case <-time.After(length):
		case <-finish:
		case <-playing.Done():
		}
		for _, w := range b.witnesses {
			w.expectEnd()
		}
		// A resignation is a request, not an order: one that a fault swallows must be made again.
		for clock.Sleep(playing, orderPeriod*3) == nil {
			b.witnesses[0].Send(protocol.Request{Type: protocol.Resign})
			if b.format == liveDraft {
				b.witnesses[1].Send(protocol.Request{Type: protocol.Resign})
			}
		}
	})
	return clients.Wait()
}

func moatSetup(seed uint64, size, sides int) ([]byte, error) {
	tuning, err := rts.ShippedTuning("standard")
	if err != nil {
		return nil, err
	}
	setup := rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(seed), Size: size, Tile: int(seed % rts.Tiles), Tuning: tuning}
	for side := range sides {
		setup.Sides = append(setup.Sides, rts.Party{Team: side})
	}
	return json.Marshal(setup)
}

// inventMoves sends each worker in turn to a cell that spells the order's number.
func inventMoves() func(probe.Message, int) json.RawMessage {
	var workers []rts.Handle
	return func(opening probe.Message, number int) json.RawMessage {
		if workers == nil {
			view := must.Get(new(rts.CompactReader).Read(opening.Tick, opening.Full, opening.Compact))
			for _, entity := range view.Entities {
				if entity.Kind == rts.Worker && entity.Side == view.Opening.Side {
					workers = append(workers, entity.ID)
				}
			}
		}
		return fmt.Appendf(nil, `{"do":"move","units":[%d],"to":%s}`, workers[number%len(workers)], mustJSON(rts.Cell{X: number % mapSize, Y: number / mapSize % mapSize}))
	}
}

func inventQueue(_ probe.Message, number int) json.RawMessage {
	const riders = 100
	return fmt.Appendf(nil, `{"do":"queue","riders":[%d,%d]}`, number%riders, riders+number/riders)
}
