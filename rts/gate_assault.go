package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// assaultGate turns a soldier that is cut off from the aim of its attack against the enemy gate that
// bars the way. It reports whether that takes up the tick.
func (m *Match) assaultGate(e *entity, job *task) bool {
	t := m.teamOf(e)
	if len(t.enemyGates) == 0 || e.has(Works) {
		return false
	}
	aim, known := m.aimOfAttack(e, job)
	if !known || t.board.Meets(&aim, e.pos, 0) || t.board.Reaches(e.cell(), &aim) {
		return false
	}
	gate, found := m.gateInTheWay(e, aim.Cells().Grow(aim.Reach.Ceil()), &aim)
	if !found {
		return false
	}
	e.target = 0
	if job.do == Attack {
		e.waitUntil = 0
	}
	seen := t.inSight(gate.handle)
	if seen == nil {
		m.approach(e, path.Area(gate.plot, e.values.reach))
		return true
	}
	// On an attack-move, a target would put it on the leash of those that it picks by itself.
	if going := m.chase(e, seen); going == arrived || job.do == Attack {
		e.target = gate.handle
	}
	return true
}

// aimOfAttack is where an order to attack, or to attack-move, would have a soldier stand.
func (m *Match) aimOfAttack(e *entity, job *task) (aim path.Goal, known bool) {
	t := m.teamOf(e)
	if job.do == AttackMove {
		return path.Point(terrain.Centre(m.board.Cell(job.at)), 0), true
	}
	if target := t.inSight(job.target); target != nil {
		return m.weaponGoal(e, target, target.was), true
	}
	if lastSeen := t.memory(job.target); lastSeen != nil {
		return path.Area(m.memoryFootprint(lastSeen), e.values.reach), true
	}
	return aim, false
}

// gateInTheWay is the nearest gate that a soldier can walk up to, among those that start the ways to
// an aim with the fewest gates to break.
func (m *Match) gateInTheWay(e *entity, around terrain.Rect, aim *path.Goal) (nearest knownGate, found bool) {
	t := m.teamOf(e)
	// beyond lists the regions that lead to the aim. It grows by one gate at a time, until it meets the soldier's.
	beyond, own := make([]path.Region, 0, 16), t.board.Region(e.cell())
	for cell := range m.board.Within(around) {
		if region := t.board.Region(cell); !slices.Contains(beyond, region) && t.board.Meets(aim, terrain.Centre(cell), 0) {
			beyond = append(beyond, region)
		}
	}
	distance := func(gate knownGate) int { return gate.plot.Clamp(e.cell()).SquaredTo(e.cell()) }
	var room [16]path.Region
	for done := 0; !found && done < len(beyond); {
		last := beyond[done:]
		done = len(beyond)
		for _, gate := range t.enemyGates {
			sides := t.sidesOfGate(room[:0], gate)
			if !slices.ContainsFunc(sides, func(side path.Region) bool { return slices.Contains(last, side) }) {
				continue
			}
			if slices.Contains(sides, own) && (!found || distance(gate) < distance(nearest)) {
				nearest, found = gate, true
			}
			for _, side := range sides {
				if !slices.Contains(beyond, side) {
					beyond = append(beyond, side)
				}
			}
		}
	}
	return nearest, found
}

// sidesOfGate appends the regions that the fall of a gate would join. That of a site joins none.
func (t *team) sidesOfGate(sides []path.Region, gate knownGate) []path.Region {
	seen, lastSeen := t.inSight(gate.handle), t.memory(gate.handle)
	if finished := seen != nil && seen.isFinished() || lastSeen != nil && lastSeen.workLeft == 0; !finished {
		return sides
	}
	for cell, i := range t.board.Within(gate.plot.Grow(1)) {
		deck := gate.plot.Clamp(cell)
		if cell.SquaredTo(deck) != 1 || !t.board.Open(i) || !t.board.Level(i, t.board.Index(deck)) {
			continue
		}
		if region := t.board.Region(cell); !slices.Contains(sides, region) {
			sides = append(sides, region)
		}
	}
	return sides
}
