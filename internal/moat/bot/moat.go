package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

const (
	// moatRadius is the distance from a Monument's centre to its moat.
	moatRadius = 4
	// trenchHalfLength keeps the trench short enough to walk around, within range of the towers.
	trenchHalfLength = 6
	// maxDigOrders bounds the tries at one moat, in case some cell cannot be got at.
	maxDigOrders = 6
)

// digging is a player's earthworks, its own and those that it must undo.
type digging struct {
	trenchOrders, moatOrders int
	// moatFor is the Monument that moatOrders counts for.
	moatFor rts.Handle
	// breach is the cells to fill for the army to reach its goal.
	breach []rts.Cell
}

// trench is a line of cells across the front.
func (p *player) trench() []rts.Cell {
	b := &p.base
	if !p.profile.moats || p.picture.Size < 96 {
		return nil
	}
	var cells []rts.Cell
	for aside := -trenchHalfLength; aside <= trenchHalfLength; aside++ {
		cells = append(cells, towards(b.mainHall, b.front, distance(b.mainHall, b.front)+2, aside))
	}
	return slices.Compact(cells)
}

// digMoats rings the player's Monument, or else digs the trench once towers overlook it.
func (p *player) digMoats() {
	c, d := &p.census, &p.digging
	if !p.profile.moats || p.rules.digDepth <= p.rules.maxSlope || !p.every(3*second) || len(c.workers.doing(rts.Dig)) > 0 {
		return
	}
	if monument := c.monument; monument != nil && monument.Side == p.picture.Side {
		if d.moatFor != monument.ID {
			d.moatFor, d.moatOrders = monument.ID, 0
		}
		if monument.Site && monument.Progress < 10 {
			return
		}
		var ring []rts.Cell
		for cell := range around(monument.Cell(), moatRadius) {
			if max(abs(cell.X-monument.Cell().X), abs(cell.Y-monument.Cell().Y)) == moatRadius {
				ring = append(ring, cell)
			}
		}
		p.dig(ring, 4, &d.moatOrders)
	} else if len(c.finished[rts.Tower]) >= 3 {
		p.dig(p.trench(), 2, &d.trenchOrders)
	}
}

// dig takes one level off those of the cells that can still be walked over.
func (p *player) dig(cells []rts.Cell, crew int, orders *int) {
	var shallow []rts.Cell
	for _, cell := range cells {
		ground, known := p.picture.At(cell)
		if known && !ground.Cover.IsDeposit() && ground.Altitude > 0 && ground.Dug() <= p.rules.maxSlope {
			shallow = append(shallow, cell)
		}
	}
	if len(shallow) > 0 && *orders < maxDigOrders && !p.isDangerous(shallow[0]) {
		if given := p.give(rts.Order{Do: rts.Dig, Cells: shallow}, p.pickWorkers(shallow[0], crew)...); given {
			*orders++
		}
	}
}
