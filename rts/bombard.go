package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func (m *Match) knowsRaised(e *entity, i terrain.Index) bool {
	g := m.teamOf(e).known(i)
	return g.Altitude > g.Original
}

// bombard brings a catapult within range of a cell, and throws at it. Raised ground is bombarded until it is
// level; other ground for as long as no order is queued.
func (m *Match) bombard(e *entity, job *task) (finished bool, err error) {
	if job.razing && !m.knowsRaised(e, job.to) {
		return true, nil
	}
	aim := terrain.Centre(m.board.Cell(job.to))
	var going walkResult
	if e.tooNear(aim) {
		going = m.backAway(e, aim)
	} else {
		going = m.approach(e, path.Point(aim, e.values.reach))
	}
	switch going {
	case underway:
		return false, nil
	case stranded:
		return false, errUnreachable
	case arrived:
	}
	e.doing = Fighting
	if m.tick < e.nextBlow {
		return false, nil
	}
	e.nextBlow = m.tick + e.values.reload
	m.throw(e, aim)
	// The ground may have come into sight on the way.
	job.razing = m.knowsRaised(e, job.to)
	return !job.razing && len(e.tasks) > 1, nil
}

// tooNear reports whether a position is within an entity's minimum range.
func (e *entity) tooNear(p fixed.Vec) bool {
	return p.Sub(e.pos).Squared() < e.values.minReach.Squared()
}

// backAway walks a unit to the nearest cell from which a position is beyond its minimum range.
func (m *Match) backAway(e *entity, from fixed.Vec) walkResult {
	board, farEnough := m.boardOf(e), (e.values.minReach + slack).Squared()
	goal := e.walk.goal
	if e.walk.state == stopped || goal.Reach != 0 || goal.Min.Sub(from).Squared() < farEnough {
		spot := board.Nearest(e.cell(), e.cell(), e.values.minReach.Ceil()+2, func(i terrain.Index) bool {
			cell := board.Cell(i)
			return terrain.Centre(cell).Sub(from).Squared() >= farEnough && board.Clear(e.pos, terrain.Centre(cell), 4*detourCost)
		})
		if spot == terrain.Nowhere {
			return stranded
		}
		goal = path.Point(terrain.Centre(board.Cell(spot)), 0)
	}
	if going := m.walkTo(e, goal, Cell{}); going == stranded {
		return stranded
	}
	return underway
}
