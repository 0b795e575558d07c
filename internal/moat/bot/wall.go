package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// A wall is planned once there are wallPlanArmy soldiers, and begun once the population left is wallRoom.
	wallPlanArmy, wallRoom = 20, 45
	// wallRound is the time between two orders to the crew, in which a worker raises about four cells by a level.
	wallRound = 14 * second
	// maxWallRounds is when a wall counts as closed, in case some cell cannot be got at.
	maxWallRounds = 14
	// wallLane is the ground on each side of a wall that is kept clear for the garrison.
	wallLane = 3
	// wallDanger is how near an enemy stops the work on a cell.
	wallDanger = 11
)

// wall is the ramparts that close a town, with the cliffs between them.
type wall struct {
	// inside marks the cells that it takes in, and is nil until it is planned.
	inside []bool
	// cells is its line, whether raised yet or not, and levelsLeft the work that it still needs.
	cells      []rts.Cell
	levelsLeft int
	// built marks the cells under the team's buildings, and decks those under its gates.
	built, decks map[rts.Cell]bool
	// rounds counts the orders to raise it, and gatesTried those to build a gate.
	rounds, gatesTried int
	closed             bool
	due                game.Tick
}

func (p *player) isInsideWall(cell rts.Cell) bool {
	return p.contains(cell) && p.wall.inside[p.index(cell)]
}

// raiseWall plans the wall, raises it with its gates, and from then on mends what is broken.
func (p *player) raiseWall() {
	w := &p.wall
	if p.profile.works&ramparts == 0 || p.rules.raiseHeight <= p.rules.maxSlope || !p.rules.allowed[rts.Gate] || p.picture.Size < 64 ||
		!p.every(2*second) || p.now() < w.due || p.base.taken == nil || p.ration.Left() <= 2 {
		return
	}
	if p.mustStopMonument() {
		// An enemy who holds one will not come, and the assault needs the wood.
		return
	}
	if w.inside == nil {
		if len(p.census.soldiers) < wallPlanArmy || p.isThreatened() {
			return
		}
		w.inside = p.shortestBoundary()
	}
	w.due = p.now() + wallRound
	p.traceWall()
	p.planBase()
	low, gaps := p.measureWall()
	if w.rounds > 0 {
		p.gateWall()
		w.closed = w.closed || gaps <= 2 || w.rounds >= maxWallRounds
	}
	if len(low) == 0 || p.standing().Stock.Stone < 100 || w.rounds == 0 && p.room() > wallRoom {
		return
	}
	if p.letCrewFinish(low) {
		w.rounds++
		return
	}
	low = low[:min(len(low), rts.MaxOrderCells)]
	if given := p.give(rts.Order{Do: rts.Raise, Cells: low}, p.wallCrew(low)...); given {
		w.rounds++
	}
}

// letCrewFinish reports whether the last cells are in water and each has a worker, and sends the others back to the woods.
// A level in water takes longer than a round, and a new order would start it afresh.
func (p *player) letCrewFinish(low []rts.Cell) bool {
	crew := p.census.workers.doing(rts.Raise).where(p.isFree)
	if len(crew) < len(low) || !slices.ContainsFunc(low, func(cell rts.Cell) bool { return p.ground(cell).Fluid != rts.Dry }) {
		return false
	}
	if spare := crew.where(func(worker *rts.Entity) bool { return worker.Doing == rts.Resting }); len(crew)-len(spare) >= len(low) {
		p.sendToGather(spare, wood, p.countCrews())
	}
	return true
}

// measureWall lists the cells to raise, and counts those that can still be walked over. Only a Monument is worth the full height.
func (p *player) measureWall() (low []rts.Cell, gaps int) {
	w, height := &p.wall, p.rules.maxSlope+1
	if p.census.monument != nil || w.closed && p.wantsMonument() {
		height = p.rules.raiseHeight
	}
	w.levelsLeft = 0
	for _, cell := range w.cells {
		raised := p.ground(cell).Raised()
		if raised >= height || w.built[cell] || p.census.enemyFighters.anyNear(cell, wallDanger) {
			continue
		}
		low, w.levelsLeft = append(low, cell), w.levelsLeft+height-raised
		if raised <= p.rules.maxSlope {
			gaps++
		}
	}
	return low, gaps
}

// wallCrew is those who are at work on it, and others from near each part of the line.
func (p *player) wallCrew(low []rts.Cell) group {
	crew := p.census.workers.doing(rts.Raise).where(p.isFree)
	wanted := min(len(p.census.workers)/3, 1+p.wall.levelsLeft/6)
	for i := len(crew); i < wanted; i++ {
		for _, worker := range p.pickWorkers(low[i*len(low)/wanted], 1) {
			crew, p.assigned[worker.ID] = append(crew, worker), true
		}
	}
	return crew
}

func (p *player) markBuilt() {
	w := &p.wall
	w.built, w.decks = map[rts.Cell]bool{}, map[rts.Cell]bool{}
	for _, building := range p.census.friendlyBuildings {
		for cell := range square(p.corner(building), p.rules.footprint[building.Kind]) {
			if w.built[cell] = true; building.Kind == rts.Gate {
				w.decks[cell] = true
			}
		}
	}
}

// takesRampart reports whether a cell can be raised, as far as is known.
func (p *player) takesRampart(cell rts.Cell) bool {
	ground, known := p.picture.At(cell)
	return !known || !ground.Cover.IsDeposit() && ground.Marks&rts.Source == 0 && !p.wall.built[cell]
}

// traceWall finds the cells from which one could step inside. It takes in those that cannot be raised, or
// not far enough, so the line goes round the woods that the plan did not know of.
func (p *player) traceWall() {
	w, hall := &p.wall, p.base.mainHall
	p.markBuilt()
	onLine := map[rts.Cell]bool{}
	w.cells = slices.DeleteFunc(w.cells, func(cell rts.Cell) bool { return p.ground(cell).Raised() == 0 && !w.decks[cell] })
	for _, cell := range w.cells {
		onLine[cell] = true
	}
	var queue []rts.Cell
	for cell := range around(hall, homeRange) {
		if p.isInsideWall(cell) {
			queue = append(queue, cell)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for next := range around(queue[0], 1) {
			if !p.contains(next) || p.isInsideWall(next) || w.decks[next] || !p.mayBeCrossed(queue[0], next) {
				continue
			}
			if spent := p.ground(next).Raised() >= p.rules.raiseHeight; (spent || !p.takesRampart(next)) && within(next, hall, homeRange) {
				w.inside[p.index(next)], queue = true, append(queue, next)
			} else if !onLine[next] {
				onLine[next], w.cells = true, append(w.cells, next)
			}
		}
	}
}
