package tutorial

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// RaidersName is the name under which a node seats Raiders.
const RaidersName = "raiders"

const (
	// passWidth and raidTarget are of lessons/moat.toml.
	passWidth = 5
	moatDepth = 2
)

var raidTarget = rts.Cell{X: 20, Y: 24}

// Raiders is the enemy of the lesson on moats. It waits until the moat is dug, and then charges into it.
type Raiders struct {
	picture rts.Picture
	charged bool
}

// Think implements game.Bot.
func (r *Raiders) Think(view game.View) []game.Order {
	r.picture.Update(view.(*rts.View))
	if r.charged || !r.seesMoat() {
		return nil
	}
	r.charged = true
	charge := rts.Order{Do: rts.AttackMove, To: &raidTarget}
	for _, entity := range r.picture.Entities {
		if entity.Side == r.picture.Side {
			charge.Units = append(charge.Units, entity.ID)
		}
	}
	if len(charge.Units) == 0 {
		return nil
	}
	return []game.Order{charge}
}

func (r *Raiders) seesMoat() bool {
	deep := 0
	for _, ground := range r.picture.Ground {
		if ground.Original-ground.Altitude >= moatDepth {
			deep++
		}
	}
	return deep >= passWidth
}
