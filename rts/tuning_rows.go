package rts

import (
	"cmp"
	"slices"
	"strconv"
)

// rows declares every number of the rules, and the field of v that each fills.
func (v *values) rows() []tuningRow {
	rows := slices.Concat(v.openingRows(), v.earthRows(), v.fluidRows(), v.generalRows(), v.battleRows(), v.footingRows())
	for race := range raceCount {
		rows = append(rows, grouped(race.String(), v.races[race].rows(race))...)
	}
	for _, kind := range Kinds() {
		rows = append(rows, grouped(kind.String(), v.kinds[kind].rows(&kinds[kind]))...)
	}
	return rows
}

func grouped(group string, rows []tuningRow) []tuningRow {
	for i := range rows {
		rows[i].key = group + "." + rows[i].key
	}
	return rows
}

func (v *values) openingRows() []tuningRow {
	return []tuningRow{
		{key: "map.max_altitude", into: &v.maps.MaxAltitude, unit: "levels", value: "40", min: "32", max: "60", note: "The highest ground."},
		{key: "map.river_drop", into: &v.maps.RiverDrop, unit: "levels", value: "4", min: "2", max: "6", note: "Fall of the river from its source to the centre."},
		{key: "map.wood", into: &v.maps.Wood, unit: "wood", value: "120", min: "10", max: "10000", note: "Reserve of a forest cell."},
		{key: "map.stone", into: &v.maps.Stone, unit: "stone", value: "200", min: "10", max: "10000", note: "Reserve of a quarry cell."},
		{key: "map.patch_wood", into: &v.maps.PatchWood, unit: "wood", value: "200", min: "10", max: "10000", note: "Reserve of a cell in a start's own grove."},
		{key: "map.patch_stone", into: &v.maps.PatchStone, unit: "stone", value: "300", min: "10", max: "10000", note: "Reserve of a cell in a start's own quarry."},
		{key: "map.patch_nearest", into: &v.maps.PatchNearest, unit: "cells", value: "4", min: "4", max: "5", note: "Least distance from a start to its grove and quarry."},
		{key: "map.patch_farthest", into: &v.maps.PatchFarthest, unit: "cells", value: "8", min: "8", max: "12", note: "Greatest distance from a start to its grove and quarry."},
		{key: "map.patch_margin", into: &v.maps.PatchMargin, unit: "cells", value: "2", min: "0", max: "3", note: "Gap between those and other deposits, where there is room."},
		{key: "map.springs", needs: nearFluids, into: &v.maps.Springs, value: "1", classic: "0", note: "Whether each start has a spring and a stream."},

		{key: "start.workers", into: &v.startWorkers, unit: "units", value: "5", min: "1", max: "16", note: "Workers beside the first town hall."},
		{key: "start.wood", into: &v.startStock[wood], unit: "wood", value: "300", min: "0", max: "30000", step: "1", note: "Stock at the start."},
		{key: "start.stone", into: &v.startStock[stone], unit: "stone", value: "200", min: "0", max: "30000", step: "1", note: "Stock at the start."},
		{key: "start.energy", into: &v.startStock[energy], unit: "energy", value: "100", min: "0", max: "30000", step: "1", note: "Stock at the start."},
		{key: "start.food", into: &v.startStock[food], unit: "food", value: "200", min: "0", max: "30000", step: "1", note: "Stock at the start."},
		{key: "start.explored", into: &v.startExplored, unit: "cells", value: "18", min: "0", max: "512", note: "Radius of the ground known around a start."},
	}
}

func (v *values) generalRows() []tuningRow {
	return []tuningRow{
		{key: "movement.uphill", into: &v.uphill, value: "1.6", min: "1", max: "4", note: "Cost of a step up."},
		{key: "movement.downhill", into: &v.downhill, value: "0.9", min: "0.7", max: "1", note: "Cost of a step down."},
		{key: "movement.wading", into: &v.wading, value: "3", classic: "2", min: "1", max: "4", note: "Cost of a step into water."},
		{key: "movement.diagonal", into: &v.diagonal, value: "1.414", min: "1", max: "2", note: "Length of a diagonal step, when routes are compared."},
		{key: "movement.arrival", into: &v.arrival, unit: "cells", value: "0.2", min: "0.05", max: "0.45", note: "Distance at which a unit has arrived."},
		{key: "movement.separation", into: &v.separation, value: "0.6", min: "0.1", max: "0.9", note: "The strongest push between units, as a share of a step."},
		{key: "movement.spread", into: &v.spread, unit: "cells", value: "6", min: "1", max: "32", note: "Radius over which a group spreads on arrival; a larger group takes more."},
		{key: "movement.search_budget", into: &v.searchBudget, unit: "cells", value: "4000", min: "1000", max: "1000000", note: "Cells searched for routes in one tick before the rest wait."},

		{key: "economy.harvest_time", into: &v.harvestTime, value: "5", min: "0.1", max: "60", note: "Time to gather one load."},
		{key: "economy.load", into: &v.load, unit: "resources", value: "10", min: "1", max: "200", note: "What one load takes from a deposit."},
		{key: "economy.harvest_reach", into: &v.harvestReach, unit: "cells", value: "1.5", min: "1", max: "3", note: "Working distance from the centre of a deposit."},
		{key: "economy.building_reach", into: &v.buildingReach, unit: "cells", value: "1", min: "0.8", max: "3", note: "Distance from a wall at which a worker delivers or builds."},
		{key: "economy.next_deposit_range", into: &v.nextDepositRange, unit: "cells", value: "12", min: "0", max: "32", note: "How far a worker looks for another deposit."},
		{key: "economy.pay_period", into: &v.payPeriod, value: "5", min: "0.1", max: "60", note: "Time between two payouts of a farm or an energy building."},
		{key: "economy.fluid_range", into: &v.fluidRange, unit: "cells", value: "2", min: "0", max: "6", note: "How near a fluid must be to raise a payout."},
		{key: "economy.energy_near_fluid", into: &v.energyNearFluid, value: "1.25", min: "1", max: "4", note: "Energy payout near water or lava, for every race."},
		{key: "economy.stock_cap", into: &v.stockCap, unit: "resources", value: "30000", min: "0", max: "30000", step: "1", note: "The most that a side holds of each resource."},
		{key: "economy.footprint_slope", into: &v.footprintSlope, unit: "levels", value: "1", min: "0", max: "3", note: "Greatest difference of altitude under a building."},
		{key: "economy.site_hp", into: &v.siteHP, value: "0.1", min: "0.01", max: "1", note: "Share of its HP that a site starts with."},
		{key: "economy.queue", into: &v.queueLength, unit: "items", value: "5", classic: "1", min: "1", max: "20", note: "Length of a building's queue."},
		{key: "economy.population", into: &v.populationCap, unit: "units", value: "200", classic: "0", min: "0", max: "8000", note: "Population up to which a side trains units; 0 leaves only the engine's limit."},
		{key: "repair.enabled", into: &v.repair, value: "1", classic: "0", note: "Whether workers repair buildings."},
		{key: "repair.speed", into: &v.repairSpeed, value: "0.5", min: "0.05", max: "4", note: "Pace of repair, against that of construction."},
		{key: "repair.cost", into: &v.repairCost, value: "0.25", min: "0", max: "2", note: "Price of repairing all of a building's HP, against its cost."},

		{key: "combat.height_bonus", into: &v.heightBonus, value: "1.2", min: "1", max: "3", note: "Damage dealt from a higher cell."},
		{key: "combat.acquisition_range", into: &v.acquisition, unit: "cells", value: "7", min: "1", max: "20", note: "How far a soldier at rest picks a target."},
		{key: "combat.acquisition_period", into: &v.acquisitionPeriod, value: "0.5", min: "0.1", max: "5", note: "Time between two looks for a target."},
		{key: "combat.leash", into: &v.leash, unit: "cells", value: "12", min: "2", max: "64", note: "How far from its post a soldier follows a target that it picked."},
		{key: "combat.melee_slope", into: &v.meleeSlope, unit: "levels", value: "1", min: "0", max: "60", note: "Greatest difference of altitude for a blow by hand."},
		{key: "combat.time_limit", into: &v.timeLimit, value: "3600", classic: "0", min: "0", max: "36000", note: "When the best score wins; 0 is never."},
	}
}

func (r *raceValues) rows(race Race) []tuningRow {
	usual := [raceCount]struct{ wood, stone, energy, water, lava string }{
		Humans:  {wood: "1", stone: "1", energy: "1.5", water: "1.25", lava: "1"},
		Elves:   {wood: "1.4", stone: "1", energy: "1", water: "1", lava: "1"},
		Dwarves: {wood: "1", stone: "1.5", energy: "1", water: "1", lava: "1"},
		Demons:  {wood: "1", stone: "1", energy: "1.5", water: "1", lava: "1.25"},
	}[race]
	classicWood := "1"
	if race == Elves {
		classicWood = "1.5"
	}
	r.bonus[food] = thousand
	return []tuningRow{
		{key: "wood", into: &r.bonus[wood], value: usual.wood, classic: classicWood, min: "1", max: "4", note: "Wood delivered."},
		{key: "stone", into: &r.bonus[stone], value: usual.stone, min: "1", max: "4", note: "Stone delivered."},
		{key: "energy", into: &r.bonus[energy], value: usual.energy, min: "1", max: "4", note: "Energy paid out."},
		{key: "farm_near_water", into: &r.farmNearWater, value: usual.water, min: "1", max: "4", note: "Food paid out near water."},
		{key: "farm_near_lava", into: &r.farmNearLava, value: usual.lava, min: "1", max: "4", note: "Food paid out near lava."},
	}
}

// rows gives a kind the rows that its line in the table has a default for.
func (k *kindValues) rows(kind *kindRow) (rows []tuningRow) {
	classic := cmp.Or(kind.classicCost, &kind.cost).amounts()
	for r, amount := range kind.cost.amounts() {
		name := resourceNames[r]
		rows = append(rows, tuningRow{
			key: "cost." + name, into: &k.cost[r], unit: name, value: strconv.Itoa(amount), classic: strconv.Itoa(classic[r]),
			min: "0", max: "10000", step: "1", note: "Cost.",
		})
	}
	timeNote := [...]string{unitClass: "Time to train.", buildingClass: "Time for one worker to build it.", researchClass: "Time to research."}[kind.class]
	enabled := tuningRow{key: "enabled", into: &k.enabled, classic: "0", note: "Whether it can be made."}
	if kind.class == researchClass {
		enabled.note = "Whether it can be researched."
	}
	population := tuningRow{
		key: "population", needs: largeKinds, into: &k.population, unit: "units", value: kind.population, classic: "0", min: "0", max: "200", note: "Population that it takes.",
	}
	if kind.class == unitClass {
		population.classic, population.min = "1", "1"
	}
	k.enabled = true
	if kind.optional {
		enabled.value = "1"
	}
	for _, row := range []tuningRow{
		{key: "time", into: &k.time, value: kind.time, classic: kind.classicTime, min: "0.1", max: "3600", note: timeNote},
		{key: "hp", into: &k.hp, unit: "HP", value: kind.hp, min: "1", max: "15000", note: "Health."},
		{key: "sight", into: &k.sight, unit: "cells", value: kind.sight, min: "3", max: "24", note: "Radius of its vision."},
		{key: "speed", into: (*speed)(&k.speed), value: kind.speed, min: "0.5", max: "6", note: "Speed on level, dry ground."},
		{key: "radius", into: &k.radius, unit: "cells", value: kind.radius, min: "0.1", max: "0.45", note: "Room taken on the ground."},
		{key: "footprint", into: &k.footprint, unit: "cells", value: kind.footprint, min: "2", max: "4", note: "Side of its square."},
		population,
		enabled,
		{key: "damage", into: &k.damage, unit: "HP", value: kind.damage, min: "0", max: "1000", note: "Damage of one blow."},
		{key: "reload", into: &k.reload, value: kind.reload, min: "0.1", max: "60", note: "Time between two blows."},
		{key: "range", into: &k.reach, unit: "cells", value: kind.reach, min: "1", max: "19", note: "Reach, to a unit's centre or a building's wall."},
		{key: "against_buildings", into: &k.againstBuildings, value: kind.againstBuildings, min: "0", max: "5", note: "Damage to buildings."},
	} {
		if row.value != "" {
			rows = append(rows, row)
		}
	}
	if kind.rows != nil {
		rows = append(rows, kind.rows(k)...)
	}
	return rows
}
