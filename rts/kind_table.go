package rts

// Kinds. Journals and snapshots store their numbers, so a new one goes last.
const (
	Worker Kind = iota + 1
	Melee
	Ranged
	TownHall
	Farm
	PowerPlant
	Barracks
	Tower
	Monument
	Spades
	Carts
	Masonry
	Boots
	Plating
	Gate
	Catapult
)

// kinds is the table of kinds. A new row belongs to an edition that is not released yet.
var kinds = []kindRow{
	Worker: {
		name: "worker", edition: 1, class: unitClass, maker: TownHall, abilities: Works,
		cost: Stock{Food: 50}, time: "8", hp: "60", sight: "6", speed: "2.5", radius: "0.34", population: "1",
		weapon: HandWeapon, damage: "3", reload: "1.5", reach: "1", againstBuildings: "0.5",
	},
	Melee: {
		name: "melee", edition: 1, class: unitClass, maker: Barracks,
		cost: Stock{Wood: 20, Food: 60}, time: "15", hp: "100", sight: "9", speed: "3", radius: "0.38", population: "1",
		weapon: HandWeapon, damage: "10", reload: "1", reach: "1.25", againstBuildings: "1.5", rows: warriorRows,
	},
	Ranged: {
		name: "ranged", edition: 1, class: unitClass, maker: Barracks,
		cost: Stock{Wood: 40, Energy: 20, Food: 50}, time: "18", hp: "70", sight: "11", speed: "2.75", radius: "0.34", population: "1",
		weapon: MissileWeapon, damage: "8", reload: "1.2", reach: "5", againstBuildings: "0.5", rows: archerRows,
	},
	TownHall: {
		name: "town_hall", edition: 1, class: buildingClass, maker: Worker, abilities: TakesLoads | KeepsSideIn | Rallies,
		cost: Stock{Wood: 250, Stone: 150}, time: "45", hp: "1200", sight: "11", footprint: "4",
	},
	Farm: {
		name: "farm", edition: 1, class: buildingClass, maker: Worker, abilities: PaysFood,
		cost: Stock{Wood: 100}, time: "20", hp: "400", sight: "7", footprint: "3",
		rows: func(k *kindValues) []tuningRow {
			return []tuningRow{{key: "payout", into: &k.payout, unit: "food", value: "5", min: "0", max: "100", note: "Food paid each period."}}
		},
	},
	PowerPlant: {
		name: "energy", edition: 1, class: buildingClass, maker: Worker, abilities: PaysEnergy,
		cost: Stock{Wood: 120, Stone: 60}, time: "25", hp: "500", sight: "7", footprint: "2",
		rows: func(k *kindValues) []tuningRow {
			return []tuningRow{{key: "payout", into: &k.payout, unit: "energy", value: "4", min: "0", max: "100", note: "Energy paid each period."}}
		},
	},
	Barracks: {
		name: "barracks", edition: 1, class: buildingClass, maker: Worker, abilities: Rallies,
		cost: Stock{Wood: 150, Stone: 80}, time: "30", hp: "700", sight: "9", footprint: "3",
	},
	Tower: {
		name: "tower", edition: 1, class: buildingClass, maker: Worker, optional: true,
		cost: Stock{Wood: 100, Stone: 120}, time: "30", hp: "600", sight: "9", footprint: "2",
		weapon: MissileWeapon, damage: "8", reload: "1.2", reach: "6", againstBuildings: "0.5", rows: towerRows,
	},
	Monument: {
		name: "monument", edition: 1, class: buildingClass, maker: Worker, abilities: WinsByStanding,
		cost: Stock{Wood: 3000, Stone: 1000, Energy: 1000, Food: 5000}, time: "600", hp: "2000", sight: "12", footprint: "3", population: "90",
		classicCost: &Stock{Wood: 1200, Stone: 1200, Energy: 900, Food: 600}, classicTime: "300",
		rows: func(k *kindValues) []tuningRow {
			return []tuningRow{
				{key: "shown", into: &k.shown, value: "1", classic: "0", note: "Whether everyone sees a Monument once work starts."},
				{key: "builders", into: &k.maxBuilders, unit: "units", value: "4", classic: "0", min: "0", max: "100", note: "The most builders at once; 0 is any number."},
				{key: "hold_time", into: &k.holdTime, value: "540", classic: "0", min: "0", max: "3600", note: "How long it must stand, finished, to win."},
			}
		},
	},
	Spades: {
		name: "spades", edition: 1, class: researchClass, maker: PowerPlant, optional: true, cost: Stock{Energy: 120}, time: "40",
		rows: effect(tuningRow{value: "0.667", min: "0.1", max: "1", note: "Time to dig and to fill."}),
	},
	Carts: {
		name: "carts", edition: 1, class: researchClass, maker: PowerPlant, optional: true, cost: Stock{Energy: 150}, time: "40",
		rows: func(k *kindValues) []tuningRow {
			return []tuningRow{{key: "effect", into: &k.extraLoad, unit: "resources", value: "5", min: "0", max: "200", note: "Added to each load."}}
		},
	},
	Masonry: {
		name: "masonry", edition: 1, class: researchClass, maker: PowerPlant, optional: true, cost: Stock{Energy: 200}, time: "40",
		rows: effect(tuningRow{value: "1.25", min: "1", max: "2", note: "HP of buildings."}),
	},
	Boots: {
		name: "boots", edition: 1, class: researchClass, maker: PowerPlant, optional: true, cost: Stock{Energy: 250}, time: "40",
		rows: effect(tuningRow{value: "1.1", min: "1", max: "1.5", note: "Speed of units."}),
	},
	Plating: {
		name: "plating", edition: 1, class: researchClass, maker: PowerPlant, optional: true, cost: Stock{Energy: 300}, time: "40",
		rows: effect(tuningRow{value: "1.15", min: "1", max: "2", note: "HP of units."}),
	},
	Gate: {
		name: "gate", edition: 2, class: buildingClass, maker: Worker, abilities: Spans, optional: true,
		cost: Stock{Wood: 100, Stone: 100}, time: "20", hp: "2000", sight: "7", footprint: "3",
		rows: func(k *kindValues) []tuningRow {
			return []tuningRow{{key: "spacing", into: &k.spacing, unit: "cells", value: "2", min: "0", max: "16", note: "Least gap between two gates of a team."}}
		},
	},
	Catapult: {
		name: "catapult", edition: 2, class: unitClass, maker: Barracks, optional: true,
		cost: Stock{Wood: 145, Stone: 50, Energy: 45}, time: "30", hp: "120", sight: "12", speed: "1.6", radius: "0.45", population: "3",
		weapon: StoneWeapon, damage: "45", reload: "5", reach: "8", againstBuildings: "2", rows: catapultRows,
	},
}

// effect gives a research the row of its factor.
func effect(row tuningRow) func(*kindValues) []tuningRow {
	return func(k *kindValues) []tuningRow {
		bound := row
		bound.key, bound.into = "effect", &k.effect
		return []tuningRow{bound}
	}
}
