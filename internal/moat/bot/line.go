package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

const (
	// maxWorkOrders bounds the tries at one earthwork, in case some cell cannot be got at.
	maxWorkOrders = 10
	// lineTurns is how much of each half of the front an earthwork covers.
	lineTurns = 8
)

// line is a rampart with a gate along the front, for a town that has no water for a marsh.
type line struct {
	cells  []rts.Cell
	orders int
	gated  bool
}

// raiseLine raises the rampart level by level, then builds its gate.
func (p *player) raiseLine() {
	l, c := &p.line, &p.census
	if p.profile.works&ramparts == 0 || p.rules.raiseHeight <= p.rules.maxSlope || p.picture.Size < 64 || !p.every(3*second) ||
		len(c.soldiers) < siegeArmy || l.gated || !p.marsh.dry || len(c.workers.doing(rts.Raise)) > 0 {
		return
	}
	if l.cells == nil {
		if !p.hasHandsToSpare() {
			return
		}
		l.cells = p.lineAlongFront(marshNear)
	}
	low := slices.DeleteFunc(slices.Clone(l.cells), func(cell rts.Cell) bool {
		ground, known := p.picture.At(cell)
		return !known || !ground.Wettable() || ground.Raised() > p.rules.maxSlope
	})
	if len(low) == 0 || l.orders >= maxWorkOrders/3 {
		l.gated = p.buildGate(l.cells, p.base.front)
	} else if p.standing().Stock.Stone >= 100 && !p.isDangerous(low[0]) &&
		p.give(rts.Order{Do: rts.Raise, Cells: low}, p.pickWorkers(p.base.front, len(c.workers)/4)...) {
		l.orders++
	}
}

// lineAlongFront follows the front some cells outside it, through cells that share a side.
func (p *player) lineAlongFront(out int) []rts.Cell {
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

// buildGate opens a rampart to the player's own units, as near to a cell as it can. It reports whether that is settled.
func (p *player) buildGate(rampart []rts.Cell, near rts.Cell) bool {
	if !p.rules.allowed[rts.Gate] {
		return true
	}
	if !p.standing().Stock.Covers(p.rules.cost[rts.Gate]) {
		return false
	}
	side, cells := p.rules.footprint[rts.Gate], slices.Clone(rampart)
	slices.SortStableFunc(cells, func(a, b rts.Cell) int { return a.SquaredTo(near) - b.SquaredTo(near) })
	for _, cell := range cells {
		corner, raised, fits := shifted(cell, -side/2, -side/2), 0, !p.census.friendlyBuildings.anyNear(cell, 4)
		for under := range square(corner, side) {
			ground, known := p.picture.At(under)
			fits = fits && known && ground.Wettable() && p.contains(cell) && ground.Original == p.ground(cell).Original
			raised += min(ground.Raised(), 1)
		}
		if fits && raised >= side {
			return p.give(rts.Order{Do: rts.Build, Kind: rts.Gate, To: &corner}, p.pickWorkers(cell, 2)...)
		}
	}
	return true
}
