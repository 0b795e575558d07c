package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// workLevel spends a worker's tick on the cell beside it.
func (m *Match) workLevel(e *entity, job *task) error {
	effort := e.effort
	done := e.workAt(Digging, job.at, m.levelTime(e, job))
	if (effort == 0 || done) && isRampartWork(job.do, m.board.Ground[job.at]) {
		switch {
		case !m.mayRaise(e, job.at):
			m.finishCell(e, job)
			return nil
		case m.sides[e.side].affords(m.values.rampartCost()):
		case m.gathersStone(e.side):
			e.effort, e.doing = effort, Resting
			return nil
		default:
			return errCannotAfford
		}
	}
	if done {
		m.reshapeCell(e, job)
		m.finishCell(e, job)
	}
	return nil
}

// levelTime is how long a worker takes to move its cell by one level.
func (m *Match) levelTime(e *entity, job *task) game.Tick {
	v, time, slowness := m.values, fixed.Num(m.values.digTime), factor(thousand)
	if m.sides[e.side].researched[Spades] {
		time = v.kinds[Spades].effect.of(time)
	}
	// Without the second case, a flooded moat would be opened by digging both its banks.
	if job.do != Dig && m.board.Ground[job.at].Fluid != Dry || m.wades(e) && m.board.Ground[m.board.Under(e.pos)].Dug() > v.maps.MaxSlope {
		slowness = v.wetWork
	}
	if m.touchesEnemyRampart(m.teamOf(e), job.at) {
		slowness = max(slowness, v.rampartWork)
	}
	return game.Tick(slowness.of(time))
}

// reshapeCell moves a cell by one level, unless an enemy stands on it.
func (m *Match) reshapeCell(e *entity, job *task) {
	g, s := m.board.Ground[job.at], &m.sides[e.side]
	if m.board.Built[job.at] || !m.workable(job.do, g) || m.enemyStandsOn(e.team, terrain.Square(m.board.Cell(job.at), 1)) {
		return
	}
	switch {
	case job.do == Dig:
		m.claimEarth(e, job.at)
		m.stepOff(job.at, -1, e)
		m.lower(job.at, e.side)
		s.stats.dug++
	case isRampartWork(job.do, g):
		m.claimEarth(e, job.at)
		m.stepOff(job.at, 1, e)
		m.setGround(job.at, g.Higher(int(e.side)))
		s.pay(m.values.rampartCost())
		s.stats.raised++
	default:
		m.setGround(job.at, g.Higher(int(e.side)))
		s.stats.filled++
	}
}

// stepOff moves the units on a cell that is about to rise or sink by a level, if they could no
// longer climb back to the neighbour that is farthest the other way.
func (m *Match) stepOff(from terrain.Index, rise int, worker *entity) {
	cell, to, toward := m.board.Cell(from), from, worker.cell()
	if rise > 0 && toward == cell {
		toward = m.sides[worker.side].home
	}
	gain := func(a, b terrain.Index) int { return (m.board.Altitude(a) - m.board.Altitude(b)) * rise }
	for _, step := range m.board.Compass {
		if !m.mayStep(worker, from, step) {
			continue
		}
		next := m.board.Index(cell.Add(step))
		if more := gain(to, next); more > 0 || more == 0 && (to == from || cell.Add(step).SquaredTo(toward) < m.board.Cell(to).SquaredTo(toward)) {
			to = next
		}
	}
	if gain(from, to) < m.values.maps.MaxSlope {
		return
	}
	for _, e := range m.entities {
		if e.isUnit() && e.cell() == cell {
			m.relocate(e, to)
		}
	}
}
