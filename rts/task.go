package rts

import (
	"errors"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// task is one unit's part in an order.
type task struct {
	do    Verb
	kind  Kind
	fluid Fluid
	// yield is what a harvest is for.
	yield resource
	// razing is set on a bombardment of raised ground.
	razing bool
	// to is the cell that was ordered. at is the cell that the unit has in mind for now: its own
	// spot in a group, the deposit or the cell that it works on, where its target was last seen.
	to, at terrain.Index
	// target is the enemy, the building worked on, or the town hall that a load is going to.
	target Handle
	// leader names the group that it marches in formation with, if any.
	leader    Handle
	earthwork *earthwork
}

func (m *Match) newTask(order *Order) task {
	job := task{do: order.Do, to: terrain.Nowhere, at: terrain.Nowhere}
	switch order.Do {
	case Move, AttackMove, Harvest, Build, Pour, Bombard:
		job.to, job.kind, job.fluid = m.board.Index(*order.To), order.Kind, order.Fluid
	case Attack, Resume, Repair:
		job.target = order.Target
	case Dig, Fill, Raise:
		job.earthwork = m.newEarthwork(order.Cells)
		job.to = job.earthwork.cells[0].at
	default:
	}
	return job
}

// admit checks a task for some units of one side, and completes it. It changes nothing if it
// fails. A queued task is admitted again when its turn comes.
func (m *Match) admit(crew []*entity, job *task) error {
	switch e := crew[0]; job.do {
	case Attack:
		return m.admitAttack(e, job)
	case Harvest:
		return m.admitHarvest(e, job)
	case Build:
		return m.placeSite(e, job)
	case Resume, Repair:
		return m.admitBuilding(e, job)
	case Dig, Fill, Raise:
		return m.admitEarthwork(e, job)
	case Pour:
		return m.admitPour(crew, job)
	case Bombard:
		job.razing = m.knowsRaised(e, job.to)
		return nil
	default:
		return nil
	}
}

// pursueTasks lets every unit walk or work for one tick.
func (m *Match) pursueTasks() {
	for e := range m.each(m.awake) {
		if !e.isUnit() {
			continue
		}
		e.walk.heading, e.wasDoing, e.doing = noMotion, e.doing, Resting
		if paused := e.sitsOut(); paused {
			continue
		}
		if len(e.tasks) == 0 {
			m.guard(e)
			continue
		}
		if finished, err := m.pursue(e, &e.tasks[0]); err != nil {
			m.reportFailure(e, err, false)
			m.nextTask(e)
		} else if finished {
			m.nextTask(e)
		}
	}
}

func (m *Match) pursue(e *entity, job *task) (finished bool, err error) {
	switch job.do {
	case Move:
		return m.isCrowdedOut(e, job.at) || m.march(e, job), nil
	case AttackMove:
		return !m.attackChosen(e) && !m.assaultGate(e, job) && (m.isCrowdedOut(e, job.at) || m.march(e, job)), nil
	case Attack:
		return !m.assaultGate(e, job) && m.attackOrdered(e, job), nil
	case Hold:
		return len(e.tasks) > 1, nil
	case Harvest:
		return m.harvest(e, job)
	case Resume, Repair:
		return m.construct(e, job)
	case Dig, Fill, Raise:
		return m.moveEarth(e, job)
	case Pour:
		return m.pour(e, job)
	case Bombard:
		return m.bombard(e, job)
	default:
		return true, nil
	}
}

// busy reports whether a queued order would have to wait.
func (e *entity) busy() bool { return len(e.tasks) > 0 }

func (e *entity) does(verb Verb) bool { return len(e.tasks) > 0 && e.tasks[0].do == verb }

// assign replaces all that an entity was doing. A building has no tasks, only a target.
func (e *entity) assign(job task) {
	// Giving the same order again does not undo the work done on it.
	effort := e.effort
	if !e.does(job.do) || e.tasks[0].to != job.to || job.do != Harvest {
		effort = 0
	}
	clear(e.tasks)
	e.tasks = e.tasks[:0]
	e.reset()
	e.effort = effort
	if e.isBuilding() {
		e.target, e.ordered = job.target, true
	} else if job.do != Stop {
		e.tasks = append(e.tasks, job)
	}
}

func (e *entity) reset() {
	e.walk.stop()
	e.target, e.away, e.waitUntil, e.effort = 0, false, 0, 0
	e.barred, e.pause, e.jammed, e.placeInLine = 0, 0, 0, placeInLine{}
}

// nextTask ends a unit's task, and starts the first queued one that still holds.
func (m *Match) nextTask(e *entity) {
	e.reset()
	for {
		e.tasks = slices.Delete(e.tasks, 0, 1)
		if len(e.tasks) == 0 {
			return
		}
		err := m.admit([]*entity{e}, &e.tasks[0])
		if err == nil {
			return
		}
		m.reportFailure(e, err, true)
	}
}

func (m *Match) reportFailure(e *entity, err error, queued bool) {
	var code game.Refusal
	errors.As(err, &code)
	m.announce(e, 1<<e.team, Event{Type: Failed, Kind: e.kind, Code: code, Queued: queued})
}

// workAt spends a tick on a piece of work, and reports whether that completes it.
func (e *entity) workAt(activity Activity, on terrain.Index, time game.Tick) bool {
	e.doing, e.facing = activity, on
	e.effort++
	if e.effort < time {
		return false
	}
	e.effort = 0
	return true
}
