package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// earthwork is the cells that an order has yet to dig, fill or raise. Its workers share it, and each
// takes the nearest cell that no other is on.
type earthwork struct {
	cells []workCell
	// number is scratch for whoever walks over all earthworks, to meet each once.
	number int
}

type workCell struct {
	at terrain.Index
	// worker is the last to have taken it, who may have left since.
	worker Handle
}

func (m *Match) newEarthwork(cells []Cell) *earthwork {
	work, listed := new(earthwork), map[Cell]bool{}
	for _, cell := range cells {
		if !listed[cell] {
			listed[cell], work.cells = true, append(work.cells, workCell{at: m.board.Index(cell)})
		}
	}
	return work
}

// workable reports whether ground can be dug, filled or raised, whatever stands on it.
func (m *Match) workable(verb Verb, g Ground) bool {
	if g.Cover.IsDeposit() || g.Marks&Source != 0 {
		return false
	}
	switch verb {
	case Fill:
		return g.Dug() > 0
	case Raise:
		return g.Raised() < m.values.raiseHeight && g.Altitude < terrain.Highest
	default:
		return g.Raised() > 0 || g.Altitude > 0 && g.Dug() < m.values.digDepth
	}
}

// admitEarthwork checks that some cell is workable, as far as the team knows.
func (m *Match) admitEarthwork(e *entity, job *task) error {
	t, cells := m.teamOf(e), job.earthwork.cells
	if len(cells) == 0 {
		// The rest of its crew has done it all.
		return nil
	}
	area := terrain.Square(m.board.Cell(cells[0].at), 1)
	for _, p := range cells {
		area = area.With(m.board.Cell(p.at))
	}
	covered := m.knownFootprints(t, area, false)
	for _, other := range m.entities {
		if other.team != e.team && other.isUnit() && t.sees(other) && area.Holds(other.cell()) {
			covered = append(covered, terrain.Square(other.cell(), 1))
		}
	}
	margins, refusal := m.enemyMargins(t, area), errNoWorkableCell
	for _, p := range cells {
		switch cell, g := m.board.Cell(p.at), t.known(p.at); {
		case !t.explored.Has(p.at) || !m.workable(job.do, g) || anyHolds(covered, cell):
		case !isRampartWork(job.do, g):
			return nil
		case anyHolds(margins, cell):
		case m.sides[e.side].affords(m.values.rampartCost()):
			return nil
		default:
			refusal = errCannotAfford
		}
	}
	return refusal
}

// moveEarth digs, fills or raises, cell after cell, until the whole crew has finished.
func (m *Match) moveEarth(e *entity, job *task) (finished bool, err error) {
	if len(job.earthwork.cells) == 0 {
		return true, nil
	}
	if job.at == terrain.Nowhere {
		if m.tick < e.waitUntil {
			return false, nil
		}
		if err := m.takeCell(e, job); err != nil || job.at == terrain.Nowhere {
			e.waitUntil = m.tick + retryTicks
			return false, err
		}
	}
	if t := m.teamOf(e); t.sight.Has(job.at) && (m.board.Built[job.at] || !m.workable(job.do, t.known(job.at))) {
		e.finishCell(job)
		return false, nil
	}
	switch m.approach(e, m.earthGoal(e, job.do, job.at)) {
	case arrived:
		err = m.workLevel(e, job)
	case stranded:
		job.at, err = terrain.Nowhere, m.giveUpIfInLava(e)
	case underway:
	}
	return false, err
}

// workGoal is the cells from which a worker handles the ground of another.
func (m *Match) workGoal(i terrain.Index) path.Goal {
	// Just under a cell from its edge is always within one cell of it, diagonals included.
	return path.Area(terrain.Square(m.board.Cell(i), 1), fixed.FromInt(m.values.workReach)-fixed.One/64)
}

// earthGoal keeps a worker out of the deep part of its own trench, and off the top of its own rampart,
// where it would shut itself in.
func (m *Match) earthGoal(e *entity, verb Verb, i terrain.Index) path.Goal {
	goal := m.workGoal(i)
	goal.Firm = verb != Fill
	if goal.Firm && !m.boardOf(e).Reaches(e.cell(), &goal) {
		goal.Firm = false
	}
	return goal
}

// takeCell gives a worker the nearest free cell that it can reach. With none, it waits while
// others work, as they may open the way.
func (m *Match) takeCell(e *entity, job *task) error {
	t, work := m.teamOf(e), job.earthwork
	nearest, least, othersWork := -1, 0, false
	for n, p := range work.cells {
		if other := t.inSight(p.worker); other != nil && other.busy() && other.tasks[0].earthwork == work && other.tasks[0].at == p.at {
			othersWork = true
		} else if distance := e.cell().SquaredTo(m.board.Cell(p.at)); nearest < 0 || distance < least {
			if goal := m.workGoal(p.at); m.boardOf(e).Reaches(e.cell(), &goal) {
				nearest, least = n, distance
			}
		}
	}
	if nearest >= 0 {
		work.cells[nearest].worker, job.at = e.handle(), work.cells[nearest].at
	} else if !othersWork {
		return errUnreachable
	}
	return nil
}

func (e *entity) finishCell(job *task) {
	work := job.earthwork
	work.cells = slices.DeleteFunc(work.cells, func(p workCell) bool { return p.at == job.at })
	job.at, e.effort = terrain.Nowhere, 0
}
