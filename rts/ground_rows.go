package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// groundValues are the numbers of ramparts, floods and harmful fluids. Damage is by the second.
type groundValues struct {
	raiseHeight, rampartHP, enemyMargin int
	raiseStone                          fixed.Num
	wetWork, rampartWork                factor

	floodSpread, floodCells int
	floodLavaShare          factor
	floodTime, floodRefill  game.Tick
	floodDamage             fixed.Num

	lavaDamage, lavaBuildingDamage fixed.Num
	lavaCooling, waterDrying       game.Tick
	strayObsidian                  factor
	rampartCover                   factor
	coverDepth                     fixed.Num
	waderDeals, waderTakes         factor
	homeGround                     fixed.Num
}

func (v *values) earthRows() []tuningRow {
	return []tuningRow{
		{key: "ground.max_slope", into: &v.maps.MaxSlope, unit: "levels", value: "1", min: "1", max: "2", note: "The highest step that can be walked; more is a cliff."},
		{key: "ground.dig_depth", into: &v.digDepth, unit: "levels", value: "3", min: "0", max: "8", note: "How far a cell can be dug under its original altitude."},
		{key: "ground.dig_time", into: &v.digTime, value: "3", min: "0.1", max: "60", note: "Time to dig or fill one level."},
		{key: "ground.work_reach", into: &v.workReach, unit: "cells", value: "1", min: "1", max: "2", note: "How far a worker digs, fills and pours, diagonals included."},
		{key: "ground.raise_height", needs: ramparts, into: &v.raiseHeight, unit: "levels", value: "3", classic: "0", min: "0", max: "8", note: "How far a cell can be raised above its original altitude."},
		{key: "ground.raise_stone", needs: ramparts, into: &v.raiseStone, unit: "stone", value: "3", min: "0", max: "1000", step: "1", note: "Cost of one level of a rampart."},
		{key: "ground.rampart_hp", needs: ramparts, into: &v.rampartHP, unit: "HP", value: "600", min: "1", max: "4000", note: "Damage from catapults that takes one level off a rampart."},
		{key: "ground.rampart_work", needs: ramparts, into: &v.rampartWork, value: "8", classic: "1", min: "1", max: "30", note: "Time to work on an enemy's rampart, or beside it."},
		{key: "ground.wet_work", needs: harshFluids, into: &v.wetWork, value: "12", classic: "1", min: "1", max: "30", note: "Time to fill or raise a flooded cell, or to work from a flooded moat."},
		{key: "ground.enemy_margin", needs: ramparts, into: &v.enemyMargin, unit: "cells", value: "3", classic: "0", min: "0", max: "8", note: "Around an enemy's building, no rampart is raised and no poured lava lasts."},
	}
}

func (v *values) fluidRows() []tuningRow {
	return []tuningRow{
		{key: "fluid.period", into: &v.fluidPeriod, value: "0.2", min: "0.1", max: "5", note: "Time for a fluid to advance one cell."},
		{key: "fluid.bucket", into: &v.bucketCells, unit: "cells", value: "12", min: "1", max: "64", note: "Cells wetted by one bucket."},
		{key: "fluid.fetch_time", into: &v.fetchTime, value: "1", min: "0.1", max: "60", note: "Time to fill a bucket."},
		{key: "fluid.pour_time", into: &v.pourTime, value: "1", min: "0.1", max: "60", note: "Time to pour a bucket."},
		{key: "fluid.obsidian", into: &v.obsidianAmount, unit: "stone", value: "100", min: "1", max: "10000", note: "Reserve of a cell where water met lava."},
		{key: "fluid.stray_obsidian", needs: harshFluids, into: &v.strayObsidian, value: "0.1", classic: "1", min: "0", max: "1", note: "Reserve of obsidian that forms outside a natural bed."},
		{key: "fluid.lava_damage", needs: harshFluids, into: &v.lavaDamage, unit: "HP/s", value: "20", classic: "0", min: "0", max: "1000", note: "Damage to a unit in lava."},
		{key: "fluid.lava_building_damage", needs: harshFluids, into: &v.lavaBuildingDamage, unit: "HP/s", value: "5", classic: "0", min: "0", max: "1000", note: "Damage to a building beside lava."},
		{key: "fluid.lava_cooling", needs: harshFluids, into: &v.lavaCooling, value: "10", classic: "0", min: "0", max: "120", note: "How long poured lava lasts outside a trench; 0 is for ever."},
		{key: "fluid.water_drying", needs: harshFluids, into: &v.waterDrying, value: "45", classic: "0", min: "0", max: "600", note: "How long poured water lasts outside a trench; 0 is for ever."},
		{key: "flood.cells", needs: floods, into: &v.floodCells, unit: "cells", value: "300", classic: "0", min: "0", max: "2000", note: "Size of the largest flood; with 0, no dam bursts."},
		{key: "flood.spread", needs: floods, into: &v.floodSpread, unit: "cells", value: "6", min: "1", max: "50", note: "Cells flooded for each cell of fluid behind the dam."},
		{key: "flood.lava_share", needs: floods, into: &v.floodLavaShare, value: "0.25", min: "0.01", max: "1", note: "Size of a flood of lava, against one of water."},
		{key: "flood.time", needs: floods, into: &v.floodTime, value: "10", min: "1", max: "120", note: "How long a flood lies on each cell."},
		{key: "flood.refill", needs: floods, into: &v.floodRefill, value: "60", min: "1", max: "600", note: "Time before the same fluid gives a whole flood again."},
		{key: "flood.damage", needs: floods, into: &v.floodDamage, unit: "HP/s", value: "6", min: "0", max: "1000", note: "Damage to a unit in a flood of water."},
	}
}

func (v *values) footingRows() []tuningRow {
	return []tuningRow{
		{key: "combat.cover_depth", needs: ramparts, into: &v.coverDepth, unit: "cells", value: "8", classic: "0", min: "0", max: "16", note: "How far behind a rampart a unit is covered."},
		{key: "combat.rampart_cover", needs: ramparts, into: &v.rampartCover, value: "0.3", classic: "1", min: "0", max: "1", note: "Damage of arrows and stones to a unit behind a rampart of its team."},
		{key: "combat.home_ground", needs: harshFluids, into: &v.homeGround, unit: "cells", value: "36", classic: "0", min: "0", max: "100", note: "How far from its first town hall a team is not weakened by water, nor exposed by the ground."},
		{key: "combat.wader_deals", needs: harshFluids, into: &v.waderDeals, value: "0.5", classic: "1", min: "0", max: "1", note: "Damage dealt by a unit in water."},
		{key: "combat.wader_takes", needs: harshFluids, into: &v.waderTakes, value: "1.25", classic: "1", min: "1", max: "4", note: "Damage dealt to a unit in water."},
	}
}
