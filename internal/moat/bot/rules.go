package bot

import (
	"cmp"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// rules is the part of a match's tuning that a bot reasons with.
type rules struct {
	cost                  [rts.MaxKinds]rts.Stock
	footprint, population [rts.MaxKinds]int
	allowed               [rts.MaxKinds]bool

	price, health, reach [roles]int
	// damage is by striker and target, in hundredths of HP a second, with an allowance for reach and splash.
	damage [roles][roles]int
	// exposedDamage is an archer's to a warrior who is exposed.
	exposedDamage int

	maxSlope, footprintSlope, digDepth, raiseHeight, raiseStone, queueLength int
	// farmYield is in hundredths of food a second.
	farmYield int
	// energyBonus is the race's, in percent of a plain payout.
	energyBonus                  int
	repair, floods, wadersFalter bool
	// monumentWork is the time that a usual crew takes to build one.
	monumentWork, monumentHold game.Tick
}

func readRules(tuning rts.Tuning, race rts.Race) rules {
	r := rules{
		maxSlope:       tuning["ground.max_slope"].Whole(),
		footprintSlope: tuning["economy.footprint_slope"].Whole(),
		digDepth:       tuning["ground.dig_depth"].Whole(),
		raiseHeight:    tuning["ground.raise_height"].Whole(),
		raiseStone:     tuning["ground.raise_stone"].Whole(),
		queueLength:    tuning["economy.queue"].Whole(),
		farmYield:      100 * int(tuning["farm.payout"]) / max(int(tuning["economy.pay_period"]), 1),
		energyBonus:    int(tuning[race.String()+".energy"]) / 10,
		repair:         tuning["repair.enabled"] != 0,
		floods:         tuning["flood.cells"] > 0 && tuning["ground.raise_height"] > 0,
		wadersFalter:   cmp.Or(tuning["combat.wader_deals"], 1000) < 1000,
		monumentWork:   game.Tick(tuning["monument.time"].Whole()/crewFor(rts.Monument)) * second,
		monumentHold:   game.Tick(tuning["monument.hold_time"].Whole()) * second,
	}
	for _, kind := range rts.Kinds() {
		r.cost[kind], r.footprint[kind] = tuning.Cost(kind), tuning[kind.String()+".footprint"].Whole()
		r.allowed[kind], r.population[kind] = tuning.Allows(kind), tuning[kind.String()+".population"].Whole()
		if kind.IsUnit() {
			r.population[kind] = max(r.population[kind], 1)
		}
	}
	for i := range roles {
		r.readRole(i, tuning)
	}
	return r
}

func (r *rules) readRole(i role, tuning rts.Tuning) {
	kind := roleKinds[i]
	row := func(name string) rts.Decimal { return tuning[kind.String()+"."+name] }
	cost := r.cost[kind]
	r.price[i], r.health[i], r.reach[i] = max(cost.Wood+cost.Stone+cost.Energy+cost.Food, 1), row("hp").Whole(), row("range").Whole()
	// Each cell of reach lets a few more strike at once.
	plain := 10 * int(row("damage")) / max(int(row("reload")), 1) * (9 + r.reach[i])
	times := func(factor string) int { return int(int64(plain) * int64(cmp.Or(row(factor), 1000)) / 1000) }
	r.damage[i][tower] = times("against_buildings")
	if kind.Weapon() == rts.StoneWeapon {
		// A stone hurts about two units.
		plain *= 2
	}
	r.damage[i][warrior] = times("against_melee")
	r.damage[i][archer], r.damage[i][catapult], r.damage[i][labourer] = plain, plain, plain
	if i == archer {
		r.exposedDamage = times("against_exposed")
	}
}
