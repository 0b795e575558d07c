package moatbench

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// command gives one side's orders. An attacker sends its idle soldiers at the middle of the enemy.
func (f *fight) command(picture *rts.Picture, side game.Side) {
	var idle, enemies []*rts.Entity
	for i := range picture.Entities {
		if e := &picture.Entities[i]; e.Side != side {
			enemies = append(enemies, e)
		} else if e.Kind.IsUnit() && len(e.Tasks) == 0 {
			idle = append(idle, e)
		}
	}
	if len(idle) == 0 {
		return
	}
	members, defends := map[rts.Handle]rts.Member{}, side == f.layout.favourite && f.matchup.field != openField
	for _, member := range f.match.Census().Entities {
		members[member.ID] = member
	}
	give := func(order rts.Order, units ...*rts.Entity) {
		for _, e := range units {
			order.Units = append(order.Units, members[e.ID].Handles[side])
		}
		// An attack on a piece that is out of sight is refused, and tried again at the next look.
		_ = f.match.Apply(side, order)
	}
	switch {
	case len(f.sites) > 0 && !defends && picture.Tick == 0:
		for i, site := range f.sites {
			give(rts.Order{Do: rts.Build, Kind: site.Kind, To: &site.At}, idle[i*len(idle)/len(f.sites):(i+1)*len(idle)/len(f.sites)]...)
		}
	case idle[0].Kind.Has(rts.Works):
		// Workers pick no target by themselves. They share out the sites, then each takes the nearest enemy.
		sites := slices.DeleteFunc(slices.Clone(enemies), func(e *rts.Entity) bool { return !e.Site })
		for i := 0; i < len(idle) && picture.Tick >= reactionTicks; i++ {
			prey := nearest(enemies, idle[i].Cell())
			if len(sites) > 0 {
				prey = sites[i%len(sites)]
			}
			give(rts.Order{Do: rts.Move, To: new(prey.Cell())}, idle[i])
			give(rts.Order{Do: rts.Attack, Target: members[prey.ID].Handles[side]}, idle[i])
		}
	case !defends:
		give(rts.Order{Do: rts.AttackMove, To: new(nearest(enemies, middleOf(enemies)).Cell())}, idle...)
	case f.layout.holding:
		give(rts.Order{Do: rts.Hold}, idle...)
	}
}

func middleOf(pieces []*rts.Entity) (sum rts.Cell) {
	for _, e := range pieces {
		sum = sum.Add(e.Cell())
	}
	return rts.Cell{X: sum.X / len(pieces), Y: sum.Y / len(pieces)}
}

func nearest(pieces []*rts.Entity, to rts.Cell) *rts.Entity {
	best := pieces[0]
	for _, e := range pieces {
		if e.Cell().SquaredTo(to) < best.Cell().SquaredTo(to) {
			best = e
		}
	}
	return best
}
