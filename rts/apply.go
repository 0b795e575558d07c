package rts

import (
	"errors"
	"slices"

	"github.com/rejeu/rejeu/game"
)

// Apply carries out an Order at once, or returns a game.Refusal and changes nothing.
// It judges the order by what the side knows, never by what the fog hides.
func (m *Match) Apply(by game.Side, given game.Order) error {
	order, ok := given.(Order)
	switch {
	case !ok || !order.wellFormed():
		return game.Malformed
	case m.outcome != nil:
		return game.MatchOver
	case !m.Playing(by):
		return errSideOut
	case order.Kind > m.values.edition.lastKind, order.Do == Bombard && !m.values.edition.has(catapults),
		order.Do == Raise && m.values.raiseHeight == 0:
		return errUnavailable
	case order.Do == Resign:
		m.sides[by].resigned = true
		return nil
	case order.To != nil && !m.board.Holds(*order.To),
		slices.ContainsFunc(order.Cells, func(c Cell) bool { return !m.board.Holds(c) }):
		return errOutsideMap
	}
	crew, err := m.crewOf(by, &order)
	if err != nil {
		return err
	}
	switch order.Do {
	case Train, Research:
		return m.enqueue(crew, order.Kind)
	case Cancel:
		return m.cancel(crew, order.Kind)
	case Rally:
		for _, e := range crew {
			m.setRally(e, m.board.Index(*order.To))
		}
		return nil
	default:
		return m.command(crew, &order)
	}
}

// crewOf finds the entities of an order that can obey it, in order of birth.
func (m *Match) crewOf(by game.Side, order *Order) ([]*entity, error) {
	t, crew := &m.teams[m.sides[by].team], make([]*entity, 0, len(order.Units))
	refusal := errUnknownUnit
	for _, h := range order.Units {
		e := t.inSight(h)
		if order.Do == Cancel && e != nil && e.side == by && e.does(Resume) {
			// A builder stands for its site.
			e = t.inSight(e.tasks[0].target)
		}
		switch {
		case e == nil || e.side != by || e.hp <= 0:
		case !e.obeys(order):
			refusal = errWrongUnit
		default:
			crew = append(crew, e)
		}
	}
	if len(crew) == 0 {
		return nil, refusal
	}
	slices.SortFunc(crew, func(a, b *entity) int { return int(a.id - b.id) })
	return slices.Compact(crew), nil
}

func (e *entity) obeys(order *Order) bool {
	switch order.Do {
	case Move, AttackMove, Stop, Hold:
		return e.isUnit()
	case Attack:
		return e.canFight()
	case Bombard:
		return e.throwsStones()
	case Train, Research:
		return e.kind == order.Kind.MadeBy() && e.isFinished()
	case Rally:
		return e.has(Rallies)
	case Cancel:
		return e.isBuilding()
	default:
		return e.has(Works)
	}
}

// command gives a task to some units.
func (m *Match) command(crew []*entity, order *Order) error {
	if order.Queue {
		crew = slices.DeleteFunc(crew, func(e *entity) bool { return len(e.tasks) >= maxQueuedOrders })
		if len(crew) == 0 {
			return errQueueFull
		}
	}
	job := m.newTask(order)
	if err := m.admit(crew, &job); err != nil {
		// For those that have to wait, the order may hold by the time that its turn comes.
		crew = slices.DeleteFunc(crew, func(e *entity) bool { return !order.Queue || !e.busy() })
		if len(crew) == 0 || errors.Is(err, errUnavailable) {
			return err
		}
	}
	spots := m.spread(crew, &job, order.Queue)
	for i, e := range crew {
		m.wake(e)
		if spots != nil {
			job.at = spots[i]
		}
		if order.Queue && e.busy() {
			e.tasks = append(e.tasks, job)
		} else {
			e.assign(job)
		}
	}
	return nil
}
