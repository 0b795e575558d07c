package bot

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts"
)

const (
	// keepRadius puts a Monument out of range of the catapults outside its ring.
	keepRadius = 10
	// maxKeepCells bounds the ground that a keep takes in to get round woods and buildings.
	maxKeepCells = 520
	keepCrew     = 12
	// maxWorkOrders bounds the tries at closing it, in case some cell cannot be got at.
	maxWorkOrders = 10
)

// keep is the ring around a player's Monument. Catapults level a rampart and break a gate, so against
// them it is a closed moat, flooded with the nearest fluid. Otherwise it is a rampart with a gate.
type keep struct {
	planned bool
	centre  rts.Cell
	radius  int
	ring    []rts.Cell
	inside  map[rts.Cell]bool
	// monument is the one that the rest counts for.
	monument rts.Handle
	rampart  bool
	orders   int
	// poured is how much of the ring has had its bucket.
	poured        int
	closed, gated bool
}

// wantsKeep is false behind a wall, where the guard needs room to move more than a second line.
func (p *player) wantsKeep() bool {
	return p.profile.works&keeps != 0 && (p.keep.planned || p.wall.inside == nil)
}

// placeMonument finds the plot behind the town that the shortest ring closes off.
func (p *player) placeMonument() (corner rts.Cell, found bool) {
	b, side, lowest := &p.base, p.rules.footprint[rts.Monument], math.MaxInt
	if !p.wantsKeep() {
		return p.findPlot(towards(b.mainHall, b.front, -14, 0), side, p.isInRear)
	}
	p.keep, b.takenAt = keep{}, -1
	var best keep
	for _, offset := range [][2]int{{-16, 0}, {-14, 8}, {-14, -8}, {-22, 0}, {-20, 12}, {-20, -12}, {-10, 20}, {-10, -20}, {-28, 6}, {-28, -6}} {
		plot, ok := p.findPlot(p.clamped(towards(b.mainHall, b.front, offset[0], offset[1])), side, p.isInRear)
		if !ok {
			continue
		}
		k := p.widestKeep(shifted(plot, side/2, side/2))
		if cost := len(k.ring) - 20*k.radius + 2*p.ahead(plot) + distance(plot, b.mainHall); k.planned && cost < lowest {
			best, lowest, corner, found = k, cost, plot, true
		}
	}
	p.keep = best
	return corner, found
}

// widestKeep takes a smaller ring where a whole one has no room.
func (p *player) widestKeep(centre rts.Cell) (k keep) {
	for radius := keepRadius; radius > 3 && !k.planned; radius -= 3 {
		k = p.enclose(centre, radius)
	}
	return k
}

// enclose draws a ring around a cell, widened past whatever cannot be dug. It fails if that takes in the
// main hall, a barracks or too much ground.
func (p *player) enclose(centre rts.Cell, radius int) keep {
	built := map[rts.Cell]rts.Kind{}
	for _, building := range p.census.friendlyBuildings.near(centre, 3*keepRadius) {
		for cell := range square(p.corner(building), p.rules.footprint[building.Kind]) {
			built[cell] = building.Kind
		}
	}
	k := keep{planned: true, centre: centre, radius: radius, inside: map[rts.Cell]bool{centre: true}}
	met := map[rts.Cell]bool{centre: true}
	for queue := []rts.Cell{centre}; len(queue) > 0; queue = queue[1:] {
		for cell := range around(queue[0], 1) {
			if met[cell] || !p.contains(cell) {
				continue
			}
			met[cell] = true
			if built[cell] == rts.TownHall && within(cell, p.base.mainHall, 4) || built[cell] == rts.Barracks || len(k.inside) > maxKeepCells {
				return keep{}
			}
			ground := p.ground(cell)
			if within(cell, centre, radius-1) || built[cell] != 0 || ground.Cover.IsDeposit() || ground.Marks&rts.Source != 0 {
				k.inside[cell], queue = true, append(queue, cell)
			} else {
				k.ring = append(k.ring, cell)
			}
		}
	}
	return k
}

// buildKeep closes the ring once the Monument's builders are inside, then floods it or gives it a gate.
func (p *player) buildKeep() {
	c, k := &p.census, &p.keep
	if !p.wantsKeep() || c.monument == nil || c.monument.Side != p.picture.Side || c.monument.Planned || !p.every(2*second) {
		return
	}
	if k.monument != c.monument.ID {
		if !k.planned || k.centre != c.monument.Cell() {
			*k = p.widestKeep(c.monument.Cell())
		}
		k.monument = c.monument.ID
		k.rampart = p.intel.met[catapult] == 0 && p.intel.met[warrior] > 1000 && p.rules.raiseHeight > p.rules.maxSlope && p.rules.allowed[rts.Gate]
	}
	verb := rts.Dig
	if k.rampart {
		verb = rts.Raise
	}
	if !k.planned || len(c.workers.doing(verb)) > 0 {
		return
	}
	// The diggers come upon woods and quarries that the plan did not know of.
	if !k.closed {
		if wider := p.enclose(k.centre, k.radius); wider.planned {
			k.ring, k.inside = wider.ring, wider.inside
		}
	}
	open := slices.DeleteFunc(slices.Clone(k.ring), func(cell rts.Cell) bool { return !p.isGapInKeep(cell) })
	k.closed = k.closed || len(open) == 0 || k.orders >= maxWorkOrders
	switch {
	case !k.closed:
		crew := p.pickWorkers(open[0], min(keepCrew, len(c.workers)/2, 1+len(open)/2))
		if given := !p.isDangerous(open[0]) && p.give(rts.Order{Do: verb, Cells: open}, crew...); given {
			k.orders++
		}
	case k.rampart && !k.gated:
		corner, found := p.gatePlot(k.ring, p.base.mainHall)
		k.gated = !found || p.buildGate(corner)
	case !k.rampart:
		p.floodKeep()
	}
}

// isGapInKeep reports whether a cell of the ring can be stepped from into the keep, and can still be worked.
func (p *player) isGapInKeep(cell rts.Cell) bool {
	ground, k := p.ground(cell), &p.keep
	spent := ground.Altitude == 0 || ground.Dug() >= p.rules.digDepth
	if k.rampart {
		spent = ground.Raised() >= p.rules.raiseHeight
	}
	if !p.picture.Explored[p.index(cell)] || spent {
		return false
	}
	for next := range around(cell, 1) {
		if k.inside[next] && !p.isBarred(next, cell) {
			return true
		}
	}
	return false
}

// floodKeep fills the moat with water, or else with lava.
func (p *player) floodKeep() {
	k := &p.keep
	for _, fluid := range []rts.Fluid{rts.Water, rts.Lava} {
		if k.poured < len(k.ring) && p.hasFluidNear(fluid) {
			p.flood(k.ring, fluid, &k.poured)
			return
		}
	}
}
