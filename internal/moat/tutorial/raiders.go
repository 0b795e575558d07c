package tutorial

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// RaidersName is the name under which a node seats Raiders.
const RaidersName = "raiders"

// Places of lessons/moat.toml and lessons/rampart.toml.
var (
	raidersCamp = rts.Cell{X: 20, Y: 12}
	raidTarget  = rts.Cell{X: 20, Y: 24}
)

// Raiders is the enemy of the lessons on earthworks. Its warriors stand still until one is hurt, and then charge.
// Those who have no camp to guard also charge once the pass is cut, into the moat.
// It keeps nothing but its picture, so it acts the same in a resumed match.
type Raiders struct {
	picture rts.Picture
}

// Think implements game.Bot.
func (r *Raiders) Think(view game.View) []game.Order {
	r.picture.Update(view.(*rts.View))
	camped := slices.ContainsFunc(r.picture.Entities, func(e rts.Entity) bool { return r.owns(e) && e.Kind.IsBuilding() })
	charging := r.isProvoked() || !camped && r.isCutOff()
	var orders []game.Order
	for _, raider := range r.picture.Entities {
		if !r.owns(raider) || !raider.Kind.IsUnit() {
			continue
		}
		units, idle := []rts.Handle{raider.ID}, len(raider.Tasks) == 0
		// Left to themselves, they would go for a digger who strays north.
		hold := rts.Order{Do: rts.Hold, Units: units, Queue: true}
		switch {
		case charging && (idle || raider.Tasks[0].Do != rts.AttackMove):
			orders = append(orders, rts.Order{Do: rts.AttackMove, Units: units, To: &raidTarget})
		case idle && !camped && raider.Sight < raidTarget.Y-raidersCamp.Y:
			// In a lesson saved by version 1.1, they see the whole pass only from nearer.
			orders = append(orders, rts.Order{Do: rts.Move, Units: units, To: &rts.Cell{X: raider.Cell().X, Y: raidersCamp.Y}}, hold)
		case idle:
			orders = append(orders, hold)
		}
	}
	return orders
}

func (r *Raiders) owns(e rts.Entity) bool { return e.Side == r.picture.Side }

func (r *Raiders) isProvoked() bool {
	return slices.ContainsFunc(r.picture.Entities, func(e rts.Entity) bool { return r.owns(e) && e.HP < e.MaxHP })
}

// isCutOff waits for the digging to stop, as a half-dug moat may open again.
func (r *Raiders) isCutOff() bool {
	digging := slices.ContainsFunc(r.picture.Entities, func(e rts.Entity) bool { return e.Doing == rts.Digging })
	return !digging && !canWalk(&r.picture, raidersCamp, raidTarget.Y)
}
