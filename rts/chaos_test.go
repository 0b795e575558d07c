package rts

import (
	"flag"
	"maps"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

var seedFactor = flag.Int("more-seeds", 1, "multiplies the seeds of each property test")

// chaos is a small, crowded match in which every side gives orders at random, many of them wrong.
type chaos struct {
	*stage
	dice *random.Stream
	seed uint64
}

func newChaos(t testing.TB, seed uint64) *chaos {
	c := &chaos{newStage(t), random.New(game.NumberedSeed(seed), "chaos"), seed}
	c.setup.Seed, c.setup.Size = game.NumberedSeed(seed), 64
	c.setup.Sides = []Party{{Humans, 0}, {Elves, 1}, {Dwarves, 2}, {Demons, c.dice.Below(4)}}
	c.rich()
	maps.Copy(c.setup.Tuning, Tuning{
		"ground.dig_time": 300, "economy.harvest_time": 1000, "farm.time": 3000, "tower.time": 3000, "gate.time": 3000, "melee.time": 2000,
		"worker.time": 2000, "boots.time": 2000, "plating.time": 2000, "movement.search_budget": 1000 * thousand,
	})
	c.shape()
	for owner := range game.Side(4) {
		x, y := 4+int(owner)%2*44, 4+int(owner)/2*44
		c.put(owner, TownHall, x, y)
		c.put(owner, Barracks, x+5, y)
		c.put(owner, PowerPlant, x+9, y)
		c.patch(x+12, y+1, x+12, y+11, Patch{Dug: 2, Fluid: Fluid(owner % 3)})
		c.place(Piece{Side: owner, Kind: Gate, At: *at(x+11, y+5), HP: 40 * thousand})
		// A pond behind a dam, above the workers.
		c.patch(x-3, y+9, x+1, y+11, Patch{Altitude: new(14)})
		c.patch(x-2, y+10, x, y+10, Patch{Dug: 1, Fluid: Water + Fluid(owner/3), Source: true})
		c.patch(x-2, y+9, x, y+9, Patch{Altitude: new(13), Raised: 1, Builder: owner})
		c.block(owner, Worker, x, y+5, 8)
		c.block(owner, Melee, x+5, y+5, 5)
		c.block(owner, Ranged, x+5, y+7, 3)
		c.put(owner, Catapult, x+8, y+7)
	}
	return c
}

// sometimesUnexplored moves every other seed to a generated map, since a scene starts all explored.
func (c *chaos) sometimesUnexplored() {
	if c.seed%2 == 1 {
		c.setup.Scene = nil
	}
}

func (c *chaos) shape() {
	scatter := func(count, extent int, patch func() Patch) {
		for range count {
			x, y := c.dice.Below(64-extent), c.dice.Below(64-extent)
			c.patch(x, y, x+c.dice.Below(extent), y+c.dice.Below(extent), patch())
		}
	}
	scatter(25, 14, func() Patch { return Patch{Altitude: new(c.dice.Between(8, 12))} })
	scatter(12, 6, func() Patch { return Patch{Dug: c.dice.Between(1, 2)} })
	for i := range 12 {
		x, y := 5*i+2, c.dice.Between(18, 40)
		c.patch(x, y, x+1, y+1, Patch{Cover: Forest + Cover(i%2), Amount: 25})
		c.patch(x+3, y, x+3, y+4, Patch{Dug: 1})
		c.patch(x+3, y, x+3, y, Patch{Fluid: Water + Fluid(i%2), Source: i%3 > 0})
	}
}

// orderFor makes up an order from what a side knows.
func (c *chaos) orderFor(m *Match, by game.Side) Order {
	t := &m.teams[m.sides[by].team]
	order := Order{
		Do: Verb(c.dice.Between(int(Move), int(Pour))), Kind: Kind(c.dice.Below(int(m.values.edition.lastKind) + 1)),
		Target: Handle(c.dice.Below(len(t.named) + 1)), Fluid: Fluid(c.dice.Below(3)), Queue: c.dice.Below(3) == 0,
		To: at(c.dice.Between(-1, 64), c.dice.Between(-1, 64)),
	}
	for range c.dice.Between(1, 10) {
		order.Units = append(order.Units, Handle(c.dice.Below(len(t.named)+1)))
	}
	if unit := t.inSight(order.Units[0]); unit != nil && order.Do != Move && order.Do != AttackMove {
		order.To = new(unit.cell().Add(*at(c.dice.Between(-4, 4), c.dice.Between(-4, 4))))
	}
	switch order.Do {
	case Harvest:
		for i := range t.truth {
			if t.known(terrain.Index(i)).Cover.IsDeposit() && c.dice.Below(8) == 0 {
				order.To = at(i%64, i/64)
			}
		}
	case Build:
		if len(t.earthworks) > 0 && c.dice.Below(2) == 0 {
			order.Kind, order.To = Gate, new(m.board.Cell(t.earthworks[c.dice.Below(len(t.earthworks))]).Sub(*at(1, 1)))
		}
	case Rally:
		if c.dice.Below(2) == 0 {
			order.Do = Bombard
		}
	case Dig, Fill:
		order.Cells = line(order.To.X, order.To.Y, order.To.X+c.dice.Below(5), order.To.Y+c.dice.Below(2))
		if c.dice.Below(3) == 0 {
			order.Do = Raise
		}
	default:
	}
	return order
}

// give lets one side give an order to some matches that are in the same state.
func (c *chaos) give(matches ...*Match) {
	by := game.Side(c.dice.Below(4))
	order := c.orderFor(matches[0], by)
	for _, m := range matches {
		_ = m.Apply(by, order)
	}
}

func (c *chaos) play(ticks int) {
	for range ticks {
		c.give(c.m())
		c.run(1)
	}
}

func restored(t testing.TB, m *Match) *Match {
	t.Helper()
	twin, err := restore(m.setup, m.Snapshot())
	if err != nil {
		t.Fatalf("tick %d: %v", m.tick, err)
	}
	return twin
}

func eachSeed(t *testing.T, seeds uint64, check func(t *testing.T, c *chaos)) {
	for seed := range seeds * uint64(*seedFactor) {
		t.Run("", func(t *testing.T) { check(t, newChaos(t, seed)) })
	}
}
