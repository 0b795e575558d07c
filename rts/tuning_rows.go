package rts

// bindRows is the table of every number in the rules.
func bindRows(v *values) []*binding {
	b := new(binder)
	b.mapRows(v)
	b.startRows(v)
	b.groundRows(v)
	b.movementRows(v)
	b.economyRows(v)
	b.combatRows(v)
	b.raceRows(v)
	b.unitRows(v)
	b.buildingRows(v)
	b.researchRows(v)
	return b.rows
}

func (b *binder) mapRows(v *values) {
	m := &v.maps
	b.count(&m.MaxAltitude, "map.max_altitude", "levels", "40", "32", "60", "The highest ground.")
	b.count(&m.RiverDrop, "map.river_drop", "levels", "4", "2", "6", "Fall of the river from its source to the centre.")
	b.count(&m.Wood, "map.wood", "wood", "120", "10", "10000", "Reserve of a forest cell.")
	b.count(&m.Stone, "map.stone", "stone", "200", "10", "10000", "Reserve of a quarry cell.")
	b.count(&m.PatchWood, "map.patch_wood", "wood", "200", "10", "10000", "Reserve of a cell in a start's own grove.")
	b.count(&m.PatchStone, "map.patch_stone", "stone", "300", "10", "10000", "Reserve of a cell in a start's own quarry.")
	b.count(&m.PatchNearest, "map.patch_nearest", "cells", "4", "4", "5", "Least distance from a start to its grove and quarry.")
	b.count(&m.PatchFarthest, "map.patch_farthest", "cells", "8", "8", "12", "Greatest distance from a start to its grove and quarry.")
	b.count(&m.PatchMargin, "map.patch_margin", "cells", "2", "0", "3", "Gap between those and other deposits, where there is room.")
}

func (b *binder) startRows(v *values) {
	b.count(&v.startWorkers, "start.workers", "units", "5", "1", "16", "Workers beside the first town hall.")
	for r, value := range [resourceCount]string{"300", "200", "100", "200"} {
		b.amount(&v.startStock[r], "start."+resourceNames[r], resourceNames[r], value, "30000", "Stock at the start.")
	}
	b.count(&v.startReveal, "start.explored", "cells", "18", "0", "512", "Radius of the ground known around a start.")
}

func (b *binder) groundRows(v *values) {
	b.count(&v.maps.MaxSlope, "ground.max_slope", "levels", "1", "1", "2", "The highest step that can be walked; more is a cliff.")
	b.count(&v.digDepth, "ground.dig_depth", "levels", "3", "0", "8", "How far a cell can be dug under its original altitude.")
	b.seconds(&v.digTime, "ground.dig_time", "3", "0.1", "60", "Time to dig or fill one level.")
	b.count(&v.workReach, "ground.work_reach", "cells", "1", "1", "2", "How far a worker digs, fills and pours, diagonals included.")
	b.seconds(&v.fluidPeriod, "fluid.period", "0.2", "0.1", "5", "Time for a fluid to advance one cell.")
	b.count(&v.bucketCells, "fluid.bucket", "cells", "12", "1", "64", "Cells wetted by one bucket.")
	b.seconds(&v.fetchTime, "fluid.fetch_time", "1", "0.1", "60", "Time to fill a bucket.")
	b.seconds(&v.pourTime, "fluid.pour_time", "1", "0.1", "60", "Time to pour a bucket.")
	b.count(&v.obsidianAmount, "fluid.obsidian", "stone", "100", "1", "10000", "Reserve of a cell where water met lava.")
}

func (b *binder) movementRows(v *values) {
	b.factor(&v.uphill, "movement.uphill", "1.6", "1", "4", "Cost of a step up.")
	b.factor(&v.downhill, "movement.downhill", "0.9", "0.7", "1", "Cost of a step down.")
	b.factor(&v.wading, "movement.wading", "2", "1", "4", "Cost of a step into water.")
	b.factor(&v.diagonal, "movement.diagonal", "1.414", "1", "2", "Length of a diagonal step, when routes are compared.")
	b.number(&v.arrival, "movement.arrival", "cells", "0.2", "0.05", "0.45", "Distance at which a unit has arrived.")
	b.factor(&v.separation, "movement.separation", "0.6", "0.1", "0.9", "The strongest push between units, as a share of a step.")
	b.count(&v.spread, "movement.spread", "cells", "6", "1", "32", "Radius over which a group spreads on arrival; a larger group takes more.")
	b.count(&v.searchBudget, "movement.search_budget", "cells", "4000", "1000", "1000000", "Cells searched for routes in one tick before the rest wait.")
}

func (b *binder) economyRows(v *values) {
	b.seconds(&v.harvestTime, "economy.harvest_time", "5", "0.1", "60", "Time to gather one load.")
	b.count(&v.load, "economy.load", "resources", "10", "1", "200", "What one load takes from a deposit.")
	b.number(&v.harvestReach, "economy.harvest_reach", "cells", "1.5", "1", "3", "Working distance from the centre of a deposit.")
	b.number(&v.buildingReach, "economy.building_reach", "cells", "1", "0.8", "3", "Distance from a wall at which a worker delivers or builds.")
	b.count(&v.nextDepositRange, "economy.next_deposit_range", "cells", "12", "0", "32", "How far a worker looks for another deposit.")
	b.seconds(&v.payPeriod, "economy.pay_period", "5", "0.1", "60", "Time between two payouts of a farm or an energy building.")
	b.count(&v.fluidRange, "economy.fluid_range", "cells", "2", "0", "6", "How near a fluid must be to raise a payout.")
	b.factor(&v.energyNearFluid, "economy.energy_near_fluid", "1.25", "1", "4", "Energy payout near water or lava, for every race.")
	b.amount(&v.stockCap, "economy.stock_cap", "resources", "30000", "30000", "The most that a side holds of each resource.")
	b.count(&v.footprintSlope, "economy.footprint_slope", "levels", "1", "0", "3", "Greatest difference of altitude under a building.")
	b.factor(&v.siteHP, "economy.site_hp", "0.1", "0.01", "1", "Share of its HP that a site starts with.")
	b.count(&v.queueLength, "economy.queue", "items", "5", "1", "20", "Length of a building's queue.").classic("1")
	b.count(&v.populationCap, "economy.population", "units", "200", "0", "8000", "Units per side; 0 leaves only the engine's limit.").classic("0")
	b.addition(&v.repair, "repair.enabled", "Whether workers repair buildings.")
	b.factor(&v.repairSpeed, "repair.speed", "0.5", "0.05", "4", "Pace of repair, against that of construction.")
	b.factor(&v.repairCost, "repair.cost", "0.25", "0", "2", "Price of repairing all of a building's HP, against its cost.")
}

func (b *binder) combatRows(v *values) {
	b.factor(&v.heightBonus, "combat.height_bonus", "1.2", "1", "3", "Damage dealt from a higher cell.")
	b.number(&v.acquisition, "combat.acquisition_range", "cells", "7", "1", "20", "How far a soldier at rest picks a target.")
	b.seconds(&v.acquisitionPeriod, "combat.acquisition_period", "0.5", "0.1", "5", "Time between two looks for a target.")
	b.number(&v.leash, "combat.leash", "cells", "12", "2", "64", "How far from its post a soldier follows a target that it picked.")
	b.count(&v.meleeSlope, "combat.melee_slope", "levels", "1", "0", "60", "Greatest difference of altitude for a blow by hand.")
	b.seconds(&v.timeLimit, "combat.time_limit", "3600", "0", "36000", "When the best score wins; 0 is never.").classic("0")
}

func (b *binder) raceRows(v *values) {
	for race, r := range [raceCount]struct{ wood, stone, energy, water, lava string }{
		Humans:  {"1", "1", "1.5", "1.25", "1"},
		Elves:   {"1.5", "1", "1", "1", "1"},
		Dwarves: {"1", "1.5", "1", "1", "1"},
		Demons:  {"1", "1", "1.5", "1", "1.25"},
	} {
		key, into := Race(race).String(), &v.races[race]
		b.factor(&into.bonus[wood], key+".wood", r.wood, "1", "4", "Wood delivered.")
		b.factor(&into.bonus[stone], key+".stone", r.stone, "1", "4", "Stone delivered.")
		b.factor(&into.bonus[energy], key+".energy", r.energy, "1", "4", "Energy paid out.")
		b.factor(&into.farmNearWater, key+".farm_near_water", r.water, "1", "4", "Food paid out near water.")
		b.factor(&into.farmNearLava, key+".farm_near_lava", r.lava, "1", "4", "Food paid out near lava.")
		into.bonus[food] = thousand
	}
}

func (b *binder) unitRows(v *values) {
	for _, u := range []struct {
		kind                           Kind
		cost                           price
		time, hp, sight, speed, radius string
		weapon                         weapon
	}{
		{Worker, price{"0", "0", "0", "50"}, "8", "60", "6", "2.5", "0.34", weapon{"3", "1.5", "1", "0.5"}},
		{Melee, price{"20", "0", "0", "60"}, "15", "100", "9", "3", "0.38", weapon{"10", "1", "1.25", "1.5"}},
		{Ranged, price{"40", "0", "20", "50"}, "18", "70", "11", "2.75", "0.34", weapon{"8", "1.2", "5", "0.5"}},
	} {
		key, into := u.kind.String(), &v.kinds[u.kind]
		b.priceRows(into, key, u.cost, u.time, "Time to train.")
		b.bodyRows(into, key, u.hp, u.sight)
		b.speed(&into.speed, key+".speed", u.speed, "Speed on level, dry ground.")
		b.number(&into.radius, key+".radius", "cells", u.radius, "0.1", "0.45", "Room taken on the ground.")
		b.weaponRows(into, key, u.weapon)
	}
}

func (b *binder) buildingRows(v *values) {
	for _, s := range []struct {
		kind                       Kind
		cost                       price
		time, hp, sight, footprint string
	}{
		{TownHall, price{"250", "150", "0", "0"}, "45", "1200", "11", "4"},
		{Farm, price{"100", "0", "0", "0"}, "20", "400", "7", "3"},
		{PowerPlant, price{"120", "60", "0", "0"}, "25", "500", "7", "2"},
		{Barracks, price{"150", "80", "0", "0"}, "30", "700", "9", "3"},
		{Tower, price{"100", "120", "0", "0"}, "30", "600", "9", "2"},
		{Monument, price{"1200", "1200", "900", "600"}, "300", "2000", "12", "3"},
	} {
		key, into := s.kind.String(), &v.kinds[s.kind]
		b.priceRows(into, key, s.cost, s.time, "Time for one worker to build it.")
		b.bodyRows(into, key, s.hp, s.sight)
		b.count(&into.footprint, key+".footprint", "cells", s.footprint, "2", "4", "Side of its square.")
		switch s.kind {
		case Farm:
			b.number(&into.payout, key+".payout", "food", "5", "0", "100", "Food paid each period.")
		case PowerPlant:
			b.number(&into.payout, key+".payout", "energy", "4", "0", "100", "Energy paid each period.")
		case Tower:
			b.addition(&into.enabled, key+".enabled", "Whether towers can be built.")
			b.weaponRows(into, key, weapon{"8", "1.2", "6", "0.5"})
		case Monument:
			b.addition(&v.monumentShown, key+".shown", "Whether everyone sees a Monument once work starts.")
			b.count(&v.monumentBuilders, key+".builders", "units", "4", "0", "100", "The most builders at once; 0 is any number.").classic("0")
			b.seconds(&v.monumentHold, key+".hold_time", "180", "0", "3600", "How long it must stand, finished, to win.").classic("0")
		}
	}
}

func (b *binder) researchRows(v *values) {
	research := func(kind Kind, cost string) string {
		key, into := kind.String(), &v.kinds[kind]
		b.priceRows(into, key, price{"0", "0", cost, "0"}, "40", "Time to research.")
		b.addition(&into.enabled, key+".enabled", "Whether it can be researched.")
		return key + ".effect"
	}
	b.factor(&v.spades, research(Spades, "120"), "0.667", "0.1", "1", "Time to dig and to fill.")
	b.count(&v.carts, research(Carts, "150"), "resources", "5", "0", "200", "Added to each load.")
	b.factor(&v.masonry, research(Masonry, "200"), "1.25", "1", "2", "HP of buildings.")
	b.factor(&v.boots, research(Boots, "250"), "1.1", "1", "1.5", "Speed of units.")
	b.factor(&v.plating, research(Plating, "300"), "1.15", "1", "2", "HP of units.")
}

type price [resourceCount]string

func (b *binder) priceRows(into *kindValues, key string, cost price, time, timeNote string) {
	into.enabled = true
	for r, name := range resourceNames {
		b.amount(&into.cost[r], key+".cost."+name, name, cost[r], "10000", "Cost.")
	}
	b.seconds(&into.time, key+".time", time, "0.1", "3600", timeNote)
}

func (b *binder) bodyRows(into *kindValues, key, hp, sight string) {
	b.number(&into.hp, key+".hp", "HP", hp, "1", "15000", "Health.")
	b.count(&into.sight, key+".sight", "cells", sight, "3", "24", "Radius of its vision.")
}

type weapon struct{ damage, reload, reach, againstBuildings string }

func (b *binder) weaponRows(into *kindValues, key string, w weapon) {
	b.number(&into.damage, key+".damage", "HP", w.damage, "0", "1000", "Damage of one blow.")
	b.seconds(&into.reload, key+".reload", w.reload, "0.1", "60", "Time between two blows.")
	b.number(&into.reach, key+".range", "cells", w.reach, "1", "19", "Reach, to a unit's centre or a building's wall.")
	b.factor(&into.againstBuildings, key+".against_buildings", w.againstBuildings, "0", "5", "Damage to buildings.")
}
