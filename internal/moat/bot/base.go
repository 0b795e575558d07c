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
	// spare is the corner of a plot in the rear that is kept for a Monument, since a town soon fills its land.
	spare *rts.Cell

	// taken marks the cells under a building or kept for something else, as of takenAt.
	taken   []bool
	takenAt game.Tick
	// tried holds the places of recent build orders. One that came to nothing is not tried again soon.
	tried []attempt
	// cramped holds the deposits that have no room for a town hall beside them, since crampedAt.
	cramped   []rts.Cell
	crampedAt game.Tick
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
		p.face(p.centre())
	}
	b.post = p.highGround(towards(b.front, b.mainHall, 2, 0))
	if len(p.wall.cells) > 0 {
		b.post = p.behindWall(b.front, guardDepth+1)
	}
	if b.spare == nil && p.profile.monumentArmy > 0 && p.census.count[rts.Farm] >= 8 && p.census.monument == nil {
		if corner, found := p.findPlot(p.clamped(towards(b.mainHall, b.front, -12, 0)), p.rules.footprint[rts.Monument], p.isInRear); found {
			b.spare, b.takenAt = &corner, -1
		}
	}
}

// face turns the front towards a cell.
func (p *player) face(cell rts.Cell) {
	depth := min(p.picture.Size/6, 15)
	if p.profile.siege || p.profile.works&(marshes|ramparts) != 0 {
		// Catapults shell whatever stands beyond the earthworks, and an army behind them needs open ground.
		depth = min(p.picture.Size/4, 26)
	}
	p.base.front = p.clamped(towards(p.base.mainHall, cell, depth, 0))
}

// ahead is how far a cell lies from the main hall in the direction of the front.
func (p *player) ahead(cell rts.Cell) int {
	way, offset := p.base.front.Sub(p.base.mainHall), cell.Sub(p.base.mainHall)
	return (way.X*offset.X + way.Y*offset.Y) / max(distance(p.base.front, p.base.mainHall), 1)
}

func (p *player) isInRear(cell rts.Cell) bool { return p.ahead(cell) < -3 }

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
		if spare := b.spare; spare != nil {
			b.spare = nil
			return *spare, true
		}
		near = towards(b.mainHall, b.front, -depth, 0)
	case rts.Barracks:
		if c := &p.census; c.count[kind] == 0 && len(c.workers) > 0 && p.mindsRushes() {
			// Among the workers, the first goes up at once, and under their guard.
			if corner, ok := p.findPlot(c.workers.core(), side, func(rts.Cell) bool { return true }); ok {
				return corner, true
			}
		}
		near = towards(b.mainHall, b.front, depth/3, depth/2*(p.census.count[kind]%2*2-1))
	case rts.Tower:
		if corner, ok := p.placeWallTower(); ok {
			return corner, true
		}
		return p.findPlot(p.towerPost(p.census.count[rts.Tower]), side, func(rts.Cell) bool { return true })
	}
	return p.placeInTown(kind, near)
}

// isTownGround reports whether a plot is inside the wall or, until one is planned, behind the front.
func (p *player) isTownGround(corner rts.Cell, side int) bool {
	if p.wall.inside != nil {
		return p.isInsideWall(corner)
	}
	return p.isBehindFront(shifted(corner, side/2, side/2), -4) && !p.keep.inside[corner]
}

// placeInTown takes the best kind of plot that is left. A barracks or a Monument goes near a cell if it can.
func (p *player) placeInTown(kind rts.Kind, near rts.Cell) (rts.Cell, bool) {
	b, side := &p.base, p.rules.footprint[kind]
	// Buildings keep behind the front, and leave room by the deposits for workers and for town halls.
	behind := func(corner rts.Cell) bool { return p.isTownGround(corner, side) }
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
	passes := []func(rts.Cell) bool{suits, behind, anywhere}
	if kind == rts.Barracks {
		// Beyond the front it would be shelled first, so the flanks come before that.
		passes = slices.Insert(passes, 2, func(corner rts.Cell) bool {
			centre := shifted(corner, side/2, side/2)
			ahead := p.ahead(centre)
			return behind(corner) || !p.keep.inside[corner] && (ahead < 3 || 6*ahead*ahead < centre.SquaredTo(b.mainHall))
		})
	}
	for pass, wanted := range passes {
		for _, index := range p.homeMap.reached {
			corner := rts.Cell{X: int(index) % p.picture.Size, Y: int(index) / p.picture.Size}
			if steps, _ := p.walk(corner); steps > 16+min(pass*pass*8, 32) {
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
