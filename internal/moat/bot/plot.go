package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// markTaken brings base.taken up to date, once a turn at most.
func (p *player) markTaken() {
	b := &p.base
	if b.takenAt == p.now() {
		return
	}
	b.takenAt = p.now()
	clear(b.taken)
	for _, building := range slices.Concat(p.census.friendlyBuildings, p.census.enemyBuildings) {
		// A town hall keeps a wider yard, for the workers that come and go.
		yard := 0
		if building.Kind.Has(rts.TakesLoads) && p.picture.Size >= 64 {
			yard = 1
		}
		p.take(shifted(p.corner(building), -yard, -yard), p.rules.footprint[building.Kind]+2*yard)
	}
	b.tried = slices.DeleteFunc(b.tried, func(a attempt) bool { return p.now() > a.at+attemptMemory })
	for _, tried := range b.tried {
		p.take(tried.corner, tried.side)
	}
	if b.spare != nil {
		p.take(*b.spare, p.rules.footprint[rts.Monument])
	}
	if p.keep.planned {
		p.take(shifted(p.keep.centre, -3, -3), 7)
		for _, cell := range p.keep.ring {
			p.take(cell, 1)
		}
	}
	for _, cell := range p.wall.cells {
		p.take(shifted(cell, 1-wallLane, 1-wallLane), 2*wallLane-1)
	}
	// A garrison that stood among the barracks would keep recruits from coming out.
	room := min(1+root(p.profile.soldiers)/4, p.picture.Size/24)
	p.take(shifted(b.post, -room, -room), 2*room+1)
}

func (p *player) take(corner rts.Cell, side int) {
	for cell := range square(corner, side) {
		if p.contains(cell) {
			p.base.taken[p.index(cell)] = true
		}
	}
}

// findPlot gives the corner of the free square nearest to a cell, on the player's own land.
func (p *player) findPlot(near rts.Cell, side int, suits func(corner rts.Cell) bool) (rts.Cell, bool) {
	p.markTaken()
	origin := shifted(near, -side/2, -side/2)
	for _, offset := range spiral {
		corner := origin.Add(offset)
		if _, reached := p.walk(corner); reached && p.isPlot(corner, side) && suits(corner) {
			return corner, true
		}
	}
	return rts.Cell{}, false
}

// findGround is findPlot for a place away from home.
func (p *player) findGround(near rts.Cell, side int) (rts.Cell, bool) {
	p.markTaken()
	for _, offset := range spiral {
		if corner := near.Add(offset); p.isPlot(corner, side) {
			return corner, true
		}
	}
	return rts.Cell{}, false
}

// isPlot reports whether a square is level, bare and safe, with a street all around it. Since
// every building has one, no building can wall anything in.
func (p *player) isPlot(corner rts.Cell, side int) bool {
	if !p.contains(corner) || p.base.taken[p.index(corner)] {
		return false
	}
	low, high := p.ground(corner).Altitude, p.ground(corner).Altitude
	for cell := range square(shifted(corner, -1, -1), side+2) {
		ground, known := p.picture.At(cell)
		if !known || p.base.taken[p.index(cell)] || ground.Fluid == rts.Lava {
			return false
		}
		if x, y := cell.X-corner.X, cell.Y-corner.Y; min(x, y) >= 0 && max(x, y) < side {
			if !ground.Wettable() || ground.Altitude != ground.Original {
				return false
			}
			low, high = min(low, ground.Altitude), max(high, ground.Altitude)
		}
	}
	return int(high-low) <= p.rules.footprintSlope && p.hasStreet(corner, side) && !p.isDangerous(corner)
}

// hasStreet reports whether one can walk all the way round a square.
func (p *player) hasStreet(corner rts.Cell, side int) bool {
	at := shifted(corner, -1, -1)
	for _, step := range sides {
		for range side + 1 {
			if p.isBarred(at, at.Add(step)) {
				return false
			}
			at = at.Add(step)
		}
	}
	return true
}
