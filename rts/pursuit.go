package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// giveUpTicks is how long a soldier that gave up a chase ignores what it would have to walk to.
	giveUpTicks game.Tick = 40
	// retryTicks is how long a unit that cannot get at its work waits before it looks again.
	retryTicks game.Tick = 10
	// screenTicks is how long a soldier tries to get round the enemies before an ordered target, until it fights them.
	screenTicks = 20
)

// guard is what a unit does with no task: it fights what it has picked, then goes back to its post.
func (m *Match) guard(e *entity) {
	if fighting := m.attackChosen(e); !fighting {
		m.goToPost(e)
	}
}

func (m *Match) goToPost(e *entity) {
	if e.away {
		e.away = m.walkTo(e, path.Point(terrain.Centre(terrain.CellAt(e.post)), 0), Cell{}) == underway
	}
}

// attackChosen goes after the target that a soldier picked for itself, as far as the leash allows.
// It reports whether that takes up the tick.
func (m *Match) attackChosen(e *entity) bool {
	target := m.teamOf(e).inSight(e.target)
	if target == nil {
		// On the march, the next fight starts from wherever the soldier then is.
		e.away = e.away && !e.busy()
		return false
	}
	if m.tick < e.waitUntil && !m.inReach(e, target, target.was, 0) {
		e.target = 0
		return false
	}
	if m.tick < e.waitUntil {
		e.walk.stop()
		return true
	}
	e.leavePost()
	leash := m.values.leash + e.extraLeash
	going := stranded
	if e.pos.Sub(e.post).Squared() < leash.Squared() {
		going = m.chase(e, target)
	}
	hopeless := m.values.edition.has(answers) && m.leadsAstray(e, leash)
	if hopeless && m.mayStepBack(e) {
		e.stepBack()
		e.doing, e.walk.heading = Resting, noMotion
	}
	if going == stranded || hopeless || m.legsLength(e) > 2*leash.Floor() {
		e.target, e.waitUntil = 0, m.tick+giveUpTicks
		e.walk.stop()
	}
	return true
}

// leadsAstray reports whether the way that a soldier has found to its target stops short of it, or makes a
// detour beyond its leash. Setting out would only take it to and fro under fire.
func (m *Match) leadsAstray(e *entity, leash fixed.Num) bool {
	w := &e.walk
	if w.short || m.legsLength(e) > 2*leash.Floor() {
		return true
	}
	return len(w.legs) > 1 && slices.ContainsFunc(w.legs[1:], func(leg terrain.Index) bool {
		return terrain.Centre(m.board.Cell(leg)).Sub(e.post).Squared() >= leash.Squared()
	})
}

func (m *Match) legsLength(e *entity) (cells int) {
	from := e.cell()
	for _, leg := range slices.Backward(e.walk.legs) {
		to := m.board.Cell(leg)
		from, cells = to, cells+cellsApart(from, to)
	}
	return cells
}

// chase brings a unit within reach of a target in sight.
func (m *Match) chase(e, target *entity) walkResult {
	if aim := target.aimPoint(target.was, e.pos); e.tooNear(aim) {
		return m.backAway(e, aim)
	}
	if target.isBuilding() {
		// Making for the nearest wall afresh takes a unit round the building, past those who are at it already.
		if e.justHindered() && m.tick%m.values.acquisitionPeriod == e.phase && e.walk.final && len(e.walk.legs) == 1 {
			e.walk.stop()
		}
		return m.approach(e, m.weaponGoal(e, target, target.was))
	}
	// A unit that is already fighting stays put for as long as its target is in reach.
	margin := slack
	if e.wasDoing == Fighting {
		margin = 0
	}
	if m.inReach(e, target, target.was, margin) {
		e.walk.stop()
		return arrived
	}
	cellsAway := cellsApart(e.cell(), terrain.CellAt(target.was))
	if cellsAway <= nearCells && m.boardOf(e).Clear(e.pos, target.was, detourCost) {
		ahead := target.was.Sub(e.pos)
		distance := ahead.Length()
		e.walk.stop()
		if distance == 0 {
			return underway
		}
		if moved := m.advance(e, ahead.Scale(min(m.stride(e), distance), distance)); moved {
			return underway
		}
	}
	// A route to where the target was is good enough until it has moved a fair part of the way.
	goal := m.weaponGoal(e, target, target.was)
	drift := cellsApart(terrain.CellAt(e.walk.goal.Min), terrain.CellAt(target.was))
	if e.walk.state != stopped && e.walk.goal.Reach == goal.Reach && drift <= cellsAway/4 {
		goal = e.walk.goal
	}
	if going := m.walkTo(e, goal, Cell{}); going == stranded {
		return stranded
	}
	return underway
}
