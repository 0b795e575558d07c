package rts

import (
	"math"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/mapgen"
)

const ticksPerSecond = 10

type resource uint8

const (
	wood resource = iota
	stone
	energy
	food
	resourceCount
)

var resourceNames = [resourceCount]string{"wood", "stone", "energy", "food"}

// factor is an exact multiplier.
type factor Decimal

// of multiplies, and stops at the largest number rather than wrap.
func (f factor) of(n fixed.Num) fixed.Num {
	return fixed.Num(min(int64(n)*int64(f)/thousand, math.MaxInt32))
}

// values is a tuning in the units of the engine: ticks, Q16.16 cells and cells per tick.
type values struct {
	edition edition
	tuning  Tuning // complete
	kinds   [MaxKinds]kindValues
	races   [raceCount]raceValues
	maps    mapgen.Values

	startWorkers, startExplored int
	startStock                  amounts

	digDepth, bucketCells, obsidianAmount, workReach int
	digTime, fetchTime, pourTime, fluidPeriod        game.Tick

	uphill, downhill, wading, diagonal, separation factor
	arrival                                        fixed.Num
	spread, searchBudget                           int

	harvestTime, payPeriod                     game.Tick
	load, nextDepositRange, fluidRange         int
	harvestReach, buildingReach, stockCap      fixed.Num
	energyNearFluid, siteHP                    factor
	footprintSlope, queueLength, populationCap int
	repair                                     bool
	repairSpeed, repairCost                    factor

	heightBonus        factor
	acquisition, leash fixed.Num
	acquisitionPeriod  game.Tick
	meleeSlope         int
	timeLimit          game.Tick
	battleValues
	groundValues
}

type kindValues struct {
	enabled bool
	cost    amounts
	// population is the room that it takes under the side's limit.
	population int
	// time is in worker-ticks for a building.
	time              game.Tick
	hp, speed, radius fixed.Num
	sight, footprint  int
	damage, reach     fixed.Num
	reload            game.Tick
	againstBuildings  factor
	counterValues
	payout fixed.Num
	// shown is set on a building that every team sees. maxBuilders is 0 for any number.
	shown       bool
	maxBuilders int
	holdTime    game.Tick
	// spacing is the least gap between two gates.
	spacing int
	// What a research does.
	effect    factor
	extraLoad int
}

// worth is the sum of the costs.
func (k *kindValues) worth() int { return k.cost.whole().total() }

type raceValues struct {
	bonus                       [resourceCount]factor
	farmNearWater, farmNearLava factor
}
