package bot

import "github.com/rejeu/rejeu/rts"

// guardDepth is how far behind the wall the garrison stands, which is within its cover.
// Until the enemy is in, catapults stand at batteryDepth, to reach more of those outside.
const guardDepth, batteryDepth = 5, 3

// isSafeSide reports whether a cell is inside the wall or, without one, behind the front.
func (p *player) isSafeSide(cell rts.Cell) bool {
	if p.wall.closed {
		return p.isInsideWall(cell)
	}
	return p.isBehindFront(cell, 0)
}

// behindWall is a place inside, some cells from the part of the wall that is nearest to a cell.
func (p *player) behindWall(cell rts.Cell, depth int) rts.Cell {
	nearest := p.base.front
	for i, part := range p.wall.cells {
		if i == 0 || part.SquaredTo(cell) < nearest.SquaredTo(cell) {
			nearest = part
		}
	}
	wanted := towards(nearest, p.base.mainHall, depth, 0)
	for _, offset := range spiral {
		if _, reached := p.walk(wanted.Add(offset)); reached && p.isInsideWall(wanted.Add(offset)) {
			return wanted.Add(offset)
		}
	}
	return p.base.post
}

// manWall keeps the garrison behind the part of the wall that an army is at, and reports whether it did.
func (p *player) manWall(garrison group) bool {
	t := &p.threat
	besieged := t.sawArmySince(p.now()-20*second) || p.isThreatened() && (t.force.soldiers() >= 5 || p.isEnemyComing())
	if !p.wall.closed || !besieged || p.rules.odds(garrison.force(), p.intel.seen) >= sallyOdds {
		return false
	}
	isIn := func(unit *rts.Entity) bool { return p.isInsideWall(unit.Cell()) }
	if out := garrison.where(func(soldier *rts.Entity) bool { return !isIn(soldier) }); len(out) > len(garrison)/2 && t.intruders.anyNear(out.core(), 12) {
		// An army that is caught outside would be cut down on its way to a gate.
		return false
	}
	goal, prize := p.behindWall(t.at, guardDepth), p.base.mainHall
	if monument := p.census.monument; monument != nil {
		prize = monument.Cell()
	}
	if foe := t.intruders.where(isIn).nearest(prize); foe != nil {
		// Those who met it in the breach would be drawn outside.
		if goal = foe.Cell(); within(goal, p.behindWall(goal, 0), guardDepth-1) {
			goal = p.behindWall(goal, guardDepth-1)
		}
	}
	p.march(&p.bank.strays, garrison.where(func(soldier *rts.Entity) bool { return !isIn(soldier) }), rts.Move, p.behindWall(t.at, guardDepth+1))
	guard := garrison.where(isIn)
	if len(t.intruders.where(isIn)) < 3 {
		p.march(&p.battery, guard.ofKind(rts.Catapult), rts.AttackMove, p.behindWall(t.at, batteryDepth))
		guard = guard.where(isQuick)
	}
	p.march(&p.garrison, guard, rts.AttackMove, goal)
	return true
}

// placeWallTower finds a place in the wall's cover, where the last army came. A Monument's towers stand beside it instead.
func (p *player) placeWallTower() (corner rts.Cell, found bool) {
	if !p.wall.closed || p.census.monument != nil {
		return corner, false
	}
	facing := p.base.front
	if p.threat.armyAt > 0 {
		facing = p.threat.armyNear
	}
	return p.findPlot(p.behindWall(facing, guardDepth), p.rules.footprint[rts.Tower], p.isInsideWall)
}
