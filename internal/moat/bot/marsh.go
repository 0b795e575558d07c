package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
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
	// engagedAt is when the enemy last fought in earnest.
	engagedAt game.Tick
}

// digMarsh has a few workers dig a ditch and fill it with water, then the next, once there are archers to stand behind them.
func (p *player) digMarsh() {
	m, c := &p.marsh, &p.census
	out := marshNear + 2*m.done
	if p.profile.works&marshes == 0 || !p.rules.wadersFalter || p.picture.Size < 64 || m.dry || out > marshFar ||
		len(c.soldiers) < siegeArmy*(2+m.done)/2 || p.ration.Left() <= 2 || p.threat.force.soldiers() > 3 || c.monument != nil && !p.keep.closed {
		return
	}
	if m.ditch == nil {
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
		if len(level) == 0 || p.give(rts.Order{Do: rts.Dig, Cells: level}, p.pickWorkers(p.base.front, len(c.workers)/4)...) {
			m.orders++
		}
	} else if len(c.workers.doing(rts.Dig)) == 0 && p.flood(m.ditch, rts.Water, &m.poured) {
		*m = marsh{done: m.done + 1}
	}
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

// bankFacing is the place behind the marsh or the rampart that is nearest to a cell beyond it.
func (p *player) bankFacing(cell rts.Cell) (bank rts.Cell, beyond bool) {
	if p.marsh.done == 0 && p.line.orders < 2 {
		return bank, false
	}
	bank = p.alongFront(-1, 0)
	for turn := -frontTurns; turn <= frontTurns; turn++ {
		if place := p.alongFront(-1, turn); place.SquaredTo(cell) < bank.SquaredTo(cell) {
			bank = place
		}
	}
	return p.clamped(bank), !p.isBehindFront(cell, 2) && within(cell, bank, marshFar+16)
}

// holdBank keeps the garrison on dry ground until the intruders have waded up to it, and reports whether it did.
func (p *player) holdBank(garrison group) bool {
	t := &p.threat
	bank, beyond := p.bankFacing(t.at)
	if !beyond || t.force.soldiers() < 5 {
		return false
	}
	engaged := t.intruders.where(func(foe *rts.Entity) bool { return foe.Doing == rts.Fighting })
	if len(engaged) > t.force.soldiers()/6 {
		p.marsh.engagedAt = p.now()
	}
	if p.now() < p.marsh.engagedAt+4*second {
		return false
	}
	spread := 2 + root(len(garrison))*2/3
	if t.intruders.anyNear(bank, spread+10) && p.garrison.at < p.now() {
		p.give(rts.Order{Do: rts.Hold}, garrison.near(bank, spread+2).where(func(soldier *rts.Entity) bool {
			return doing(soldier) != rts.Hold && soldier.Kind == rts.Melee
		})...)
	}
	p.march(&p.garrison, garrison.where(func(soldier *rts.Entity) bool {
		return doing(soldier) != rts.Hold && soldier.Kind != rts.Melee || !within(soldier.Cell(), bank, spread+2)
	}), rts.AttackMove, bank)
	return true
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
