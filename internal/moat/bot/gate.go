package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

const (
	// A wall has wallGates, at least gateSpacing apart. Each is a weak point.
	wallGates, gateSpacing = 2, 24
	// gateTurn puts them on the flanks, away from where the enemy arrives.
	gateTurn = 8
	// maxGateTries bounds the gates built, since an enemy who breaks one would break the next.
	maxGateTries = 12
)

// gateWall builds the wall's next gate, if it lacks one.
func (p *player) gateWall() {
	w, gates := &p.wall, p.census.friendlyBuildings.ofKind(rts.Gate)
	if gates = gates.near(p.base.mainHall, homeRange+2); len(gates) >= wallGates || w.gatesTried >= maxGateTries {
		return
	}
	stretch := slices.DeleteFunc(slices.Clone(w.cells), func(cell rts.Cell) bool {
		return gates.anyNear(cell, gateSpacing) || p.census.enemyFighters.anyNear(cell, wallDanger)
	})
	if corner, found := p.gatePlot(stretch, p.alongFront(0, gateTurn*(len(gates)%2*2-1))); found && p.buildGate(corner) {
		w.gatesTried++
	}
}

// buildGate reports whether it gave the order.
func (p *player) buildGate(corner rts.Cell) bool {
	given := p.standing().Stock.Covers(p.rules.cost[rts.Gate]) &&
		p.give(rts.Order{Do: rts.Build, Kind: rts.Gate, To: &corner}, p.pickWorkers(corner, 2)...)
	if given {
		p.base.tried = append(p.base.tried, attempt{corner, p.rules.footprint[rts.Gate], p.now()})
	}
	return given
}

// gatePlot is the corner of the stretch of a rampart nearest to a cell that can take a gate.
func (p *player) gatePlot(rampart []rts.Cell, near rts.Cell) (corner rts.Cell, found bool) {
	side, cells := p.rules.footprint[rts.Gate], slices.Clone(rampart)
	slices.SortStableFunc(cells, func(a, b rts.Cell) int { return a.SquaredTo(near) - b.SquaredTo(near) })
	for _, cell := range cells {
		corner = shifted(cell, -side/2, -side/2)
		raised, low, high := 0, int(p.ground(cell).Original), int(p.ground(cell).Original)
		fits := !p.census.friendlyBuildings.anyNear(cell, 4) && !slices.ContainsFunc(p.base.tried, func(a attempt) bool { return a.corner == corner })
		for under := range square(corner, side) {
			ground, known := p.picture.At(under)
			fits = fits && known && ground.Wettable()
			raised, low, high = raised+min(ground.Raised(), 1), min(low, int(ground.Original)), max(high, int(ground.Original))
		}
		if fits && raised >= side && high-low <= p.rules.footprintSlope {
			return corner, true
		}
	}
	return corner, false
}
