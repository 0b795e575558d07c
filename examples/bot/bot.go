package main

import (
	"math/rand/v2"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

type bot struct {
	nextThought game.Tick
	chance      *rand.Rand
}

func (b *bot) think(turn *client.Turn) (orders []rts.Order) {
	// It thinks once a second, and waits to see its last orders so as to repeat none.
	if turn.Tick < b.nextThought || turn.Pending {
		return nil
	}
	if b.chance == nil {
		b.chance = rand.New(rand.NewPCG(uint64(turn.Chance), 0))
	}
	b.nextThought = turn.Tick + 10

	mine, idle := map[rts.Kind][]rts.Handle{}, map[rts.Kind][]rts.Handle{}
	goal := rts.Cell{X: b.chance.IntN(turn.Size), Y: b.chance.IntN(turn.Size)}
	for _, e := range turn.Entities {
		if e.Side == turn.Side {
			mine[e.Kind] = append(mine[e.Kind], e.ID)
			if len(e.Tasks)+len(e.Queue) == 0 && !e.Site {
				idle[e.Kind] = append(idle[e.Kind], e.ID)
			}
		} else if e.Kind.IsBuilding() && turn.Sides[e.Side].Team != turn.Sides[turn.Side].Team {
			goal = e.Cell()
		}
	}
	affords := func(kind rts.Kind) bool { return turn.Standings[turn.Side].Stock.Covers(turn.Tuning.Cost(kind)) }

	if forest := nearestForest(turn.Picture); forest != nil && len(idle[rts.Worker]) > 0 {
		orders = append(orders, rts.Order{Do: rts.Harvest, Units: idle[rts.Worker], To: forest})
	}
	wanted := rts.Farm
	if len(mine[rts.Barracks]) == 0 {
		wanted = rts.Barracks
	}
	if affords(wanted) && len(mine[rts.Farm]) < 5 && len(mine[rts.Worker]) > 0 {
		// A plot that will not do is refused, at no cost, and the next thought tries another.
		plot := turn.Home.Add(rts.Cell{X: b.chance.IntN(21) - 10, Y: b.chance.IntN(21) - 10})
		orders = append(orders, rts.Order{Do: rts.Build, Kind: wanted, Units: mine[rts.Worker][:1], To: &plot, Queue: true})
	}
	if affords(rts.Melee) && len(idle[rts.Barracks]) > 0 {
		orders = append(orders, rts.Order{Do: rts.Train, Kind: rts.Melee, Units: idle[rts.Barracks]})
	}
	if len(idle[rts.Melee]) >= 6 {
		orders = append(orders, rts.Order{Do: rts.AttackMove, Units: idle[rts.Melee], To: &goal})
	}
	return orders
}

func nearestForest(p *rts.Picture) (nearest *rts.Cell) {
	for i, ground := range p.Ground {
		cell := rts.Cell{X: i % p.Size, Y: i / p.Size}
		if ground.Cover == rts.Forest && (nearest == nil || cell.SquaredTo(p.Home) < nearest.SquaredTo(p.Home)) {
			nearest = new(cell)
		}
	}
	return nearest
}
