package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// earthwork is the cells that an order has yet to dig or fill. Its workers share it, and each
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

// workable reports whether ground can be dug or filled, whatever stands on it.
func (m *Match) workable(verb Verb, g Ground) bool {
	if g.Cover.IsDeposit() || g.Marks&Source != 0 {
		return false
	}
	if verb == Fill {
		return g.Altitude < g.Original
	}
	return g.Altitude > 0 && int(g.Original-g.Altitude) < m.values.digDepth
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
	for _, p := range cells {
		cell := m.board.Cell(p.at)
		if t.explored.Has(p.at) && m.workable(job.do, t.known(p.at)) &&
			!slices.ContainsFunc(covered, func(r terrain.Rect) bool { return r.Holds(cell) }) {
			return nil
		}
	}
	return errNoWorkableCell
}

// moveEarth digs or fills, cell after cell, until the whole crew has finished.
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
		if done := e.workAt(Digging, job.at, m.digTime(e)); done {
			m.reshapeCell(e, job)
			e.finishCell(job)
		}
	case stranded:
		job.at, err = terrain.Nowhere, m.giveUpIfInLava(e)
	case underway:
	}
	return false, err
}

func (m *Match) digTime(e *entity) game.Tick {
	if m.sides[e.side].researched[Spades] {
		return game.Tick(m.values.kinds[Spades].effect.of(fixed.Num(m.values.digTime)))
	}
	return m.values.digTime
}

// workGoal is the cells from which a worker handles the ground of another.
func (m *Match) workGoal(i terrain.Index) path.Goal {
	// Just under a cell from its edge is always within one cell of it, diagonals included.
	return path.Area(terrain.Square(m.board.Cell(i), 1), fixed.FromInt(m.values.workReach)-fixed.One/64)
}

// earthGoal keeps a digger out of the deep part of its own trench, where it would shut itself in.
func (m *Match) earthGoal(e *entity, verb Verb, i terrain.Index) path.Goal {
	goal := m.workGoal(i)
	goal.Firm = verb == Dig
	if goal.Firm && !m.board.Reaches(e.cell(), &goal) {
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
			if goal := m.workGoal(p.at); m.board.Reaches(e.cell(), &goal) {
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

// reshapeCell moves a cell by one level, unless an enemy stands on it.
func (m *Match) reshapeCell(e *entity, job *task) {
	g, stats := m.board.Ground[job.at], &m.sides[e.side].stats
	if m.board.Built[job.at] || !m.workable(job.do, g) || m.enemyStandsOn(e.team, terrain.Square(m.board.Cell(job.at), 1)) {
		return
	}
	if job.do == Fill {
		g.Altitude, g.Fluid = g.Altitude+1, Dry
		stats.filled++
	} else {
		g.Altitude--
		m.stepOutOfPit(job.at, e.cell())
		m.claimEarth(e, job.at)
		stats.dug++
	}
	m.setGround(job.at, g)
}

// stepOutOfPit moves the units on a cell that is about to be dug to its highest neighbour, if they
// could no longer climb there.
func (m *Match) stepOutOfPit(pit terrain.Index, toward Cell) {
	cell, bank := m.board.Cell(pit), pit
	for _, step := range m.board.Compass {
		if !m.board.Allows(pit, step) {
			continue
		}
		next := m.board.Index(cell.Add(step))
		rise := int(m.board.Ground[next].Altitude) - int(m.board.Ground[bank].Altitude)
		if rise > 0 || rise == 0 && (bank == pit || cell.Add(step).SquaredTo(toward) < m.board.Cell(bank).SquaredTo(toward)) {
			bank = next
		}
	}
	if int(m.board.Ground[bank].Altitude-m.board.Ground[pit].Altitude) < m.values.maps.MaxSlope {
		return
	}
	for _, e := range m.entities {
		if e.isUnit() && e.cell() == cell {
			m.relocate(e, bank)
		}
	}
}
