package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

const (
	sappersWanted, fewSappers, manySappers = 6, 4, 12
	// fillCost is the detour, in steps, that is worth as much as filling one cell.
	fillCost = 14
	// breachRange is how near its goal an army starts to look for a moat in its way.
	breachRange = 32
)

// breach gets the army across moats and ramparts. Sappers go with it from the start against a Monument, when
// there would be no time to send for them.
func (p *player) breach() {
	e := &p.expedition
	if e.setOut == 0 {
		e.breach = nil
		return
	}
	if !p.every(3 * second) {
		return
	}
	// A breach that has been started is kept to, wherever the army has drifted.
	if len(e.breach) == 0 || !within(e.breach[0], e.core, breachRange) {
		e.breach, e.breachFrom = nil, e.core
	}
	if len(e.breach) > 0 || within(e.core, e.goal, breachRange) || p.now() >= e.activeAt+3*second {
		e.breach = p.planBreach(e.breachFrom, e.goal)
	}
	sappers := p.census.workers.where(func(worker *rts.Entity) bool { return e.members[worker.ID] })
	wanted := sappersWanted
	if p.mustStopMonument() && p.profile.camps {
		// Far from home there would be no time to send for more.
		wanted = fewSappers
		if len(e.breach) > 0 || p.isEnemyFar() {
			wanted = manySappers
		}
	}
	if len(sappers) < wanted/2 && (len(e.breach) > 0 || p.mustStopMonument() || p.needsBuilders()) {
		for _, worker := range p.pickWorkers(e.core, min(wanted, len(p.census.workers)/2)) {
			e.members[worker.ID] = true
			sappers = append(sappers, worker)
		}
	}
	free := sappers.where(func(worker *rts.Entity) bool {
		return !p.assigned[worker.ID] && !slices.Contains([]rts.Verb{rts.Fill, rts.Dig, rts.Resume}, doing(worker))
	})
	p.batter(e.breach)
	if len(e.breach) > 0 && !p.census.enemyFighters.where(isSoldier).anyNear(e.breach[0], 4) {
		p.give(p.nextEarthwork(e.breach), free...)
		return
	}
	if p.isBusy() && !p.every(9*second) {
		return
	}
	// They keep behind the army until there is work for them.
	behind := p.clamped(towards(e.core, e.goal, -8, 0))
	p.give(rts.Order{Do: rts.Move, To: &behind}, free.where(func(worker *rts.Entity) bool {
		return !within(worker.Cell(), behind, 8) && (doing(worker) != rts.Move || within(worker.Cell(), worker.Tasks[0].To, 9))
	})...)
}

// needsBuilders reports whether an army that has not gone in yet will camp far from home.
func (p *player) needsBuilders() bool {
	e := &p.expedition
	return p.profile.camps && e.camp.since == 0 && !within(e.goal, p.base.mainHall, farFromHome+campDistance)
}

// batter has the catapults that have nothing to throw at level the first rampart in the army's way.
func (p *player) batter(breach []rts.Cell) {
	at := slices.IndexFunc(breach, func(cell rts.Cell) bool { return p.ground(cell).Raised() > 0 })
	if at < 0 {
		return
	}
	p.give(rts.Order{Do: rts.Bombard, To: &breach[at]}, p.census.soldiers.ofKind(rts.Catapult).where(func(c *rts.Entity) bool {
		return p.expedition.members[c.ID] && c.Doing != rts.Fighting && doing(c) != rts.Bombard
	})...)
}

// isObstacle reports whether a player has made a cell hard to cross, by digging it, by raising it or with a bucket of lava.
func isObstacle(ground rts.Ground) bool {
	return ground.Altitude != ground.Original || ground.Fluid == rts.Lava && ground.Marks&(rts.Bed|rts.Source) == 0
}

// nextEarthwork fills what is dug. Then it digs: ramparts, and lava on level ground, since filling dries a cell.
func (p *player) nextEarthwork(cells []rts.Cell) rts.Order {
	dug := slices.DeleteFunc(slices.Clone(cells), func(cell rts.Cell) bool {
		return p.ground(cell).Dug() == 0
	})
	if len(dug) == 0 {
		return rts.Order{Do: rts.Dig, Cells: cells}
	}
	return rts.Order{Do: rts.Fill, Cells: dug}
}

// planBreach finds the cheapest way between two cells if obstacles may be cleared, and lists the
// obstacles on it and beside it. Unexplored ground is taken to be open.
func (p *player) planBreach(from, to rts.Cell) []rts.Cell {
	const margin = 16
	low := p.clamped(rts.Cell{X: min(from.X, to.X) - margin, Y: min(from.Y, to.Y) - margin})
	high := p.clamped(rts.Cell{X: max(from.X, to.X) + margin, Y: max(from.Y, to.Y) + margin})
	bars := func(cell rts.Cell) bool {
		// Its own wall has gates.
		return p.contains(cell) && isObstacle(p.ground(cell)) && (p.isShutIn() || !slices.Contains(p.wall.cells, cell))
	}
	barred := false
	for y := low.Y; y <= high.Y && !barred; y++ {
		barred = slices.ContainsFunc(p.picture.Ground[y*p.picture.Size:][low.X:high.X+1], isObstacle)
	}
	if !barred {
		return nil
	}
	var cells []rts.Cell
	way := p.cheapestWay(from, to, low, high)
	for i, step := range way {
		if !bars(step) || !p.isBarred(way[max(i-1, 0)], step) && !p.isBarred(step, way[min(i+1, len(way)-1)]) {
			continue
		}
		for cell := range around(step, 1) {
			if bars(cell) && !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
		}
	}
	return cells[:min(len(cells), rts.MaxOrderCells)]
}

// isBarred reports whether a step between two neighbours cannot be taken.
func (p *player) isBarred(from, to rts.Cell) bool {
	here, there := p.ground(from), p.ground(to)
	return there.Fluid == rts.Lava || abs(int(here.Altitude)-int(there.Altitude)) > p.rules.maxSlope
}

// cheapestWay is Dijkstra's search within a rectangle, with a bucket for each cost.
func (p *player) cheapestWay(from, to, low, high rts.Cell) []rts.Cell {
	width := high.X - low.X + 1
	place := func(cell rts.Cell) int { return (cell.Y-low.Y)*width + cell.X - low.X }
	// cameBy is one more than the side by which a cell was entered.
	cameBy := make([]uint8, place(high)+1)
	cameBy[place(from)] = 1
	var buckets [fillCost + 1][]rts.Cell
	buckets[0] = []rts.Cell{from}
	for cost, pending := 0, 1; pending > 0 && cameBy[place(to)] == 0; cost++ {
		bucket := &buckets[cost%len(buckets)]
		for _, at := range *bucket {
			for side, offset := range sides {
				next := shifted(at, offset.X, offset.Y)
				if next.X < low.X || next.Y < low.Y || next.X > high.X || next.Y > high.Y || cameBy[place(next)] != 0 {
					continue
				}
				if price, ok := p.stepPrice(at, next); ok {
					cameBy[place(next)] = uint8(side + 1)
					later := &buckets[(cost+price)%len(buckets)]
					*later = append(*later, next)
					pending++
				}
			}
		}
		pending -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
	var way []rts.Cell
	for at := to; at != from && cameBy[place(at)] != 0; {
		way = append(way, at)
		side := sides[cameBy[place(at)]-1]
		at = shifted(at, -side.X, -side.Y)
	}
	slices.Reverse(way)
	return way
}

// stepPrice is the cost of a side step, once every earthwork has been undone.
func (p *player) stepPrice(from, to rts.Cell) (price int, possible bool) {
	here, knownHere := p.picture.At(from)
	there, knownThere := p.picture.At(to)
	switch {
	case !knownHere || !knownThere:
		return 2, true
	case abs(int(here.Original)-int(there.Original)) > p.rules.maxSlope:
		return 0, false
	case isObstacle(there):
		return fillCost, true
	}
	return 1, there.Fluid != rts.Lava
}
