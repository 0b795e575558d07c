package rts

import (
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func (m *Match) admitAttack(e *entity, job *task) error {
	t := m.teamOf(e)
	if target := t.inSight(job.target); target != nil {
		if target.team == e.team {
			return errWrongTarget
		}
		job.to = m.board.Under(target.pos)
	} else if lastSeen := t.memory(job.target); lastSeen != nil {
		job.to = m.board.Under(m.values.centreOf(lastSeen.kind, lastSeen.corner))
	} else {
		return errUnknownTarget
	}
	job.at = job.to
	return nil
}

// attackOrdered goes after an ordered target, and reports whether the task is over. Cut off from it by the
// ground or by other enemies, the unit waits, and fights what comes within reach.
func (m *Match) attackOrdered(e *entity, job *task) bool {
	t := m.teamOf(e)
	target, goal := t.inSight(job.target), path.Goal{}
	if target != nil {
		job.at, goal = m.board.Under(target.was), m.weaponGoal(e, target, target.was)
	} else if lastSeen := t.memory(job.target); lastSeen != nil {
		goal = path.Area(m.memoryFootprint(lastSeen), e.values.reach)
	} else {
		return m.goToLastSeen(e, job)
	}
	if waits := m.waitForAWay(e, &goal); waits {
		return false
	}
	var going walkResult
	e.target = 0
	if target != nil {
		e.target, going = job.target, m.chase(e, target)
	} else {
		going = m.approach(e, goal)
	}
	if going == stranded {
		e.waitUntil = m.tick + retryTicks
	}
	if going == underway && e.barred >= screenTicks {
		e.target, e.waitUntil = 0, m.tick+retryTicks
	}
	return false
}

// waitForAWay reports whether a unit that is cut off from its goal goes on waiting. It may have been
// sent out of an attacker's range meanwhile.
func (m *Match) waitForAWay(e *entity, goal *path.Goal) bool {
	if e.waitUntil == 0 {
		return false
	}
	withdraws := m.values.edition.has(answers)
	if m.tick+1 >= e.waitUntil {
		board, screened := m.boardOf(e), e.barred >= screenTicks && e.target != 0
		if !screened && board.Reaches(e.cell(), goal) || board.Meets(goal, e.pos, 0) {
			e.waitUntil, e.barred, e.away = 0, 0, e.away && !withdraws
			return false
		}
		e.waitUntil = m.tick + retryTicks
	}
	if withdraws {
		m.goToPost(e)
	}
	return true
}

// goToLastSeen sends a soldier whose far target is dead or out of sight on to where it was last seen.
func (m *Match) goToLastSeen(e *entity, job *task) (finished bool) {
	far := terrain.Centre(m.board.Cell(job.at)).Sub(e.pos).Squared() > m.values.acquisition.Squared()
	if !far || e.has(Works) || len(e.tasks) > 1 {
		return true
	}
	e.assign(task{do: AttackMove, to: job.at, at: job.at})
	return false
}
