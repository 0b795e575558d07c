package bot

import "github.com/rejeu/rejeu/rts"

const (
	// coreRadius is how far from the main hall and from the Monument's plot a wall keeps, which is out of a catapult's range.
	coreRadius = 12
	// buildingWorth is how many cells of wall it pays to add, to take one more building in.
	buildingWorth = 4
	// buildingMargin is the room for a garrison between a building and the wall.
	buildingMargin = 5
	// detourCost is what a cell that takes no rampart adds to a wall, which must go round it.
	detourCost = 8
	// uncuttable is more than the length of any wall.
	uncuttable = 1 << 14
)

// flowCell is a cell of the network whose minimum cut is the shortest wall. Cliffs, lava and the
// map's edge carry nothing, so the cut follows them.
type flowCell struct {
	// spare is what more can flow to each neighbour, and drain what more can end here.
	spare [len(sides)]int16
	drain int16
	// The search numbered seenBy came in by the side cameBy.
	seenBy int16
	cameBy int8
}

// wallReach is how far from the main hall a wall may stand, which takes in the cliffs of the home plateau.
func (p *player) wallReach() int { return min(p.picture.Size*2/5, 46) }

// shortestBoundary marks the cells that the shortest wall around the town takes in.
func (p *player) shortestBoundary() (inside []bool) {
	size, hall := p.picture.Size, p.base.mainHall
	reach := p.wallReach()
	cells, rim := p.flowNetwork(reach)
	moves := [len(sides)]int{1, size, -1, -size}
	var queue []int
	var search int16
	for flowed := true; flowed; {
		search++
		queue, flowed = append(queue[:0], rim...), false
		for _, at := range rim {
			cells[at].seenBy, cells[at].cameBy = search, -1
		}
		for next := 0; next < len(queue); next++ {
			at := queue[next]
			if cells[at].drain > 0 && sendOne(cells, moves, at) {
				flowed = true
				continue
			}
			for side, move := range moves {
				if cells[at].spare[side] > 0 && cells[at+move].seenBy != search {
					cells[at+move].seenBy, cells[at+move].cameBy = search, int8(side)
					queue = append(queue, at+move)
				}
			}
		}
	}
	return p.groundAround(hall, func(cell rts.Cell) bool { return within(cell, hall, reach) && cells[p.index(cell)].seenBy != search })
}

// groundAround marks the cells that can be walked to from one, over those that are allowed.
func (p *player) groundAround(start rts.Cell, allowed func(rts.Cell) bool) (marked []bool) {
	marked = make([]bool, len(p.picture.Ground))
	marked[p.index(start)] = true
	for queue := []rts.Cell{start}; len(queue) > 0; queue = queue[1:] {
		for _, offset := range sides {
			if next := queue[0].Add(offset); p.contains(next) && !marked[p.index(next)] && allowed(next) && p.mayBeCrossed(queue[0], next) {
				marked[p.index(next)], queue = true, append(queue, next)
			}
		}
	}
	return marked
}

// sendOne sends one unit along the way by which a search came to a cell, unless an earlier one has used that up.
func sendOne(cells []flowCell, moves [len(sides)]int, end int) bool {
	for at := end; cells[at].cameBy >= 0; at -= moves[cells[at].cameBy] {
		if side := cells[at].cameBy; cells[at-moves[side]].spare[side] == 0 {
			return false
		}
	}
	cells[end].drain--
	for at := end; cells[at].cameBy >= 0; at -= moves[cells[at].cameBy] {
		side := cells[at].cameBy
		cells[at-moves[side]].spare[side]--
		cells[at].spare[(side+2)%4]++
	}
	return true
}

// flowNetwork is the land within reach of the main hall. Its rim is where the enemy comes from.
func (p *player) flowNetwork(reach int) (cells []flowCell, rim []int) {
	hall := p.base.mainHall
	cells = make([]flowCell, len(p.picture.Ground))
	p.markBuilt()
	for cell := range around(hall, reach) {
		if !p.contains(cell) || !within(cell, hall, reach) {
			continue
		}
		at := p.index(cell)
		if !within(cell, hall, reach-2) {
			rim = append(rim, at)
		} else if within(cell, hall, coreRadius) || p.base.spare != nil && within(cell, *p.base.spare, coreRadius) && within(cell, hall, reach-6) {
			cells[at].drain = uncuttable
		}
		for side, offset := range sides {
			switch next := cell.Add(offset); {
			case !p.contains(next) || !within(next, hall, reach) || !p.mayBeCrossed(cell, next):
			case p.takesRampart(cell):
				cells[at].spare[side] = 1
			default:
				cells[at].spare[side] = detourCost
			}
		}
	}
	for _, building := range p.census.friendlyBuildings.near(hall, reach-buildingMargin-4) {
		at := p.index(p.clamped(towards(hall, building.Cell(), distance(hall, building.Cell())+buildingMargin, 0)))
		cells[at].drain = min(cells[at].drain+buildingWorth, uncuttable)
	}
	return cells, rim
}

// mayBeCrossed reports whether one might step between two neighbours. Unexplored ground is taken to be open.
func (p *player) mayBeCrossed(a, b rts.Cell) bool {
	if !p.picture.Explored[p.index(a)] || !p.picture.Explored[p.index(b)] {
		return true
	}
	return !p.isBarred(a, b) && !p.isBarred(b, a)
}
