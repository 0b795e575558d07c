package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// The marsh is ditches one level deep, every other cell from marshNear to marshFar outside the front. A
// fight then takes place at its near edge, with the enemy's archers and catapults in the water.
const marshNear, marshFar = 4, 8

// marsh is a field of water in front of the town.
type marsh struct {
	// ditch is the one in hand, and done counts those that are finished.
	ditch []rts.Cell
	done  int
	// orders counts the tries at digging it, and poured how much of it has had its bucket.
	orders, poured int
	// dry is set if the town has no water.
	dry bool
}

// digMarsh has a few workers dig a ditch and fill it with water, then the next, once there are archers to stand behind them.
func (p *player) digMarsh() {
	m, c := &p.marsh, &p.census
	out := marshNear + 2*m.done
	if p.profile.works&marshes == 0 || !p.rules.wadersFalter || p.picture.Size < 64 || m.dry || out > marshFar ||
		len(c.soldiers) < siegeArmy*(2+m.done)/4 || p.ration.Left() <= 2 || p.threat.force.soldiers() > 3 || c.monument != nil && p.keep.planned && !p.keep.closed {
		return
	}
	if m.ditch == nil {
		if !p.hasHandsToSpare() {
			return
		}
		if m.dry = !p.hasFluidNear(rts.Water); m.dry {
			return
		}
		m.ditch = p.lineAlongFront(out)
	}
	if m.orders == 0 {
		level := slices.DeleteFunc(slices.Clone(m.ditch), func(cell rts.Cell) bool {
			ground, known := p.picture.At(cell)
			return !known || !ground.Wettable() || ground.Altitude != ground.Original
		})
		if len(level) == 0 || p.give(rts.Order{Do: rts.Dig, Cells: level}, p.pickWorkers(p.base.front, len(c.workers)/3)...) {
			m.orders++
		}
	} else if len(c.workers.doing(rts.Dig)) == 0 && p.flood(m.ditch, rts.Water, &m.poured) {
		*m = marsh{done: m.done + 1}
	}
}

// lineAlongFront follows the front some cells outside it, through cells that share a side.
func (p *player) lineAlongFront(out int) []rts.Cell {
	const lineTurns = 8
	at := p.alongFront(out, -lineTurns)
	cells := []rts.Cell{at}
	for turn := 1 - lineTurns; turn <= lineTurns; turn++ {
		for to := p.alongFront(out, turn); at != to; cells = append(cells, at) {
			if way := to.Sub(at); abs(way.X) > abs(way.Y) {
				at.X += way.X / abs(way.X)
			} else {
				at.Y += way.Y / abs(way.Y)
			}
		}
	}
	return cells
}

// hasHandsToSpare reports whether workers can leave the woods with no loss of soldiers.
func (p *player) hasHandsToSpare() bool {
	return p.money.Wood >= 300 && !p.wantsBarracks() || p.room() < 40
}

// flood sends a bucket to the next dry stretch of a trench, from the cell at done on, and reports
// whether none is left. Lava is kept away from the town's buildings.
func (p *player) flood(trench []rts.Cell, fluid rts.Fluid, done *int) bool {
	pouring := p.census.workers.doing(rts.Pour)
	for ; *done < len(trench) && len(pouring) < 6; *done++ {
		cell := trench[*done]
		taken := slices.ContainsFunc(pouring, func(worker *rts.Entity) bool { return within(worker.Tasks[0].To, cell, 4) })
		if ground, _ := p.picture.At(cell); taken || ground.Dug() == 0 || ground.Fluid != rts.Dry ||
			fluid == rts.Lava && p.census.friendlyBuildings.anyNear(cell, 7) {
			continue
		}
		if given := p.give(rts.Order{Do: rts.Pour, Fluid: fluid, To: &cell}, p.pickWorkers(cell, 1)...); given {
			*done++
		}
		break
	}
	return *done == len(trench)
}

// hasFluidNear reports whether a bucket can be filled within the town's land.
func (p *player) hasFluidNear(fluid rts.Fluid) bool {
	for cell := range around(p.base.mainHall, homeRange*2/3) {
		if ground, _ := p.picture.At(cell); ground.Fluid == fluid && ground.Standing() {
			return true
		}
	}
	return false
}
