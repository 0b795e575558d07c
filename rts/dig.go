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
	// planned is set once the cells have their shunned and needed.
	planned bool
	// number is scratch for whoever walks over all earthworks, to meet each once.
	number int
}

type workCell struct {
	at terrain.Index
	// worker is the last to have taken it, who may have left since.
	worker Handle
	// shunned is the places that it is not worked from. needed counts the cells yet to be worked from this one.
	shunned path.Around
	needed  uint8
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
		case m.sides[e.side].affords(m.values.rampartCost()), m.gathersStone(e.side):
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
			m.waitOutside(e, job)
			return false, nil
		}
		m.planRetreat(e, job)
		if err := m.takeCell(e, job); err != nil || job.at == terrain.Nowhere {
			e.waitUntil = m.tick + retryTicks
			return false, err
		}
	}
	if t := m.teamOf(e); (m.board.Built[job.at] || !m.workable(job.do, t.known(job.at))) && t.sight.Has(job.at) {
		m.finishCell(e, job)
		return false, nil
	}
	switch m.approach(e, m.earthGoal(e, job)) {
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

// earthGoal keeps a worker out of the deep part of its own trench, off the top of its own rampart, and
// out of the ground that they enclose, as far as it can: there it would shut itself in. It breaks a dam from
// above the flood.
func (m *Match) earthGoal(e *entity, job *task) path.Goal {
	goal, board := m.workGoal(job.at), m.boardOf(e)
	goal.Firm = job.do != Fill
	shunned := m.belowDam(m.teamOf(e), job)
	if p := job.earthwork.cellAt(job.at); p != nil && shunned == 0 {
		shunned = p.shunned
	}
	if shunned != 0 {
		goal.Shunned = shunned
		if board.Reaches(e.cell(), &goal) {
			return goal
		}
		goal.Shunned = 0
	}
	if goal.Firm && !board.Reaches(e.cell(), &goal) {
		goal.Firm = false
	}
	return goal
}

// takeCell gives a worker the nearest free cell that it can reach. With none, it waits while
// others work, as they may open the way. A cell that is needed to stand on comes last.
func (m *Match) takeCell(e *entity, job *task) error {
	t, work := m.teamOf(e), job.earthwork
	nearest, least, othersWork := -1, 0, false
	for n, p := range work.cells {
		distance := e.cell().SquaredTo(m.board.Cell(p.at)) + min(int(p.needed), 1)*neededPenalty
		if other := t.inSight(p.worker); other != nil && other.busy() && other.tasks[0].earthwork == work && other.tasks[0].at == p.at {
			othersWork = true
		} else if nearest < 0 || distance < least {
			if goal := m.workGoal(p.at); m.boardOf(e).Reaches(e.cell(), &goal) {
				nearest, least = n, distance
			}
		}
	}
	if nearest >= 0 && (least < neededPenalty || !othersWork) {
		work.cells[nearest].worker, job.at = e.handle(), work.cells[nearest].at
	} else if !othersWork {
		return errUnreachable
	}
	return nil
}

// neededPenalty exceeds any squared distance on a map.
const neededPenalty = 2 * MaxSize * MaxSize

func (m *Match) finishCell(e *entity, job *task) {
	work := job.earthwork
	if done := work.cellAt(job.at); done != nil {
		m.releaseStands(work, done)
	}
	work.cells = slices.DeleteFunc(work.cells, func(p workCell) bool { return p.at == job.at })
	job.at, e.effort = terrain.Nowhere, 0
}
