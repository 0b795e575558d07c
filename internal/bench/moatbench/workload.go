// Package moatbench measures Moat's simulation: ticks, vision, routes and snapshots.
package moatbench

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

// lastingHP is HP that outlasts any run, so that the number of units stays as stated.
const lastingHP rts.Decimal = 30_000_000

// workload is a match and the orders that keep it busy.
type workload struct {
	name  string
	ticks int
	setup rts.Setup
	// script makes a new source of orders, which is asked before every step.
	script func(match *rts.Match) func() []command
}

type command struct {
	side  game.Side
	order rts.Order
}

func newSetup(tuningName string, sides ...rts.Party) rts.Setup {
	tuning := must.Get(rts.ShippedTuning(tuningName))
	return rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(1), Size: rts.DefaultSize, Sides: sides, Tuning: tuning}
}

// unitsOf lists the handles of a side's units of some kinds.
func unitsOf(match *rts.Match, side game.Side, wanted func(rts.Kind) bool) (handles []rts.Handle) {
	for _, member := range match.Census().Entities {
		if member.Side == side && wanted(member.Kind) {
			handles = append(handles, member.Handles[side])
		}
	}
	return handles
}

// stroll is 200 units of four sides, mingled on level ground. If they walk, each is sent somewhere
// far every 20 s.
func stroll(name string, walking bool) workload {
	const units, period = 200, 200
	setup := newSetup("classic", rts.Party{Team: 0}, rts.Party{Team: 1}, rts.Party{Team: 2}, rts.Party{Team: 3})
	setup.Scene = new(rts.Scene)
	for i := range units {
		at := rts.Cell{X: 10 + i%15*19, Y: 10 + i/15*19}
		setup.Scene.Pieces = append(setup.Scene.Pieces, rts.Piece{Side: game.Side(i % 4), Kind: rts.Worker + rts.Kind(i%3), At: at, HP: lastingHP})
	}
	return workload{name, 2000, setup, func(match *rts.Match) func() []command {
		members, dice := match.Census().Entities, random.New(setup.Seed, "stroll")
		return func() (orders []command) {
			for i := 0; walking && match.Tick()%period == 0 && i < units; i++ {
				m, to := members[i], anywhere(dice)
				to.X = (m.X.Whole() + rts.DefaultSize/2*int(1+match.Tick()/period)) % rts.DefaultSize
				orders = append(orders, command{m.Side, rts.Order{Do: rts.Move, Units: m.Handles[m.Side:][:1], To: &to}})
			}
			return orders
		}
	}}
}

func anywhere(dice *random.Stream) rts.Cell {
	return rts.Cell{X: dice.Below(rts.DefaultSize), Y: dice.Below(rts.DefaultSize)}
}
