package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// base is a player's town plan.
type base struct {
	// mainHall is the town hall that the town grows around, and front its edge towards the enemy.
	mainHall, front rts.Cell
	// post is where the garrison waits.
	post rts.Cell

	// taken marks the cells under a building or kept for something else, as of takenAt.
	taken   []bool
	takenAt game.Tick
	// tried holds the places of recent build orders. One that came to nothing is not tried again soon.
	tried []attempt
	// cramped holds the deposits that have no room for a town hall beside them.
	cramped []rts.Cell
	// noPlotUntil is, by kind, when to look again for a place after finding none.
	noPlotUntil [rts.MaxKinds]game.Tick
}

type attempt struct {
	corner rts.Cell
	side   int
	at     game.Tick
}

const attemptMemory = 2 * minute

// planBase settles the town's centre and its front.
func (p *player) planBase() {
	b := &p.base
	hall := p.census.finished[rts.TownHall].nearest(p.picture.Home)
	if hall == nil {
		return
	}
	if b.taken == nil || b.mainHall != hall.Cell() {
		*b = base{mainHall: hall.Cell(), taken: make([]bool, len(p.picture.Ground)), takenAt: -1}
		b.front = p.clamped(towards(b.mainHall, p.centre(), min(p.picture.Size/6, 15), 0))
	}
	b.post = p.highGround(towards(b.front, b.mainHall, 2, 0))
}

// ahead is how far a cell lies from the main hall in the direction of the front.
func (p *player) ahead(cell rts.Cell) int {
	way, offset := p.base.front.Sub(p.base.mainHall), cell.Sub(p.base.mainHall)
	return (way.X*offset.X + way.Y*offset.Y) / max(distance(p.base.front, p.base.mainHall), 1)
}

// frontTurns is the number of steps from the middle of the front to each of its ends, beside the main hall.
const frontTurns = 10

// alongFront is a place some cells outside the front, which is half an ellipse, a third wider than deep.
func (p *player) alongFront(out, turn int) rts.Cell {
	// The cosines of tenths of a right angle, in percent.
	cosine := [frontTurns + 1]int{100, 99, 95, 89, 81, 71, 59, 45, 31, 16, 0}
	b := &p.base
	depth := distance(b.mainHall, b.front)
	aside := (depth*4/3 + out) * cosine[frontTurns-abs(turn)] / 100
	if turn < 0 {
		aside = -aside
	}
	return towards(b.mainHall, b.front, (depth+out)*cosine[abs(turn)]/100, aside)
}

// isBehindFront reports whether a cell is in the rear, or less than some cells outside the front.
func (p *player) isBehindFront(cell rts.Cell, out int) bool {
	b, ahead := &p.base, p.ahead(cell)
	depth := distance(b.mainHall, b.front)
	deep, wide := depth+out, depth*4/3+out
	return ahead < -3 || ahead*ahead*wide*wide+(cell.SquaredTo(b.mainHall)-ahead*ahead)*deep*deep <= deep*deep*wide*wide
}

// highGround is the best place to stand near a cell: blows from above do more damage.
func (p *player) highGround(near rts.Cell) rts.Cell {
	best, bestScore := p.base.mainHall, -1000
	for cell := range around(near, 2) {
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
	if p.keep.planned {
		p.take(shifted(p.keep.centre, -3, -3), 7)
		for _, cell := range p.keep.ring {
			p.take(cell, 1)
		}
	}
	for _, cell := range p.line.cells {
		p.take(cell, 1)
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

// placeFor chooses the corner of a new building.
func (p *player) placeFor(kind rts.Kind) (rts.Cell, bool) {
	b, side := &p.base, p.rules.footprint[kind]
	depth, near := distance(b.mainHall, b.front), b.mainHall
	switch kind {
	case rts.TownHall:
		return p.placeHall()
	case rts.Monument:
		if corner, ok := p.placeMonument(); ok {
			return corner, true
		}
		near = towards(b.mainHall, b.front, -depth, 0)
	case rts.Barracks:
		near = towards(b.mainHall, b.front, depth/3, depth/2*(p.census.count[kind]%2*2-1))
	case rts.Tower:
		return p.findPlot(p.towerPost(p.census.count[rts.Tower]), side, func(rts.Cell) bool { return true })
	}
	// Buildings keep behind the front, and leave room by the deposits for workers and for town halls.
	behind := func(corner rts.Cell) bool {
		return p.isBehindFront(shifted(corner, side/2, side/2), -4) && !p.keep.inside[corner]
	}
	suits := func(corner rts.Cell) bool {
		if !behind(corner) {
			return false
		}
		for cell := range square(shifted(corner, -2, -2), side+4) {
			if ground, _ := p.picture.At(cell); ground.Cover.IsDeposit() {
				return false
			}
		}
		return true
	}
	if kind == rts.Barracks || kind == rts.Monument {
		if corner, ok := p.findPlot(near, side, suits); ok {
			return corner, true
		}
	}
	p.markTaken()
	// A town that has filled the ground behind its front spreads along the flanks. Only what an army needs most goes farther.
	anywhere := func(corner rts.Cell) bool {
		return !p.keep.inside[corner] && (p.isBehindFront(corner, 0) || p.ahead(corner) < 3 || kind == rts.Barracks ||
			p.census.count[kind] < 2 || kind == rts.Farm && p.census.count[kind] < 20)
	}
	for pass, wanted := range []func(rts.Cell) bool{suits, behind, anywhere} {
		for _, index := range p.homeMap.reached {
			corner := rts.Cell{X: int(index) % p.picture.Size, Y: int(index) / p.picture.Size}
			if steps, _ := p.walk(corner); steps > 16+pass*pass*7 {
				break
			}
			if p.isPlot(corner, side) && wanted(corner) {
				return corner, true
			}
		}
	}
	return rts.Cell{}, false
}

// towerPost is where a player's nth tower goes: by its Monument, among its workers when it is rushed, or else
// in pairs at the front and on the flanks.
func (p *player) towerPost(n int) rts.Cell {
	b := &p.base
	depth := distance(b.mainHall, b.front)
	switch {
	case p.census.monument != nil && p.census.monument.Side == p.picture.Side:
		return towards(p.census.monument.Cell(), b.front, 5, n%3*4-4)
	case p.isBehind() && len(p.census.workers) > 0 && len(p.census.soldiers) < siegeArmy:
		return p.census.workers.core()
	case n%4 < 2:
		return towards(b.mainHall, b.front, depth-2, 7*(n%2*2-1))
	}
	ring := [][2]int{{4, 9}, {4, -9}, {7, 6}, {7, -6}, {0, 9}, {0, -9}}[(n/4*2+n%2)%6]
	return towards(b.mainHall, b.front, depth*ring[0]/8, depth*ring[1]/8)
}
