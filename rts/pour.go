package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// admitPour checks that the fluid is in a bucket or known somewhere. An order that names none
// means what the first worker carries, or else water.
func (m *Match) admitPour(crew []*entity, job *task) error {
	t := m.teamOf(crew[0])
	if job.fluid == Dry {
		job.fluid = max(crew[0].bucket, Water)
	}
	if !t.explored.Has(job.to) {
		return errUnexplored
	}
	if !slices.ContainsFunc(crew, func(e *entity) bool { return e.bucket == job.fluid }) && !t.knowsFluid(job.fluid) {
		return errNoFluid
	}
	return nil
}

// pour fetches a bucket if need be, then empties it.
func (m *Match) pour(e *entity, job *task) (finished bool, err error) {
	if e.bucket != job.fluid {
		return false, m.fetch(e, job)
	}
	switch m.approach(e, m.workGoal(job.to)) {
	case arrived:
		finished = e.workAt(Pouring, job.to, m.values.pourTime)
		if finished {
			poured := m.flow.Pour(job.to, e.bucket, m.values.bucketCells)
			if e.bucket == Lava {
				m.startCooling(e, poured)
			} else {
				m.startDrying(e, poured)
			}
			e.bucket = Dry
		}
	case stranded:
		err = errUnreachable
	case underway:
	}
	return finished, err
}

// startDrying has poured water dry up, except in a trench. Otherwise two seconds of a worker would spoil for good
// ground that takes minutes to drain.
func (m *Match) startDrying(pourer *entity, poured []terrain.Index) {
	for _, i := range poured {
		if m.values.waterDrying > 0 && !m.board.Ground[i].IsChannel() && len(m.spills) < maxSpills {
			m.spills = append(m.spills, spill{at: i, from: m.tick - 1, until: m.tick + m.values.waterDrying, fluid: Water, by: pourer.side})
		}
	}
}

// fetch fills a worker's bucket at the nearest wet cell that its team knows.
func (m *Match) fetch(e *entity, job *task) error {
	known := m.teamOf(e).known
	if job.at == terrain.Nowhere || known(job.at).Fluid != job.fluid {
		job.at = m.board.Nearest(e.cell(), m.board.Cell(job.to), m.board.Anywhere(), func(i terrain.Index) bool {
			if known(i).Fluid != job.fluid {
				return false
			}
			goal := m.workGoal(i)
			return m.boardOf(e).Reaches(e.cell(), &goal)
		})
		if job.at == terrain.Nowhere {
			return errNoFluid
		}
	}
	switch m.approach(e, m.workGoal(job.at)) {
	case arrived:
		if done := e.workAt(Pouring, job.at, m.values.fetchTime); done {
			e.bucket, job.at = job.fluid, terrain.Nowhere
		}
	case stranded:
		job.at = terrain.Nowhere
		return m.giveUpIfInLava(e)
	case underway:
	}
	return nil
}
