package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// timeToLeave is how long a way through the player's own wall is left open.
const timeToLeave = 30 * second

// openWayOut opens a town that has been shut in, and frees the workers in a pit or behind the player's own wall.
func (p *player) openWayOut() {
	c := &p.census
	if !p.profile.wary || !p.every(5*second) || p.base.taken == nil || len(c.workers.doing(rts.Fill)) > 0 {
		return
	}
	trapped := c.workers.doing(0).where(func(worker *rts.Entity) bool {
		_, reached := p.walk(worker.Cell())
		return !reached && !p.keep.inside[worker.Cell()]
	})
	if len(p.wall.cells) > 0 && p.digThroughWall(trapped.where(p.isStranded)) || p.bringArmyDown() {
		return
	}
	var cells []rts.Cell
	if p.isShutIn() {
		cells = p.planBreach(p.base.mainHall, p.clamped(towards(p.base.mainHall, p.centre(), townRadius, 0)))
	} else if trapped = trapped.near(p.base.mainHall, townRadius); len(trapped) > 0 {
		cells = p.planBreach(p.base.mainHall, trapped[0].Cell())
	}
	if len(cells) > 0 && !p.isDangerous(cells[0]) && !slices.Contains(p.keep.ring, cells[0]) {
		p.give(p.nextEarthwork(cells), p.pickWorkers(cells[0], 3)...)
	}
}

// digThroughWall has workers dig their own way out, and reports whether a rampart holds them. A wall that goes
// round a wood can close on those who cut it.
func (p *player) digThroughWall(workers group) bool {
	const margin = 24
	if len(workers) == 0 {
		return false
	}
	from := workers[0].Cell()
	low, high := p.clamped(shifted(from, -margin, -margin)), p.clamped(shifted(from, margin, margin))
	at := slices.IndexFunc(spiral, func(offset rts.Cell) bool {
		_, reached := p.walk(from.Add(offset))
		return reached && p.ground(from.Add(offset)).Raised() == 0
	})
	if at < 0 {
		return false
	}
	cells := slices.DeleteFunc(p.cheapestWay(from, from.Add(spiral[at]), low, high), func(cell rts.Cell) bool { return p.ground(cell).Raised() == 0 })
	if len(cells) == 0 {
		return false
	}
	if given := p.give(rts.Order{Do: rts.Dig, Cells: cells}, workers.near(from, 8)...); given {
		p.wall.due, p.homeMap.due = p.now()+timeToLeave, p.now()+6*second
	}
	return true
}

// bringArmyDown lowers the rampart under an army that is stuck on it, and reports whether it did. A wall that is being
// raised can be walked along, until its last step goes.
func (p *player) bringArmyDown() bool {
	if p.expedition.setOut == 0 || !p.isStuck(stuckPatience/3) {
		return false
	}
	var cells []rts.Cell
	for _, soldier := range p.census.soldiers {
		if cell := soldier.Cell(); p.ground(cell).Raised() > 0 && !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	if len(cells) == 0 {
		return false
	}
	p.wall.due = p.now() + timeToLeave
	if len(p.census.workers.doing(rts.Dig)) == 0 {
		p.give(rts.Order{Do: rts.Dig, Cells: cells[:min(len(cells), rts.MaxOrderCells)]}, p.pickWorkers(cells[0], manySappers)...)
	}
	return true
}
