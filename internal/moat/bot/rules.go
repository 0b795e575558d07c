package bot

import (
	"cmp"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// rules is the part of a match's tuning that a bot reasons with.
type rules struct {
	cost      [rts.MaxKinds]rts.Stock
	footprint [rts.MaxKinds]int
	allowed   [rts.MaxKinds]bool
	// strength is what a kind weighs in a fight, at full health.
	strength [rts.MaxKinds]int

	maxSlope, footprintSlope, digDepth, queueLength int
	repair                                          bool
	// monumentWork is the time that a usual crew takes to build one.
	monumentWork, monumentHold game.Tick
}

func readRules(tuning rts.Tuning) rules {
	r := rules{
		maxSlope:       tuning["ground.max_slope"].Whole(),
		footprintSlope: tuning["economy.footprint_slope"].Whole(),
		digDepth:       tuning["ground.dig_depth"].Whole(),
		queueLength:    tuning["economy.queue"].Whole(),
		repair:         tuning["repair.enabled"] != 0,
		monumentWork:   game.Tick(tuning["monument.time"].Whole()/crewFor(rts.Monument)) * second,
		monumentHold:   game.Tick(tuning["monument.hold_time"].Whole()) * second,
	}
	for _, kind := range rts.Kinds() {
		row := func(name string) rts.Decimal { return tuning[kind.String()+"."+name] }
		r.cost[kind], r.footprint[kind] = tuning.Cost(kind), row("footprint").Whole()
		r.allowed[kind] = tuning.Allows(kind)
		if row("reload") > 0 {
			// Lanchester's square law; each cell of reach lets a few more strike at once.
			duel := int(int64(row("hp").Whole()) * int64(row("damage")) / int64(row("reload")))
			// About half of an army is warriors, and about half of those in a fight are exposed.
			plain := cmp.Or(int(row("against_melee")), 1000)
			duel = duel * (2000 + plain + cmp.Or(int(row("against_exposed")), plain)) / 4000
			r.strength[kind] = root(duel) * (9 + row("range").Whole()) / 10
		}
	}
	return r
}
