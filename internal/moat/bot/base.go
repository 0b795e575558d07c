package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// base is a player's town plan.
type base struct {
	// mainHall is the town hall that the town grows around, and front where attacks are expected.
	mainHall, front rts.Cell
	// garrisonPost is where the garrison waits.
	garrisonPost rts.Cell
	// monumentPlot is the centre of the ground kept for a Monument and its moat.
	monumentPlot    rts.Cell
	hasMonumentPlot bool

	// taken marks the cells under a building or kept for something else, as of takenAt.
	taken   []bool
	takenAt game.Tick
	// tried holds the places of recent build orders. One that came to nothing is not tried again soon.
	tried []attempt
	// noPlotUntil is, by kind, when to look again for a place after finding none.
	noPlotUntil [rts.MaxKinds]game.Tick
}

type attempt struct {
	corner rts.Cell
	side   int
	at     game.Tick
}

const attemptMemory = 2 * minute

// planBase settles the front and the post of the garrison, and keeps a place for a Monument.
func (p *player) planBase() {
	b := &p.base
	hall := p.census.finished[rts.TownHall].nearest(p.picture.Home)
	if hall == nil {
		return
	}
	if b.taken == nil || b.mainHall != hall.Cell() {
		*b = base{mainHall: hall.Cell(), taken: make([]bool, len(p.picture.Ground)), takenAt: -1}
		b.front = p.clamped(towards(b.mainHall, p.centre(), min(p.picture.Size/9, 19), 0))
	}
	b.garrisonPost = p.highGround(towards(b.mainHall, b.front, distance(b.mainHall, b.front)*2/3, 0))
	if !b.hasMonumentPlot && p.plan.monument != never {
		behind := towards(b.mainHall, b.front, -10, 0)
		side := 2*moatRadius + 1
		if corner, ok := p.findPlot(behind, side, 1, func(rts.Cell) bool { return true }); ok {
			b.monumentPlot, b.hasMonumentPlot = shifted(corner, moatRadius, moatRadius), true
			b.takenAt = -1
		}
	}
}

// highGround is the best place to stand near a cell: blows from above do more damage.
func (p *player) highGround(near rts.Cell) rts.Cell {
	best, bestScore := p.base.mainHall, -1000
	for cell := range around(near, 4) {
		if _, reached := p.walk(cell); reached {
			if score := 5*int(p.ground(cell).Altitude) - distance(cell, near); score > bestScore {
				best, bestScore = cell, score
			}
		}
	}
	return best
}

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
	if b.hasMonumentPlot {
		p.take(shifted(b.monumentPlot, -moatRadius, -moatRadius), 2*moatRadius+1)
	}
	// A garrison that stood among the barracks would keep recruits from coming out.
	room := min(1+root(p.profile.soldiers)/2, p.picture.Size/32)
	p.take(shifted(b.garrisonPost, -room, -room), 2*room+1)
	for _, cell := range p.trench() {
		p.take(cell, 1)
	}
}

func (p *player) take(corner rts.Cell, side int) {
	for cell := range square(corner, side) {
		if p.contains(cell) {
			p.base.taken[p.index(cell)] = true
		}
	}
}

// findPlot gives the corner of the free square nearest to a cell. With a pitch over 1, it keeps to
// a grid of streets, which packs a town tightly and lets the search go that much farther.
func (p *player) findPlot(near rts.Cell, side, pitch int, suits func(corner rts.Cell) bool) (rts.Cell, bool) {
	p.markTaken()
	origin := shifted(near, -side/2, -side/2)
	origin = shifted(origin, -(origin.X-p.base.mainHall.X)%pitch, -(origin.Y-p.base.mainHall.Y)%pitch)
	for _, offset := range spiral {
		corner := shifted(origin, offset.X*pitch, offset.Y*pitch)
		if p.isPlot(corner, side) && suits(corner) {
			return corner, true
		}
	}
	return rts.Cell{}, false
}

// isPlot reports whether a square is level, bare and safe, with a street all around it. Since
// every building has one, no building can wall anything in.
func (p *player) isPlot(corner rts.Cell, side int) bool {
	if _, reached := p.walk(corner); !reached || p.base.taken[p.index(corner)] {
		return false
	}
	first := p.ground(corner).Altitude
	low, high, streetLow, streetHigh := first, first, first, first
	for cell := range square(shifted(corner, -1, -1), side+2) {
		ground, known := p.picture.At(cell)
		if !known || p.base.taken[p.index(cell)] || ground.Fluid == rts.Lava {
			return false
		}
		streetLow, streetHigh = min(streetLow, ground.Altitude), max(streetHigh, ground.Altitude)
		if x, y := cell.X-corner.X, cell.Y-corner.Y; min(x, y) >= 0 && max(x, y) < side {
			if !ground.Wettable() || ground.Altitude < ground.Original {
				return false
			}
			low, high = min(low, ground.Altitude), max(high, ground.Altitude)
		}
	}
	return int(high-low) <= p.rules.footprintSlope && int(streetHigh-streetLow) <= p.rules.maxSlope &&
		!p.isDangerous(corner)
}

// placeFor chooses the corner of a new building.
func (p *player) placeFor(kind rts.Kind) (rts.Cell, bool) {
	b, side := &p.base, p.rules.footprint[kind]
	depth, near := distance(b.mainHall, b.front), b.mainHall
	switch kind {
	case rts.TownHall:
		return p.placeHall()
	case rts.Monument:
		corner := shifted(b.monumentPlot, -side/2, -side/2)
		if b.hasMonumentPlot && !slices.ContainsFunc(b.tried, func(a attempt) bool { return a.corner == corner }) {
			return corner, true
		}
	case rts.Barracks:
		near = towards(b.mainHall, b.front, depth/4, depth/2*(p.census.count[kind]%2*2-1))
	case rts.Tower:
		near = p.towerPost(p.census.count[rts.Tower])
	default:
		near = towards(b.mainHall, b.front, -depth/5, 0)
	}
	// Buildings keep off the lanes that workers take to the deposits.
	clearOfLanes := func(corner rts.Cell) bool {
		for cell := range square(shifted(corner, -2, -2), side+4) {
			if ground, _ := p.picture.At(cell); ground.Cover.IsDeposit() {
				return false
			}
		}
		return true
	}
	if corner, ok := p.findPlot(near, side, 4, clearOfLanes); ok {
		return corner, true
	}
	return p.findPlot(near, side, 1, func(rts.Cell) bool { return true })
}

// towerPost is where a player's nth tower goes: one by the town hall, then pairs at the front
// between others on a ring around the town.
func (p *player) towerPost(n int) rts.Cell {
	b := &p.base
	depth := distance(b.mainHall, b.front)
	switch {
	case p.census.monument != nil && p.census.monument.Side == p.picture.Side:
		return p.census.monument.Cell()
	case n == 0:
		return towards(b.mainHall, b.front, 5, 0)
	case n%4 == 1 || n%4 == 2:
		return towards(b.mainHall, b.front, depth-2, 7*(n%4*2-3))
	}
	ring := [][2]int{{2, 6}, {2, -6}, {-2, 6}, {-2, -6}, {5, 4}, {5, -4}, {-6, 0}}[n/2%7]
	return towards(b.mainHall, b.front, depth*ring[0]/8, depth*ring[1]/8)
}
